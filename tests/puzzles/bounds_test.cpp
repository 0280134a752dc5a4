#include "puzzles/bounds/bounds.hpp"

#include <deque>
#include <fstream>

#include "engine/core/simd.hpp"
#include "engine/plan/heuristic_ladder.hpp"
#include "engine/search/ida.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/sliding/zone_table.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/short/rooted_space.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::puzzles {
namespace {

using testing::ModelMaker;

Model with_shuffled_goal(Model model, std::uint64_t seed) {
  Random random(seed, 0);
  model.goal = testing::random_arrangement(model, random);
  return model;
}

/// A board of two rows that lacks its first square.
Model notched_board(const std::string& labels) {
  Model model = ModelMaker(1).set(labels).model();
  model.grid = Grid{2, (labels.size() + 1) / 2, {std::nullopt}};
  for (std::size_t slot = 0; slot < labels.size(); ++slot) {
    model.grid->squares.emplace_back(static_cast<Slot>(slot));
  }
  add_jumps(model, {{0, 1}});
  return model;
}

/// It has a mirror image, and pieces that are alike.
Model symmetric_board() {
  Model model;
  model.add_set("board", {".", "1", "2", "3", "a", "a", "4", "a", "a"});
  model.grid = full_grid(3, 3);
  add_jumps(model, {{0, 1}});
  return model;
}

/// No bound is too high anywhere, and searches with it find the oracle's paths.
void check_bounds(const Model& model, const HeuristicOffers& offers, std::size_t samples = 400) {
  const auto census = testing::oracle_census(model, model.goal, Direction::backward);
  const KeyCodec codec(model);
  detail::MemoryBudget memory;
  REQUIRE_FALSE(offers.empty());
  for (const detail::HeuristicOffer& offer : offers) {
    INFO(model.name << ", rung " << &offer - offers.data());
    const auto heuristic = offer.build({memory});
    detail::NodeList start(heuristic->node_bytes());
    start.reserve(1);
    std::size_t seen = 0;
    for (const auto& [state, depth] : census.depths) {
      const std::uint32_t bound = heuristic->start(codec.pack(state).data(), start.node(0));
      if (bound > depth || (bound == 0) != (depth == 0) ||
          (depth - bound) % heuristic->limit_step() != 0) {
        FAIL("the bound is " << bound << " at depth " << depth);
      }
      if (++seen % (1 + census.depths.size() / samples) != 0 || depth == 0 || depth > bound + 6) {
        continue;
      }
      const auto found = detail::search_within(*heuristic, 4, start, {depth, 1e6, 1e9}, {memory});
      State here = state;
      for (const MoveId taken : found.path) {
        const auto gets_closer = [&, left = census.depths.at(here)](const Move& move) {
          const auto next = census.depths.find(apply(model, move, here));
          return is_legal(model, move, here) && next != census.depths.end() && next->second < left;
        };
        if (taken != std::ranges::find_if(model.moves, gets_closer) - model.moves.begin()) {
          FAIL("a path is not the first");
        }
        here = apply(model, model.moves[taken], here);
      }
      if (here != model.goal) FAIL("a path is missing at depth " << depth);
    }
  }
}

TEST_CASE("the gap bound holds for flips of either end, burnt or not", "[bounds]") {
  Model upside_down = built_in("pancake:6");
  for (Move& move : upside_down.moves) {
    std::ranges::reverse(move.takes);
    for (Slot& slot : move.takes) slot = static_cast<Slot>(5 - slot);
  }
  std::ranges::reverse(upside_down.moves);
  Model few_flips = built_in("pancake:6");
  keep_only(few_flips, {"F3", "F5", "F6"});
  for (const Model& model : {built_in("pancake:7"), with_shuffled_goal(built_in("burnt:4"), 1),
                             with_shuffled_goal(upside_down, 2), few_flips}) {
    check_bounds(model, offer_gap_bound(std::make_shared<Model>(model)));
  }
  CHECK(offer_gap_bound(std::make_shared<Model>(built_in("lrx:6"))).empty());
}

/// Each reversal turns its pieces over, and may be of one piece.
Model signed_reversals(std::size_t pieces) {
  Model model;
  model.add_set("genes", numbered_labels(pieces), 2);
  for (std::size_t first = 0; first < pieces; ++first) {
    for (std::size_t length = 1; first + length <= pieces; ++length) {
      Move& move = model.moves.emplace_back(identity_move(pieces));
      std::ranges::reverse(std::span(move.takes).subspan(first, length));
      std::ranges::fill(std::span(move.twists).subspan(first, length), 1);
    }
  }
  return model;
}

TEST_CASE("the reversal bound holds with signs or without, in any order of moves", "[bounds]") {
  Model most = with_shuffled_goal(built_in("reversals:6"), 1);
  Random(1, 0).shuffle(std::span(most.moves));
  most.moves.resize(10);
  for (const Model& model :
       {built_in("reversals:7"), most, with_shuffled_goal(signed_reversals(5), 2)}) {
    check_bounds(model, offer_reversal_bound(std::make_shared<Model>(model)), 200);
  }
  for (const char* name : {"coxeter:6", "transpositions:6", "topspin:6", "pancake:6"})
    CHECK(offer_reversal_bound(std::make_shared<Model>(built_in(name))).empty());
}

TEST_CASE("sliding tables hold on boards of any shape, on every vector target", "[bounds]") {
  const detail::TableCache cache;
  const std::vector models{built_in("sliding:2x3"), notched_board("123456."), symmetric_board(),
                           notched_board("1234aaa.a"),
                           with_shuffled_goal(built_in("sliding:3x2"), 3)};
  for (const detail::SimdTarget target : detail::supported_simd_targets()) {
    detail::force_simd_target(target);
    for (const Model& model : std::span(models).first(2)) {
      check_bounds(model, offer_sliding_patterns(std::make_shared<Model>(model), cache, 1e9), 40);
    }
  }
  for (const Model& model : std::span(models).subspan(2)) {
    check_bounds(model, offer_sliding_patterns(std::make_shared<Model>(model), cache, 1e9));
  }
}

TEST_CASE("the ladder skips larger patterns that fit the board no better", "[bounds]") {
  // The rungs have patterns of 1, 5, 6, 7 and 8 pieces.
  for (const auto& [name, after_six] : {std::pair{"sliding:4x4", 3}, {"sliding:3x6", 4}}) {
    const Model model = built_in(name);
    const ModelSpace compiled(model);
    const RootedSpace space(compiled);
    detail::MemoryBudget memory;
    const HeuristicOffers offers = space.heuristics(detail::TableCache(), 1e12);
    detail::HeuristicLadder ladder(offers, detail::TableCache(), 1e12);
    const auto next = [&] { return ladder.best_climb(1e30, 1e30).offer; };
    for (int rung = 0; rung < 3; ++rung) ladder.climb(*next(), {memory});
    CHECK(next()->bytes == offers.at(after_six).bytes);
  }
}

/// Moves of the other pieces cost nothing, so they go to the front of the queue.
std::map<State, std::uint32_t> pattern_depths(const Model& model, CellSet homes) {
  State goal = model.goal;
  const auto is_other = [&](std::size_t cell) {
    return (homes & cell_bit(cell)) == 0 && model.goal[cell].label != model.hole;
  };
  std::optional<Cell> other;
  for (std::size_t cell = 0; cell < goal.size(); ++cell) {
    if (is_other(cell)) goal[cell] = *(other = other.value_or(goal[cell]));
  }
  std::map<State, std::uint32_t> depths;
  for (std::deque<std::pair<State, std::uint32_t>> queue{{goal, 0}}; !queue.empty();) {
    const auto [state, depth] = queue.front();
    queue.pop_front();
    if (!depths.emplace(state, depth).second) continue;
    for (const Move& move : model.moves) {
      if (!is_legal(model, move, state)) continue;
      if (state[move.takes[*move.hole]] == other) {
        queue.emplace_front(apply(model, move, state), depth);
      } else {
        queue.emplace_back(apply(model, move, state), depth + 1);
      }
    }
  }
  return depths;
}

void check_zone_table(const Model& model, CellSet homes, const detail::TableCache& cache) {
  const auto depths = pattern_depths(model, homes);
  const BoardGraph board = *BoardGraph::of(model);
  detail::MemoryBudget memory;
  for (const detail::SimdTarget target : detail::supported_simd_targets()) {
    detail::force_simd_target(target);
    const ZoneTable table(
        model, std::make_shared<Zones>(board, std::popcount(homes), detail::Context{memory}), homes,
        cache, {memory});
    std::size_t seen = 0;
    for (const auto& [state, depth] : depths) {
      if (++seen % 7 != static_cast<std::size_t>(target)) continue;
      std::vector<std::uint8_t> labels;
      for (const Cell cell : state) labels.push_back(static_cast<std::uint8_t>(cell.label));
      const std::size_t hole = std::ranges::find(labels, *model.hole) - labels.begin();
      if (table.depth_of(table.place_of(labels), hole) != depth) FAIL("wrong at depth " << depth);
    }
  }
}

TEST_CASE("a zone table counts exactly the moves of its own pieces", "[bounds]") {
  check_zone_table(built_in("sliding:3x4"), 0b0000'0110'0001, detail::TableCache());
  check_zone_table(built_in("sliding:2x4"), 0b0111'1101, detail::TableCache());
  detail::with_threads(
      3, [] { check_zone_table(built_in("sliding:4x2"), 0x7F, detail::TableCache()); });
}

TEST_CASE("projections' tables hold for every shape of model", "[bounds]") {
  const detail::TableCache cache;
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed) {
    Model model = testing::random_model(seed);
    model.cases_are_targets = false;
    check_bounds(model, offer_projection_patterns(std::make_shared<Model>(model), cache, 1e9), 20);
  }
}

TEST_CASE("pruning leaves one sequence for each short effect", "[bounds]") {
  const auto sequences = [](const Model& model, std::size_t length) {
    const MovePruning pruning(model, 3000);
    std::vector<MovePruning::History> ends{MovePruning::kNoMoves};
    for (; length > 0; --length) {
      for (const auto history : std::exchange(ends, {})) {
        for (const MovePruning::Option option : pruning.options(history))
          ends.push_back(option.next);
      }
    }
    return ends.size();
  };
  CHECK(sequences(built_in("cube222"), 4) == 1847);
  CHECK(sequences(built_in("coxeter:5"), 10) == 1);
  // From each of its four cells, the hole of a 2x2 board can go either way round, as far as half.
  CHECK(sequences(built_in("sliding:2x2"), 5) == 8);
  CHECK(sequences(built_in("sliding:2x2"), 6) == 4);
  CHECK(sequences(built_in("sliding:2x2"), 7) == 0);
}

TEST_CASE("a cached table is used only if it is whole and its own", "[bounds]") {
  const testing::ScratchFolder folder;
  const std::filesystem::path place = folder.path() / "new" / "cache";
  const detail::TableCache cache(place);
  detail::MemoryBudget memory;
  const auto is_built = [&](std::uint64_t key) {
    std::array<Word, 3> table{};
    bool built = false;
    cache.fill(key, table, {memory}, [&] {
      built = table == std::array<Word, 3>{};
      table = {key, 2, 3};
    });
    CHECK(table == std::array<Word, 3>{key, 2, 3});
    return built;
  };
  CHECK(is_built(7));
  CHECK_FALSE(is_built(7));
  const std::filesystem::path file = place / "7.pattern";
  for (std::size_t byte = 0; byte < file_size(file); byte += 5) {
    std::fstream(file).seekp(static_cast<long>(byte)).put('\xEE');
    CHECK(is_built(7));
  }
  resize_file(file, 50);
  CHECK(is_built(7));
  copy_file(file, place / "8.pattern");
  CHECK(is_built(8));
}

TEST_CASE("a cached table of version 1 is read as it is", "[bounds]") {
  const testing::ScratchFolder folder;
  const std::filesystem::path fixture = STRATA_SOURCE_DIR "/tests/data/pattern-cache-1";
  copy(fixture, folder.path());
  const std::filesystem::path file = std::filesystem::directory_iterator(folder.path())->path();
  const auto written = last_write_time(file);
  check_zone_table(built_in("sliding:2x3"), 0b01'1011, detail::TableCache(folder.path()));
  CHECK(last_write_time(file) == written);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

}  // namespace
}  // namespace strata::puzzles
