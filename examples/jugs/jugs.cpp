// Water jugs: measure out some litres with three unmarked jugs, a tap and a drain. Any jug may end
// up holding them and a move cannot always be undone, so the puzzle has only `successors` and
// `is_goal`.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>

#include <strata/strata.hpp>

struct Jugs {
  /// The litres in each jug.
  using State = std::array<int, 3>;
  static constexpr State kSizes{6, 10, 15};
  /// A move pours from one place to another. The last place is both the tap and the drain.
  static constexpr std::uint32_t kSink = 3;
  static constexpr std::uint32_t kPlaces = 4;

  int wanted;

  bool is_goal(const State& state) const { return std::ranges::count(state, wanted) > 0; }

  static void successors(const State& state, auto visit) {
    for (std::uint32_t move = 0; move < kPlaces * kPlaces; ++move) {
      const std::uint32_t from = move / kPlaces;
      const std::uint32_t to = move % kPlaces;
      const int litres = std::min(from == kSink ? kSizes.back() : state[from],
                                  to == kSink ? kSizes.back() : kSizes[to] - state[to]);
      if (from == to || litres == 0) continue;
      State next = state;
      if (from != kSink) next[from] -= litres;
      if (to != kSink) next[to] += litres;
      visit(move, next);
    }
  }
};

int main(int argc, char** argv) try {
  const Jugs jugs{argc > 1 ? std::atoi(argv[1]) : 13};
  const std::array<Jugs::State, 1> cases{};  // every jug empty
  const strata::Solution solution = strata::solve(jugs, cases).front();
  if (solution.status != strata::Status::solved) {
    std::cout << "it cannot be done\n";
    return 1;
  }
  for (const std::uint32_t move : solution.moves) {
    const std::uint32_t from = move / Jugs::kPlaces;
    const std::uint32_t to = move % Jugs::kPlaces;
    if (from == Jugs::kSink) {
      std::cout << "fill " << Jugs::kSizes[to] << '\n';
    } else if (to == Jugs::kSink) {
      std::cout << "empty " << Jugs::kSizes[from] << '\n';
    } else {
      std::cout << "pour " << Jugs::kSizes[from] << " into " << Jugs::kSizes[to] << '\n';
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 3;
}
