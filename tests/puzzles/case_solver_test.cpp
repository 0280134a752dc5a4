#include <thread>

#include "engine/core/levels.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/methods.hpp"
#include "tests/support/sticker_model.hpp"

namespace strata::puzzles {
namespace {

using testing::check_solver;
using testing::known_cases;
using testing::KnownCase;

Answers solved(const Model& model, std::span<const KnownCase> cases, const SolveSettings& settings,
               std::optional<std::uint64_t> bytes = {}, Method* used = nullptr) {
  detail::MemoryBudget memory(bytes);
  CaseSolver solver(model, *permutation_rules(), settings, {memory});
  Answers answers;
  solver.solve(testing::packed(model, cases), 0, answers);
  if (used != nullptr) *used = solver.method();
  return answers;
}

KnownCase case_from(const Model& model, std::string_view text) {
  KnownCase known{.end = model.goal};
  REQUIRE_FALSE(StateParser(model).parse(text, known.start));
  return known;
}

std::vector<KnownCase> random_starts(const Model& model, std::size_t count) {
  Random random(count, 0);
  std::vector<KnownCase> cases(count, {.end = model.goal});
  for (KnownCase& each : cases) each.start = testing::random_arrangement(model, random);
  return cases;
}

/// Every shortest path, in move order, by trying every move that gets closer.
void list_paths(const Model& model, const testing::OracleCensus& to_end, const State& here,
                Path& path, std::vector<Path>& paths) {
  if (to_end.depths.at(here) == 0) paths.push_back(path);
  for (MoveId id = 0; id < model.moves.size(); ++id) {
    if (!is_legal(model, model.moves[id], here)) continue;
    const auto next = to_end.depths.find(apply(model, model.moves[id], here));
    if (next == to_end.depths.end() || next->second + 1 != to_end.depths.at(here)) continue;
    path.push_back(id);
    list_paths(model, to_end, next->first, path, paths);
    path.pop_back();
  }
}

TEST_CASE("every method gives the oracle's first shortest paths", "[solve]") {
  for (std::uint64_t seed = 0; seed < 2 * testing::kModelShapes; ++seed) {
    const Model model = testing::random_model(seed);
    Random random(seed, 1);
    const std::vector<KnownCase> cases = known_cases(model, 12, 6, random);
    const auto limit = static_cast<std::uint32_t>(random.below(12));
    detail::with_threads(1 + seed % 3 * 2, [&] {
      for (const Method method : testing::fitting_methods(ModelSpace(model))) {
        INFO(model.name << " by " << detail::name_of(method));
        CHECK(check_solver(model, cases, {{.method = method}}, cases.size()) == 0);
        CHECK(check_solver(model, cases, {{.method = method, .max_depth = limit}}, 1) == 0);
        CHECK(check_solver(model, cases, {{.method = method}, false}, 1) == 0);
        CHECK(check_solver(model, cases, {{.method = method, .max_depth = limit}, false}, 5, 1e6) ==
              0);
        CHECK(check_solver(model, cases, {{.method = method}}, 5, 1e6) == 0);
      }
    });
  }
}

TEST_CASE("stickers get the oracle's paths, whether or not they make pieces", "[stickers]") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Model model =
        seed % 5 == 4 ? testing::partly_twisted_model(seed) : testing::random_stickers(seed);
    Random random(seed, 1);
    const std::vector<KnownCase> cases = known_cases(model, 8, 4, random);
    for (const Method method : testing::fitting_methods(ModelSpace(model))) {
      INFO(model.name << " by " << detail::name_of(method));
      CHECK(check_solver(model, cases, {{.method = method}}, cases.size()) == 0);
    }
    CHECK(check_solver(model, cases, {{.method = Method::ida, .max_depth = 7}}, cases.size()) == 0);
  }
}

TEST_CASE("a long batch gets the same answers as a short one", "[solve]") {
  for (std::uint64_t seed = 32; seed < 32 + testing::kModelShapes; ++seed) {
    const Model model = testing::random_model(seed);
    Random random(seed, 2);
    const std::vector<KnownCase> few = known_cases(model, 9, 3, random);
    std::vector<KnownCase> many;
    while (many.size() < 3000) many.push_back(few[random.below(few.size())]);
    INFO(model.name);
    CHECK(check_solver(model, many, {}, 500, 3000) == 0);
    CHECK(check_solver(model, many, {{.method = Method::hashed, .max_depth = 7}}, 3000) == 0);
  }
}

