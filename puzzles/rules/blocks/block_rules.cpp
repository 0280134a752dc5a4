// Each board has its own blocks, and so its own moves and its own search.

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "engine/core/hash.hpp"
#include "engine/core/levels.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "puzzles/rules/blocks/block_case.hpp"
#include "puzzles/rules/blocks/blocks.hpp"

namespace strata::puzzles {
namespace {

/// Going forward it is round the board, and going backward round the boards that meet its goal.
class BlockSpace final : public TargetSpace {
 public:
  static constexpr const char* kRefusal = "each case has a space of its own, which is hashed";

  BlockSpace(std::unique_ptr<BlockProblem> problem, Direction outward)
      : problem_(std::move(problem)), outward_(outward) {}

  const BlockProblem& graph() const override { return *problem_; }
  const Word* root() const override { return problem_->start(); }
  std::span<const Word> seeds() const override {
    return outward_ == Direction::forward ? Space::seeds() : std::span<const Word>();
  }
  bool is_seed(const Word* state) const override {
    return outward_ == Direction::forward ? Space::is_seed(state) : problem_->is_goal(state);
  }
  Direction outward() const override { return outward_; }
  detail::Offer<detail::Ranking> ranking() const override { return {.refusal = kRefusal}; }
  detail::Offer<detail::Tiling> tiling() const override { return {.refusal = kRefusal}; }
  std::span<const Word> own_keys(std::span<const Word> /*keys*/,
                                 std::vector<Word>& /*scratch*/) const override {
    return {problem_->start(), problem_->width()};
  }

 private:
  std::unique_ptr<BlockProblem> problem_;
  Direction outward_;
};

/// Makes each case a problem of its own, to be solved or replayed.
class BlockCases final : public Router, public Referee {
 public:
  BlockCases(const Model& model, const BlockVariant& variant)
      : model_(model), variant_(variant), codec_(model) {}

  std::vector<Route> route(const Cases& cases) const override {
    std::vector<Route> routes;
    cases.for_each(codec_.width(), [&](std::uint32_t place, const CaseEnds& ends) {
      routes.push_back({{{ends.start, ends.start + codec_.width()}, end_of(ends)}, {place}});
    });
    return routes;
  }

  std::unique_ptr<TargetSpace> space_of(const Target& target) const override {
    if (target.is_goal()) return nullptr;
    return std::make_unique<BlockSpace>(problem_of(target.root.data(), target.pattern),
                                        Direction::backward);
  }

  Outcome play(CaseEnds ends, std::span<const MoveId> moves) const override {
    const auto problem = problem_of(ends.start, end_of(ends));
    std::vector<Word> state(problem->start(), problem->start() + problem->width());
    detail::Neighbours next(state.size());
    for (std::size_t made = 0; made < moves.size(); ++made) {
      next.clear();
      problem->neighbours(state.data(), Direction::forward, next);
      std::size_t index = 0;
      while (index < next.size() && next.move(index) != moves[made]) ++index;
      if (index == next.size()) return {made};
      std::copy_n(next.state(index), state.size(), state.begin());
    }
    if (problem->is_goal(state.data())) return {moves.size()};
    return {moves.size(), problem->board_of(state.data())};
  }

 private:
  State end_of(const CaseEnds& ends) const {
    return ends.end != nullptr ? codec_.unpack(ends.end) : State();
  }
  std::unique_ptr<BlockProblem> problem_of(const Word* start, const State& end) const {
    return block_problem(model_, variant_,
                         BlockCase::with_goals(model_, variant_, codec_.unpack(start), end));
  }

  const Model& model_;
  const BlockVariant& variant_;
  KeyCodec codec_;
};

class BlockCensus final : public CensusSpace {
 public:
  explicit BlockCensus(std::unique_ptr<BlockProblem> problem)
      : space_(std::move(problem), Direction::forward) {}

  const BlockSpace& space() const override { return space_; }
  std::vector<State> states_of(const Word* key, std::size_t /*most*/) const override {
    return {space_.graph().board_of(key)};
  }

 private:
  BlockSpace space_;
};

State apply_block_move(const State& board, std::size_t move) {
  const std::size_t from = move / board.size();
  const std::size_t to = move % board.size();
  State next = board;
  std::ranges::replace(next, board[from], Cell{kEmptySquare});
  for (std::size_t square = from; square < board.size(); ++square) {
    if (board[square] == board[from]) next[square - from + to] = board[from];
  }
  return next;
}

class BlockRules final : public Rules {
 public:
  explicit BlockRules(BlockVariant variant) : variant_(std::move(variant)) {}

  std::optional<std::string> check_case(const Model& model, const State& start, const State* end,
                                        std::span<const std::string_view> texts) const override
      try {
    for (const std::string_view text : texts) check_board_is_whole(model, text);
    BlockCase::with_goals(model, variant_, start, end != nullptr ? *end : State());
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }

  std::unique_ptr<Router> router(const Model& model, const SolveSettings& settings,
                                 const detail::Context& /*context*/) const override {
    if (settings.table) refuse_for_blocks("--table");
    const Method method = settings.options.method;
    if (method != Method::automatic && method != Method::hashed) {
      throw std::invalid_argument(
          fmt::format("the {} method does not fit this puzzle: {}", detail::name_of(method),
                      method == Method::ida ? "it has no lower_bound" : BlockSpace::kRefusal));
    }
    return std::make_unique<BlockCases>(model, variant_);
  }

  std::unique_ptr<Referee> referee(const Model& model) const override {
    return std::make_unique<BlockCases>(model, variant_);
  }

  /// Blocks are counted round a board: that of `--from`, or a goal that is drawn in full.
  std::unique_ptr<CensusSpace> census_space(const Model& model, Method /*method*/,
                                            const ExploreSettings& settings,
                                            const detail::Context& /*context*/) const override {
    const bool is_open = std::ranges::count(model.goal, kAnySquare, &Cell::label) > 0;
    if (settings.from && is_open) throw InputError("--from: only a goal may hold '?'");
    if (!settings.from && (is_open || variant_.drawings.size() != 1)) {
      throw InputError(
          "--from: give the board to start from, since the goal does not show every block");
    }
    if (!settings.save.empty()) refuse_for_blocks("--save");
    if (!settings.workdir.empty()) refuse_for_blocks("--workdir");
    return std::make_unique<BlockCensus>(
        block_problem(model, variant_, BlockCase::of_board(model, variant_, model.goal)));
  }

  void draw_cases(const Model& /*model*/, const DrawRequest& /*request*/, Method /*method*/,
                  const detail::Context& /*context*/, const CaseTaker& /*take*/) const override {
    refuse_for_blocks("generate");
  }

  std::vector<Step> steps(const Model& model, const State& start,
                          std::span<const MoveId> path) const override {
    std::vector<Step> steps{{"", start, kWall, figures_of(model, start)}};
    for (const MoveId id : path) {
      const State& before = steps.back().state;
      const State board = apply_block_move(before, id);
      steps.push_back({model.moves[id].name, board, kWall, figures_of(model, board),
                       before[id / board.size()].label});
    }
    return steps;
  }

  /// The moves have only names. What they do follows from the board's shape and the variant.
  std::uint64_t fingerprint(const Model& model) const override {
    std::vector<std::uint64_t> words{model.grid->rows,
                                     model.grid->columns,
                                     model.labels.size(),
                                     variant_.lengthwise ? 1U : 0U,
                                     static_cast<std::uint64_t>(variant_.metric),
                                     static_cast<std::uint64_t>(variant_.goal)};
    for (const State& drawing : std::set(variant_.drawings.begin(), variant_.drawings.end())) {
      for (const Cell cell : drawing) words.push_back(cell.label);
    }
    return detail::checksum(std::span(words));
  }

  bool has_metric(Metric metric) const override { return metric >= Metric::step; }

  std::shared_ptr<const Rules> with_goals(Model& model, const Notation& notation,
                                          std::span<const std::string> goals) const override {
    BlockVariant drawn = variant_;
    drawn.goal = BlockVariant::Goal::as_drawn;
    drawn.drawings.clear();
    const StateParser parser(model, notation);
    for (const std::string& text : goals) {
      if (const auto cause = parser.parse(text, drawn.drawings.emplace_back()))
        throw InputError(*cause);
      find_blocks(model, drawn, drawn.drawings.back());  // checks them
    }
    model.goal = drawn.drawings.front();
    return block_rules(std::move(drawn));
  }

  void require_shared_pieces(std::string_view what) const override { refuse_for_blocks(what); }

 private:
  std::vector<Figure> figures_of(const Model& model, const State& board) const {
    const std::vector<Block> blocks = find_blocks(model, variant_, board);
    std::vector<Block> wanted = find_blocks(model, variant_, model.goal);
    if (variant_.goal == BlockVariant::Goal::red_car_at_right_edge) {
      wanted.clear();
      if (const Block* red = find_red_car(model, blocks)) wanted.push_back(*red);
    }
    const bool goes_by_shape = variant_.goal == BlockVariant::Goal::square_at_bottom;
    std::set<Squares> shapes;
    for (const Block& block : blocks) shapes.insert(block.shape);
    std::vector<Figure> figures;
    for (const Block& block : blocks) {
      const bool is_wanted = std::ranges::any_of(wanted, [&](const Block& other) {
        return goes_by_shape ? other.shape == block.shape : other.label == block.label;
      });
      const std::size_t shape = std::distance(shapes.begin(), shapes.find(block.shape));
      figures.push_back({block.label, shape, is_wanted});
    }
    return figures;
  }

  BlockVariant variant_;
};

}  // namespace

std::shared_ptr<const Rules> block_rules(BlockVariant variant) {
  return std::make_shared<BlockRules>(std::move(variant));
}

}  // namespace strata::puzzles
