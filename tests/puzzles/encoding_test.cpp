#include <numeric>

#include "engine/core/simd.hpp"
#include "engine/explore/explore.hpp"
#include "engine/methods/plan.hpp"
#include "engine/methods/tiled/tiling.hpp"
#include "puzzles/api/exploration.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/pieces/piece_space.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/methods.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/sticker_model.hpp"

namespace strata::puzzles {
namespace {

detail::Exploration explored(const ModelSpace& space, const detail::SearchRequest& request,
                             unsigned threads = 2) {
  detail::MemoryBudget memory;
  detail::Exploration result;
  detail::with_threads(threads, [&] { result = detail::explore(space, request, {memory}); });
  REQUIRE(memory.used() == 0);
  return result;
}

std::vector<Word> oracle_antipodes(const ModelSpace& space, const testing::OracleCensus& census,
                                   std::size_t count) {
  std::vector<std::vector<Word>> keys;
  for (const auto& [state, depth] : census.depths) {
    if (depth + 1 == census.layers.size()) keys.push_back(space.codec().pack(state));
  }
  std::ranges::sort(keys);
  keys.resize(std::min(count, keys.size()));
  std::vector<Word> words;
  for (const auto& key : keys) words.insert(words.end(), key.begin(), key.end());
  return words;
}

void check_indexing(const ModelSpace& space, const detail::Indexing& indexing,
                    const testing::OracleCensus& census) {
  std::vector<Word> back(space.codec().width());
  std::size_t faults = 0;
  for (const auto& [state, depth] : census.depths) {
    const std::vector<Word> key = space.codec().pack(state);
    const std::uint64_t index = indexing.index_of(key.data());
    if (index < indexing.size()) indexing.state_at(index, back.data());
    faults += index >= indexing.size() || back != key ? 1 : 0;
  }
  CHECK(faults == 0);

  // A state with any one piece replaced has the wrong pieces.
  const Model& model = space.model();
  for (std::size_t slot = 0; slot < model.slots(); ++slot) {
    const PieceSet& set = model.set_of(slot);
    for (std::size_t label = set.first_label; label < set.first_label + set.labels; ++label) {
      State wrong = model.goal;
      if (std::exchange(wrong[slot].label, static_cast<LabelId>(label)) == label) continue;
      CHECK(indexing.index_of(space.codec().pack(wrong).data()) == detail::Indexing::kNoIndex);
    }
  }
}

void check_against_oracle(const Model& model, unsigned threads) {
  INFO(model.name);
  const ModelSpace space(model);
  const auto oracle = testing::oracle_census(model, model.goal, space.outward());
  for (const Method method : testing::fitting_methods(space)) {
    INFO(detail::name_of(method));
    const auto [census, antipodes] = explored(space, {.method = method, .antipodes = 3}, threads);
    CHECK(census.layers == oracle.layers);
    CHECK(census.complete);
    CHECK(antipodes == oracle_antipodes(space, oracle, 3));
  }
  detail::MemoryBudget memory;
  if (const auto offer = space.ranking(); offer.build) {
    check_indexing(space, *offer.build({memory}), oracle);
  }
  if (const auto offer = space.tiling(); offer.build) {
    const auto tiling = offer.build({memory});
    CHECK(static_cast<double>(tiling->size()) == offer.size);
    check_indexing(space, *tiling, oracle);
    for (const detail::SimdTarget target : detail::supported_simd_targets()) {
      INFO(name_of(target));
      detail::force_simd_target(target);
      CHECK(explored(space, {.method = Method::tiled}, threads).census.layers == oracle.layers);
    }
  }
}

TEST_CASE("every method finds the oracle's layers on random models") {
  for (std::uint64_t seed = 0; seed < 6 * testing::kModelShapes; ++seed) {
    check_against_oracle(testing::random_model(seed), static_cast<unsigned>(1 + seed % 3));
  }
}

TEST_CASE("boards with two holes have masks") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Model model = testing::ModelMaker(seed)
                            .set(seed % 2 == 0 ? "aaaabbbbb.." : "aaabbb..")
                            .slides(seed % 4, seed % 3 != 0)
                            .model();
    REQUIRE(ModelSpace(model).tiling().layout == "masks-1");
    check_against_oracle(model, static_cast<unsigned>(1 + seed % 3));
  }
}

TEST_CASE("puzzles that only twist have tiles, whatever their twists count modulo") {
  using testing::ModelMaker;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    for (const Model& model :
         {ModelMaker(seed).set(std::string(22, 'a'), 2).twists(9).model(),
          ModelMaker(seed).set("abcdefghijkl", 3).twists(6).idle_moves().model(),
          ModelMaker(seed).set("aaaaaaaa", 4).twists(4).model(),
          ModelMaker(seed).set("aabb", 6).set("abc", 2).ignoring_a_twist().twists(4).model(),
          ModelMaker(seed).set("ab", 67).twists(2).model()}) {
      REQUIRE(ModelSpace(model).tiling().layout == "twists-1");
      check_against_oracle(model, static_cast<unsigned>(1 + seed % 3));
    }
  }
}

