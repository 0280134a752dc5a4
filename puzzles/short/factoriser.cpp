#include "puzzles/short/factoriser.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/lazy.hpp"
#include "puzzles/group/insertions.hpp"
#include "puzzles/group/three_cycles.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/short/finders.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kMostFactoredStickers = 4096;
/// Of the goals that can be reached, it compares so many.
constexpr std::size_t kMostGoalsFactored = 4;
constexpr double kInsertionLookupNanoseconds = 20;
/// What one sift costs for each pair of points, the chain's share of the work, and its most sifts.
constexpr double kSiftNanoseconds = 2;
constexpr double kChainShare = 0.2;
constexpr double kMostSifts = 20'000;

/// The same cells in another numbering of the points.
Cells renumbered(const Action& action, const CycledOrbit& orbit, const std::vector<Point>& numbers,
                 const detail::Stop& stop) {
  std::vector<Point> points = orbit.cells.orbit().points;
  Triple cycle = orbit.cycles[0].points;
  for (Point& point : points) point = numbers[point];
  for (Point& point : cycle) point = numbers[point];
  return *Cells::of(action, *PieceOrbit::of(action, std::move(points), stop), cycle);
}

class FactorFinder final : public detail::PathFinder {
 public:
  explicit FactorFinder(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

  std::optional<detail::Path> find(const Word* state, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    const auto& factoriser =
        factoriser_.get([&] { return std::make_unique<Factoriser>(*model_, context); });
    return factoriser->solve(codec_.unpack(state), request.nanoseconds, context);
  }

 private:
  std::shared_ptr<const Model> model_;
  KeyCodec codec_{*model_};
  Lazy<std::unique_ptr<Factoriser>> factoriser_;
};

}  // namespace

bool Factoriser::fits(const Model& model) {
  return moves_are_always_legal(model) && Stickers(model).size() <= kMostFactoredStickers;
}

Factoriser::Factoriser(const Model& model, const detail::Context& context)
    : model_(model),
      stickers_(model),
      alphabet_(model, stickers_, context.stop),
      pruning_(Quotient::without_copies(alphabet_.action(), context.stop)),
      lease_(context.memory, 2 * alphabet_.action().bytes()) {
  actions_.push_back(pruning_(alphabet_.action()));
  std::vector<Point> origins = identity_permutation(actions_[0].points());
  std::vector<Cells> free_orbits;
  while (add_stage(origins, free_orbits, context))
    lease_.resize(lease_.bytes() + actions_.back().bytes());
  chain_.emplace(actions_.back(), context);
  assigner_.emplace(actions_[0], std::move(free_orbits));
}

bool Factoriser::add_stage(std::vector<Point>& origins, std::vector<Cells>& free_orbits,
                           const detail::Context& context) {
  const Action& action = actions_.back();
  const std::vector<CycledOrbit> orbits = find_three_cycles(action, context.stop);
  if (orbits.empty()) return false;
  std::vector<Cells> folded;
  std::vector<SetUps> set_ups;
  for (const CycledOrbit& orbit : orbits) {
    folded.push_back(orbit.cells);
    set_ups.emplace_back(action, orbit, context);
    if (orbit.cells.size() == 1 && origins[orbit.cells.firsts(0)[0]] != kNoPoint)
      free_orbits.push_back(renumbered(actions_[0], orbit, origins, context.stop));
  }
  Quotient folding(action.points(), std::move(folded));
  const Action with_copies = folding(action);
  Quotient pruning = Quotient::without_copies(with_copies, context.stop);
  actions_.push_back(pruning(with_copies));
  std::vector<Point> next_origins;
  for (const Point point : pruning.kept())
    next_origins.push_back(point < folding.kept().size() ? origins[folding.kept()[point]]
                                                         : kNoPoint);
  stages_.push_back({std::move(folding), std::move(pruning), std::move(set_ups),
                     std::exchange(origins, next_origins)});
  return true;
}

/// For the points of the first action. Keeps references to both states.
MayGo Factoriser::rule_for(const State& state, const State& goal) const {
  const auto suits = [this, &state, &goal](Point from, Point to) {
    const Slot source = stickers_.slot_of(from);
    const Slot slot = stickers_.slot_of(to);
    const Cell piece = state[source];
    const Cell wanted = goal[slot];
    if (wanted.label != kAnyLabel && wanted.label != piece.label) return false;
    const unsigned twist = piece.twist + stickers_.twists(slot) + (to - stickers_.first(slot)) -
                           (from - stickers_.first(source));
    const unsigned twists = model_.labels[piece.label].twists;
    return wanted.twist == kAnyTwist || twist % twists == wanted.twist % twists;
  };
  return [this, suits](Point from, Point to) {
    from = pruning_.kept()[from];
    to = pruning_.kept()[to];
    return suits(from, to) &&
           std::ranges::equal(pruning_.followers(from), pruning_.followers(to), suits);
  };
}

