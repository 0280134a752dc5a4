#include "puzzles/solve/path_shortener.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "tests/support/cases.hpp"

namespace strata::puzzles {
namespace {

/// Empty if a move is illegal, or leads to a banned state.
std::optional<State> end_of_path(const Model& model, State state, std::span<const MoveId> path) {
  for (const MoveId id : path) {
    if (!is_legal(model, model.moves[id], state)) return std::nullopt;
    state = apply(model, model.moves[id], state);
    if (is_banned(model, state)) return std::nullopt;
  }
  return state;
}

/// Some random steps, and then a shortest path from where they lead.
std::optional<Path> roundabout_path(const Model& model, const testing::KnownCase& known,
                                    Random& random) {
  if (!known.path) return std::nullopt;
  Path path;
  for (int tries = 0; tries < 12; ++tries) {
    path.push_back(static_cast<MoveId>(random.below(model.moves.size())));
    if (!end_of_path(model, known.start, path)) path.pop_back();
  }
  const auto rest = testing::oracle_path(model, *end_of_path(model, known.start, path), known.end);
  if (!rest) return known.path;
  path.insert(path.end(), rest->begin(), rest->end());
  return path;
}

TEST_CASE("a given path is shortened in its case's own space, though the solver gave up") {
  detail::MemoryBudget memory;
  std::size_t moves_saved = 0;
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed) {
    CAPTURE(seed);
    Puzzle puzzle{testing::random_model(seed)};
    const Model& model = puzzle.model;
    // The paths name only the first of two namesakes.
    puzzle.model.moves[1].name = model.moves[0].name;
    Random random(seed, 5);
    const auto known = testing::known_cases(model, 2, 2, random);
    std::vector<std::optional<Path>> given;
    for (const testing::KnownCase& each : known) {
      if (auto& path = given.emplace_back(roundabout_path(model, each, random)))
        std::ranges::replace(*path, 1U, 0U);
    }

    Answers answers;
    for (const testing::KnownCase& each : known) {
      const auto distance = static_cast<std::uint32_t>(each.path ? each.path->size() : 0);
      answers.verdicts.push_back(Verdict::undecided(Status::too_hard, distance / 2));
    }
    PathShortener(puzzle, {.effort = 0.002}, {memory})
        .improve(testing::packed(model, known), given, answers);

    std::span<const MoveId> moves = answers.moves;
    for (std::size_t i = 0; i < known.size(); ++i) {
      const Verdict verdict = answers.verdicts[i];
      REQUIRE(verdict.has_path() == given[i].has_value());
      if (!given[i]) continue;
      CHECK(end_of_path(model, known[i].start, moves.first(verdict.distance)) == known[i].end);
      CHECK(verdict.status == (known[i].path->empty() ? Status::solved : Status::bounded));
      CHECK(verdict.at_least == known[i].path->size() / 2);
      REQUIRE(verdict.distance <= given[i]->size());
      moves_saved += given[i]->size() - verdict.distance;
      moves = moves.subspan(verdict.distance);
    }
    CHECK(moves.empty());
  }
  CHECK(moves_saved > 100);
}

}  // namespace
}  // namespace strata::puzzles