TEST_CASE("little memory changes no answer, except to an undecided one", "[solve]") {
  std::size_t undecided = 0;
  std::size_t all = 0;
  for (std::uint64_t seed = 48; seed < 48 + testing::kModelShapes; ++seed) {
    const Model model = testing::random_model(seed);
    Random random(seed, 3);
    const std::vector<KnownCase> cases = known_cases(model, 8, 3, random);
    for (const std::uint64_t bytes : {100, 20'000, 60'000, 250'000}) {
      INFO(model.name << " in " << bytes);
      undecided += check_solver(model, cases, {{.method = Method::hashed}}, 6, 0, bytes);
      undecided +=
          check_solver(model, cases, {{.time_limit = 0.002}, seed % 2 == 0}, 6, 100, bytes);
      all += 2 * cases.size();
    }
  }
  CHECK(undecided > 0);
  CHECK(undecided < all / 2);
}

TEST_CASE("shortest paths are counted and listed in move order", "[solve]") {
  for (std::uint64_t seed = 64; seed < 64 + testing::kModelShapes; ++seed) {
    const Model model = testing::random_model(seed);
    Random random(seed, 4);
    std::vector<KnownCase> cases = known_cases(model, 3, 2, random);
    std::erase_if(cases,
                  [](const KnownCase& each) { return !each.path || each.path->size() > 16; });
    std::vector<std::string> counts;
    std::vector<std::vector<Path>> firsts;
    for (const KnownCase& each : cases) {
      Path path;
      std::vector<Path>& paths = firsts.emplace_back();
      list_paths(model, testing::oracle_census(model, each.end, Direction::backward), each.start,
                 path, paths);
      counts.push_back(std::to_string(paths.size()));
      paths.resize(std::min<std::size_t>(paths.size(), 3));
    }
    for (const Method method : testing::fitting_methods(ModelSpace(model))) {
      INFO(model.name << " by " << detail::name_of(method));
      const SolveSettings settings{{.method = method}, seed % 2 == 0, true, 3};
      const Answers answers = solved(model, cases, settings);
      CHECK(testing::check_answers(cases, settings, answers) == 0);
      CHECK(testing::column_of(answers, &detail::Details::count) == counts);
      CHECK(testing::column_of(answers, &detail::Details::paths) == firsts);
    }
  }
}

TEST_CASE("a count is exact past 64 bits", "[solve]") {
  const Model model = built_in("coxeter:9");
  const std::vector cases{case_from(model, "987654321")};
  CHECK(solved(model, cases, {.count = true}).details[0].count == "29258366996258488320");
}

TEST_CASE("all 40,320 Magic Squares targets get the oracle's paths", "[solve][long]") {
  const Model model = built_in("msquare");
  std::map<State, Path> paths{{model.goal, {}}};
  std::vector<KnownCase> cases{{model.goal, model.goal, false, Path{}}};
  for (std::size_t next = 0; next < cases.size(); ++next) {
    for (MoveId id = 0; id < model.moves.size(); ++id) {
      KnownCase target = cases[next];
      target.end = apply(model, model.moves[id], target.end);
      target.path->push_back(id);
      if (paths.emplace(target.end, *target.path).second) cases.push_back(target);
    }
  }
  REQUIRE(cases.size() == 40'320);
  for (const Method method : {Method::automatic, Method::hashed, Method::tiled}) {
    CHECK(check_solver(model, cases, {{.method = method}}, 10'000, 30'000) == 0);
  }
}

TEST_CASE("targets in a large space are turned into cases against the goal", "[solve]") {
  Model model = built_in("lx:11");
  model.cases_are_targets = true;
  Random random(5, 5);
  std::vector<KnownCase> cases;
  for (std::size_t tries = 0; tries < 14; ++tries) {
    const State target = testing::scrambled(model, model.goal, tries, random);
    cases.push_back({model.goal, target, false, testing::oracle_path(model, model.goal, target)});
  }
  CHECK(check_solver(model, cases, {}, 4) == 0);
}

TEST_CASE("many searches from cases find the paths that a table does", "[solve]") {
  Model model = built_in(GENERATE("pancake:9", "lx:9", "sliding:3x3"));
  model.cases_are_targets = GENERATE(false, true);
  std::vector<KnownCase> cases = random_starts(model, 60);
  if (model.cases_are_targets) {
    for (KnownCase& each : cases) std::swap(each.start, each.end);
  }
  const Answers expected = solved(model, cases, {{.method = Method::tiled}});
  CHECK(solved(model, cases, {{.method = Method::hashed}}).moves == expected.moves);
  const std::uint32_t limit =
      std::max(expected.verdicts[0].distance, expected.verdicts[1].distance);
  CHECK(solved(model, cases, {{.method = Method::hashed, .max_depth = limit}}).moves ==
        solved(model, cases, {{.method = Method::tiled, .max_depth = limit}}).moves);
}

TEST_CASE("a table is built for many deep cases, and not for one", "[solve]") {
  const Model model = built_in("pancake:10");
  const std::vector<KnownCase> cases = random_starts(model, 4000);
  Method used = Method::automatic;
  const Answers all = solved(model, cases, {}, {}, &used);
  CHECK(used == Method::tiled);
  const Answers one = solved(model, std::span(cases).first(1), {}, {}, &used);
  CHECK(used != Method::tiled);
  CHECK(one.moves == Path(all.moves.begin(), all.moves.begin() + all.verdicts[0].distance));

  // This holds the search, and leaves no room for a table.
  const Answers swept = solved(model, cases, {{.method = Method::tiled}, false}, 3'600'000);
  CHECK(std::ranges::equal(swept.verdicts, all.verdicts, {}, &detail::Verdict::distance,
                           &detail::Verdict::distance));
}

TEST_CASE("in a huge space each case gets what can be known", "[solve]") {
  const Model model = built_in("sliding:4x4");
  const std::vector cases{case_from(model, "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 ."),
                          case_from(model, "15 14 13 12 11 10 9 8 7 6 5 4 3 1 2 ."),
                          case_from(model, "1 2 3 4 5 6 7 8 9 10 11 12 13 . 14 15")};
  const Answers answers = solved(model, cases, {{.method = Method::hashed}}, 4'000'000);
  CHECK(answers.verdicts[0].status == Status::unreachable);
  CHECK(answers.verdicts[1].status == Status::out_of_memory);
  CHECK(answers.verdicts[2].distance == 2);
  CHECK(solved(model, cases, {{.max_depth = 9}}).verdicts[0].status == Status::beyond_limit);
}

TEST_CASE("a method that is asked for is used, or refused with the reason", "[solve]") {
  const Model small = built_in("pancake:4");
  CHECK_THROWS_AS(solved(small, {}, {{.method = Method::tiled}}), std::invalid_argument);
  Method used = Method::automatic;
  solved(small, random_starts(small, 1), {{.method = Method::ranked}}, {}, &used);
  CHECK(used == Method::ranked);
  const Model large = built_in("pancake:12");
  CHECK_THROWS_AS(solved(large, random_starts(large, 1), {{.method = Method::tiled}}, 1 << 24),
                  OutOfMemory);
}

TEST_CASE("a cheap depth limit settles at once, and then serves every thread", "[solve]") {
  const Model model = built_in("knights");
  Random random(6, 6);
  std::vector<KnownCase> known = random_starts(model, 500);
  for (std::size_t i = 0; i < known.size(); i += 2) {
    known[i].start = testing::scrambled(model, model.goal, i, random);
  }
  const Cases cases = testing::packed(model, known);
  const Answers expected = solved(model, known, {{.method = Method::hashed, .max_depth = 10}});

  detail::MemoryBudget memory;
  CaseSolver solver(model, *permutation_rules(), {{.max_depth = 10}}, {memory});
  std::vector<Answers> answers(4);
  solver.solve(testing::packed(model, std::span(known).first(1)), 1e7, answers[0]);
  const CaseSolver::LookUp look_up = solver.look_up_for(cases);
  REQUIRE(look_up);
  CHECK(solver.method() == Method::hashed);
  {
    std::vector<std::jthread> threads;
    threads.reserve(answers.size());
    for (Answers& own : answers) threads.emplace_back([&] { look_up(own); });
  }
  for (const Answers& own : answers) CHECK(own.moves == expected.moves);
}

}  // namespace
}  // namespace strata::puzzles