bool Factoriser::solve_stage(std::size_t number, const Permutation& target, const MayGo& may_go,
                             double lookups_per_point, Letters& word,
                             const detail::Context& context) const {
  const Action& action = actions_[number];
  const Stage& stage = stages_[number];
  const Permutation back = inverse_of(action.effect_of(word));
  const Permutation rest = product(back, target);
  for (std::size_t i = 0; const Cells& cells : stage.folding.folded()) {
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (cells.cell_of(rest[cells.firsts(cell)[0]]) != cell || cells.signature_of(rest, cell) != 0)
        return false;
    }
    // The word has moved the pieces since they were assigned, so other choices now leave more home.
    std::optional<Permutation> nearer;
    if (cells.size() == 1 && stage.origins[cells.firsts(0)[0]] != kNoPoint) {
      const auto may_now_go = [&](Point from, Point to) {
        return may_go(stage.origins[back[from]], stage.origins[to]);
      };
      nearer = matchings_of(cells, may_now_go, context.stop)[0];
    }
    const double lookups = lookups_per_point * static_cast<double>(cells.orbit().points.size());
    if (!insert_cycles(action, cells, stage.set_ups[i++], nearer.value_or(rest), lookups, word,
                       context))
      return false;
  }
  return true;
}

std::optional<Letters> Factoriser::reach(const MayGo& may_go, Letters word, double nanoseconds,
                                         const detail::Context& context) const {
  // Pieces are assigned as they stand after the draft, so that those it has solved stay so.
  const Permutation drafted = actions_[0].effect_of(word);
  const Permutation undrafted = inverse_of(drafted);
  const std::optional<Permutation> assigned = assigner_->assign(
      [&](Point from, Point to) { return may_go(undrafted[from], to); }, context.stop);
  if (!assigned) return std::nullopt;
  std::vector<Permutation> targets{product(drafted, *assigned)};
  for (const Stage& stage : stages_)
    targets.push_back(stage.pruning(stage.folding(targets.back())));

  const auto chain_points = static_cast<double>(actions_.back().points() + 1);
  const double sifts = std::min(
      kMostSifts, nanoseconds * kChainShare / (kSiftNanoseconds * chain_points * chain_points));
  const std::optional<Letters> more =
      chain_->word_for(product(inverse_of(actions_.back().effect_of(word)), targets.back()),
                       static_cast<std::size_t>(sifts), context.stop);
  if (!more) return std::nullopt;
  word.insert(word.end(), more->begin(), more->end());

  const double lookups_per_point = nanoseconds * (1 - kChainShare) / kInsertionLookupNanoseconds /
                                   static_cast<double>(actions_[0].points() + 1);
  WordReducer reducer(actions_[0]);
  for (std::size_t number = stages_.size(); number-- > 0;) {
    if (!solve_stage(number, targets[number], may_go, lookups_per_point, word, context))
      return std::nullopt;
    word = reducer.reduced(std::move(word));
  }
  return reducer.reduced(std::move(word));
}

std::optional<detail::Path> Factoriser::solve(const State& state, double nanoseconds,
                                              const detail::Context& context,
                                              const detail::Path& draft) const {
  const std::span<const State> goals = goals_of(model_);
  const double share =
      nanoseconds / static_cast<double>(std::min(goals.size(), kMostGoalsFactored));
  std::vector<bool> is_moved(model_.slots());
  for (const Point point : pruning_.kept()) {
    is_moved[stickers_.slot_of(point)] = true;
    for (const Point follower : pruning_.followers(point))
      is_moved[stickers_.slot_of(follower)] = true;
  }
  std::optional<detail::Path> best;
  std::size_t reached = 0;
  for (const State& goal : goals) {
    State still = goal;
    for (std::size_t slot = 0; slot < still.size(); ++slot) {
      if (is_moved[slot]) still[slot] = kAnyCell;
    }
    if (!meets(model_, state, still)) continue;
    const std::optional<Letters> word =
        reach(rule_for(state, goal), alphabet_.letters_of(draft), share, context);
    std::optional<detail::Path> path = word ? alphabet_.path_of(*word) : std::nullopt;
    if (!path) continue;
    if (!best || path->size() < best->size()) best = std::move(path);
    if (++reached == kMostGoalsFactored) break;
  }
  return best;
}

Finder factor_finder(const std::shared_ptr<const Model>& model,
                     const detail::Context& /*context*/) {
  return Factoriser::fits(*model) ? std::make_shared<FactorFinder>(model) : nullptr;
}

}  // namespace strata::puzzles
