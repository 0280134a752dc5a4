// Short paths for a puzzle that is written in C++, through the public interface.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <strata/strata.hpp>

#include "tests/support/catch.hpp"

namespace strata {
namespace {

/// Each move turns one counter up or down, so the distance is the sum of their sizes.
struct Counters {
  using State = std::array<std::int8_t, 16>;
  static constexpr bool kReversible = true;

  static State after(State state, std::uint32_t move) {
    state[move / 2] = static_cast<std::int8_t>(state[move / 2] + (move % 2 == 0 ? 1 : -1));
    return state;
  }
  static std::uint32_t distance(const State& state) {
    std::uint32_t sum = 0;
    for (const std::int8_t counter : state) sum += std::abs(counter);
    return sum;
  }

  State goal() const { return {}; }
  void successors(const State& state, auto visit) const {
    for (std::uint32_t move = 0; move < 2 * state.size(); ++move) visit(move, after(state, move));
  }
  /// Far too high to be a lower bound.
  double estimate(const State& state) const { return 2.5 * distance(state) + 7; }
};

TEST_CASE("an estimate guides a short path, and is never taken for a bound") {
  const std::array<Counters::State, 2> cases{{{9, -7, 5, 8, -3, 6, 4, -9, 2, 7}, {0, -1}}};
  const std::vector<Solution> solutions = solve(Counters{}, cases, {.effort = 0.01});

  const Solution& deep = solutions[0];
  CHECK(deep.status == Status::bounded);
  CHECK(deep.at_least > 0);
  CHECK(deep.at_least < 60);
  CHECK(deep.at_most == 60U);
  CHECK(deep.moves.size() == 60);
  Counters::State state = cases[0];
  for (const std::uint32_t move : deep.moves) state = Counters::after(state, move);
  CHECK(state == Counters{}.goal());

  const Solution& easy = solutions[1];
  CHECK(easy.status == Status::solved);
  CHECK(easy.at_least == 1);
  CHECK(easy.at_most == 1U);

  const Solution unmet = solve(Counters{}, cases, {.effort = 0.01, .within = 59})[0];
  CHECK(unmet.status == Status::too_hard);
  CHECK(unmet.moves.empty());
  CHECK_FALSE(unmet.at_most);
}

}  // namespace
}  // namespace strata
