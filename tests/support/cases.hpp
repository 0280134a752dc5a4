// Random cases, and a check of the solver's answers to them against plain searches.
#pragma once

#include <optional>
#include <vector>

#include "puzzles/solve/case_solver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::testing {

struct KnownCase {
  puzzles::State start;
  puzzles::State end;
  bool is_pair = false;
  std::optional<puzzles::Path> path;
};

inline puzzles::State scrambled(const puzzles::Model& model, puzzles::State state,
                                std::size_t tries, puzzles::Random& random) {
  for (; tries > 0; --tries) {
    const puzzles::Move& move = model.moves[random.below(model.moves.size())];
    if (is_legal(model, move, state)) state = apply(model, move, state);
  }
  return state;
}

/// Near and far, possible and not, some with the wrong pieces. The pairs come last.
inline std::vector<KnownCase> known_cases(const puzzles::Model& model, std::size_t singles,
                                          std::size_t pairs, puzzles::Random& random) {
  std::vector<KnownCase> cases;
  for (std::size_t i = 0; i < singles + pairs; ++i) {
    const bool is_pair = i >= singles;
    puzzles::State one = is_pair ? random_arrangement(model, random) : model.goal;
    if (is_pair && i % 5 == 0) one[0] = one[1];
    puzzles::State other = i % 4 == 3 ? random_arrangement(model, random)
                                      : scrambled(model, one, random.below(200), random);
    if (i % 11 == 7) other[1] = other[0];
    if (!is_pair && !model.cases_are_targets) std::swap(one, other);
    const bool is_allowed = !is_banned(model, one) && !is_banned(model, other);
    cases.push_back(
        {one, other, is_pair, is_allowed ? oracle_path(model, one, other) : std::nullopt});
  }
  return cases;
}

inline puzzles::Cases packed(const puzzles::Model& model, std::span<const KnownCase> known) {
  const puzzles::KeyCodec codec(model);
  puzzles::Cases cases;
  const auto append = [&](std::vector<detail::Word>& keys, const puzzles::State& state) {
    for (const detail::Word word : codec.pack(state)) keys.push_back(word);
  };
  for (std::uint32_t i = 0; i < known.size(); ++i) {
    append(cases.keys,
           !known[i].is_pair && model.cases_are_targets ? known[i].end : known[i].start);
    if (!known[i].is_pair) continue;
    cases.pairs.push_back(i);
    append(cases.ends, known[i].end);
  }
  return cases;
}

/// One field of every case's details.
template <class Field>
std::vector<Field> column_of(const puzzles::Answers& answers, Field detail::Details::* field) {
  std::vector<Field> column;
  column.reserve(answers.details.size());
  for (const detail::Details& details : answers.details) column.push_back(details.*field);
  return column;
}

/// Returns how many cases ran out of memory or time, which is never wrong in itself.
inline std::size_t check_answers(std::span<const KnownCase> known,
                                 const puzzles::SolveSettings& settings,
                                 const puzzles::Answers& answers) {
  REQUIRE(answers.verdicts.size() == known.size());
  const Status no_path = settings.options.max_depth ? Status::beyond_limit : Status::unreachable;
  std::size_t undecided = 0;
  std::vector<detail::MoveId> moves;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const auto& path = known[i].path;
    const auto [status, at_least, distance] = answers.verdicts[i];
    const bool is_undecided = answers.verdicts[i].is_undecided();
    const bool is_found =
        !is_undecided && path && path->size() <= settings.options.max_depth.value_or(UINT32_MAX);
    if (path && at_least > path->size()) FAIL("case " << i << " is said to need " << at_least);
    undecided += is_undecided ? 1 : 0;
    if ((!is_undecided && status != (is_found ? Status::solved : no_path)) ||
        distance != (is_found ? path->size() : 0)) {
      FAIL("case " << i << " has status " << static_cast<int>(status) << " at " << distance);
    }
    if (is_found && settings.moves) moves.insert(moves.end(), path->begin(), path->end());
  }
  REQUIRE(answers.moves == moves);
  return undecided;
}

/// Solves the cases in batches of this size, and checks them. Returns what `check_answers` does.
inline std::size_t check_solver(const puzzles::Model& model, std::span<const KnownCase> known,
                                const puzzles::SolveSettings& settings, std::size_t batch,
                                double to_come = 0, std::uint64_t bytes = 1 << 28) {
  static detail::MemoryBudget roomy(1 << 28);
  std::optional<detail::MemoryBudget> own;
  detail::MemoryBudget& memory = bytes == roomy.total() ? roomy : own.emplace(bytes);
  std::size_t undecided = 0;
  {
    puzzles::CaseSolver solver(model, *puzzles::permutation_rules(), settings, {memory});
    puzzles::Answers answers;
    for (std::size_t first = 0; first < known.size(); first += batch) {
      const auto some = known.subspan(first, std::min(batch, known.size() - first));
      const puzzles::Cases cases = packed(model, some);
      if (const auto look_up = solver.look_up_for(cases)) {
        look_up(answers);
      } else {
        solver.solve(cases, to_come, answers);
      }
      undecided += check_answers(some, settings, answers);
    }
  }
  REQUIRE(memory.used() == 0);
  return undecided;
}

}  // namespace strata::testing