TEST_CASE("a tiling numbers no state that parity or a sum of twists rules out") {
  for (const Model& model : {built_in("topspin:7"), built_in("sliding:2x4"),
                             testing::ModelMaker(1).set("aaaaaaaaaa", 3).twists(5).model()}) {
    INFO(model.name);
    const ModelSpace space(model);
    detail::MemoryBudget memory;
    const auto tiling = space.tiling().build({memory});
    const auto oracle = testing::oracle_census(model, model.goal, space.outward());
    Random random(1, 1);
    for (int i = 0; i < 500; ++i) {
      const State state = random_arrangement(model, random);
      const auto index = tiling->index_of(space.codec().pack(state).data());
      CHECK((index != detail::Indexing::kNoIndex) == oracle.depths.contains(state));
    }
  }
}

TEST_CASE("moves that repeat another, or do nothing, cost the tiles nothing") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    testing::ModelMaker make(seed);
    const Model plain = make.set("1234567").turns(2).model();
    const Model padded = make.idle_moves().model();
    CHECK(ModelSpace(padded).tiling().links == ModelSpace(plain).tiling().links);
    check_against_oracle(padded, 2);
  }
}

TEST_CASE("an index steps inward as its state does") {
  for (const char* name : {"topspin:7", "sliding:3x4", "burnt:7", "lx:12", "cube222"}) {
    INFO(name);
    const Model model = built_in(name);
    const ModelSpace space(model);
    detail::MemoryBudget memory;
    const auto tiling = space.tiling().build({memory});
    REQUIRE(tiling->can_step());
    Random random(2, 2);
    for (Word state = *space.root(), turn = 0; turn < 300; ++turn) {
      detail::Neighbours states(1);
      detail::Neighbours indices(1);
      space.graph().neighbours(&state, opposite(space.outward()), states);
      tiling->step_inward(tiling->index_of(&state), indices);
      REQUIRE(indices.size() == states.size());
      for (std::size_t i = 0; i < states.size(); ++i) {
        REQUIRE(indices.move(i) == states.move(i));
        REQUIRE(*indices.state(i) == tiling->index_of(states.state(i)));
      }
      state = *states.state(random.below(states.size()));
    }
  }
}

/// Begins a search in this space's layout, and lets the puzzle's usual one finish it.
void check_resumed(const ModelSpace& space) {
  const Model& model = space.model();
  const testing::ScratchFolder folder;
  explored(space, {.max_depth = 4,
                   .work_folder = folder.path(),
                   .fingerprint = fingerprint(model, model.goal)});
  detail::MemoryBudget memory;
  CHECK(take_census({model}, {}, {.workdir = folder.path()}, {memory}).layers ==
        testing::oracle_census(model, model.goal, space.outward()).layers);
}

TEST_CASE("a work folder with a row for every order is resumed as it is") {
  const Model model = built_in("topspin:7");
  const ModelSpace every_order(model, nullptr, {}, {.layout = "lanes-1"});
  REQUIRE(every_order.tiling().size == 2 * ModelSpace(model).tiling().size);
  check_resumed(every_order);
}

TEST_CASE("every method finds the oracle's layers on stickers", "[stickers]") {
  std::size_t tiled = 0;
  for (std::uint64_t seed = 0; seed < 4 * testing::kStickerShapes; ++seed) {
    const Model model = testing::random_stickers(seed);
    const ModelSpace space(model);
    tiled += PieceSpace::has_layout(space.tiling().layout) ? 1 : 0;
    REQUIRE(space.pieces() != nullptr);
    check_against_oracle(model, static_cast<unsigned>(1 + seed % 3));
  }
  CHECK(tiled >= 4);
}

TEST_CASE("a work folder that numbers stickers is resumed as it is", "[stickers]") {
  const Model model = load_puzzle(STRATA_SOURCE_DIR "/tests/data/stickers/puzzle.toml").model;
  const ModelSpace stickers(model, nullptr, {}, {.layout = "lanes-1"});
  REQUIRE(stickers.tiling().layout != ModelSpace(model).tiling().layout);
  check_resumed(stickers);
}

TEST_CASE("twists may show in part", "[stickers]") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Model model = testing::partly_twisted_model(seed);
    check_against_oracle(model, 2);
    const auto oracle = testing::oracle_census(model, model.goal, Direction::forward);
    const auto proof = Reachability::of(model, model.goal, Effort::thorough);
    CHECK(std::ranges::none_of(oracle.depths, [&](auto& at) { return proof->excludes(at.first); }));
    Random random(seed, 0);
    for (int i = 0; i < 20; ++i) CHECK(oracle.depths.contains(proof->sample(random).value()));
  }
}

TEST_CASE("a cube's stickers make the cube's pieces, and a family's make none", "[stickers]") {
  Random random(1, 0);
  const Model cube = testing::as_stickers(built_in("cube222"), random);
  const ModelSpace space(cube);
  CHECK(space.pieces()->space().model().slots() == 7);
  CHECK(space.tiling().size == ModelSpace(built_in("cube222")).tiling().size);
  CHECK(space.reachable() == 3'674'160);
  for (const char* name : {"pancake:9", "lrx:9", "topspin:9", "burnt:5", "knights", "lx:255"}) {
    CHECK(ModelSpace(built_in(name)).pieces() == nullptr);
  }
}

TEST_CASE("every method finds the oracle's layers on the families") {
  for (const char* name : {"msquare", "pancake:1", "pancake:7", "burnt:5", "lrx:7", "lx:7",
                           "topspin:7", "coxeter:6", "transpositions:6", "sliding:2x4"}) {
    check_against_oracle(built_in(name), 3);
  }
  check_against_oracle(built_in("cube222", {.only = {"U", "R"}}), 2);
}

TEST_CASE("tiles with high mask bits, three groups or several parts agree with hashing") {
  const auto check = [](const Model& model, std::uint32_t depth) {
    INFO(model.name);
    const ModelSpace space(model);
    CHECK(explored(space, {.method = Method::tiled, .max_depth = depth}).census.layers ==
          explored(space, {.method = Method::hashed, .max_depth = depth}).census.layers);
  };
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    using testing::ModelMaker;
    check(ModelMaker(seed).set("aaaaaaaaabbbbbbbbb.").slides(9, seed % 2 == 0).model(), 12);
    check(ModelMaker(seed).set("aaaaaaaaabbbbbbbbb..").slides(9, seed % 2 == 0).model(), 8);
    check(ModelMaker(seed).set(std::string(22, 'a'), 2).twists(20).model(), 4);
    check(ModelMaker(seed).set("12345").set("abcdefg").turns(2).model(), 9);
  }
  check(testing::ModelMaker(1).set("123456789abc").turns(2).model(), 7);
  check(built_in("knights"), 11);
  check(built_in("burnt:8"), 4);
  check(built_in("topspin:11"), 12);
  check(built_in("sliding:3x4"), 16);
}

TEST_CASE("a large orbit of twists and sets is counted before it is listed") {
  std::size_t offered = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Model model = testing::ModelMaker(seed).set("12345", 7).set("aab").turns(3).model();
    const ModelSpace space(model);
    const auto offer = space.tiling();
    detail::MemoryBudget memory;
    if (!offer.build) continue;
    ++offered;
    CHECK(static_cast<double>(offer.build({memory})->size()) == offer.size);
  }
  CHECK(offered > 0);
}

TEST_CASE("keys wider than a word move like their states") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const std::string many = "abcdefghijklmnopqrstuvwxyz";
    for (const Model& model :
         {testing::ModelMaker(seed).set(many, 5).set("aab", 2).ignoring_a_twist().turns(3).model(),
          testing::ModelMaker(seed).set(many + "..").slides(9, false).turns(1).model()}) {
      const ModelSpace space(model);
      REQUIRE(space.codec().width() > 1);
      CHECK(explored(space, {.max_depth = 4}).census.layers ==
            testing::oracle_census(model, model.goal, space.outward(), 4).layers);
    }
  }
}

TEST_CASE("a search that is cut short is not complete, even at the last layer") {
  const Model model = built_in("pancake:5");
  const ModelSpace space(model);
  for (const Method method : testing::fitting_methods(space)) {
    const auto cut = explored(space, {.method = method, .max_depth = 5, .antipodes = 1});
    CHECK(cut.census.layers == std::vector<std::uint64_t>{1, 4, 12, 35, 48, 20});
    CHECK_FALSE(cut.census.complete);
    CHECK(cut.antipodes.empty());
    CHECK(explored(space, {.method = method, .max_depth = 6}).census.complete);
  }
}

TEST_CASE("the planner weighs depth, memory and what the puzzle offers") {
  const auto plan = [](const char* name, const detail::SearchRequest& request,
                       std::uint64_t bytes) {
    const Model model = built_in(name);
    detail::MemoryBudget memory(bytes);
    const ModelSpace space(model);
    const detail::Plan chosen = detail::place_search(space, request, {memory});
    detail::require_room(space, request, chosen, memory);
    return chosen.method;
  };
  constexpr std::uint64_t kRoomy = 512 << 20;
  CHECK(plan("pancake:11", {}, kRoomy) == Method::tiled);
  CHECK(plan("knights", {}, kRoomy) == Method::tiled);
  CHECK(plan("knights", {.max_depth = 8}, kRoomy) == Method::hashed);
  CHECK(plan("pancake:30", {.max_depth = 3}, kRoomy) == Method::hashed);
  CHECK_THROWS_AS(plan("pancake:13", {}, kRoomy), OutOfMemory);
  CHECK_THROWS_AS(plan("pancake:200", {}, kRoomy), OutOfMemory);
  CHECK_THROWS_AS(plan("pancake:4", {.method = Method::tiled}, kRoomy), std::invalid_argument);
}

}  // namespace
}  // namespace strata::puzzles
