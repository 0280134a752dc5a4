// The Towers of Hanoi with four pegs. Prints how many positions lie at each distance from the
// goal, and then, on standard error, a shortest way to move a whole tower.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include <strata/strata.hpp>

struct Hanoi {
  /// Two bits for the peg of each disc, with the smallest disc lowest.
  using State = std::uint64_t;
  static constexpr unsigned kPegs = 4;
  static constexpr bool kReversible = true;

  unsigned discs;

  State goal() const { return size() - 1; }  // every disc on the last peg

  void successors(State state, auto visit) const {
    std::array<unsigned, kPegs> top{discs, discs, discs, discs};  // an empty peg takes any disc
    for (unsigned disc = discs; disc-- > 0;) top[state >> 2 * disc & 3] = disc;
    for (unsigned from = 0; from < kPegs; ++from) {
      for (unsigned to = 0; to < kPegs; ++to) {
        if (top[from] < top[to])
          visit(from * kPegs + to, state ^ State{from ^ to} << 2 * top[from]);
      }
    }
  }

  // Optional. With these a search takes three bits for each state, and no hash table.
  std::uint64_t size() const { return std::uint64_t{1} << 2 * discs; }
  std::uint64_t rank(State state) const { return state; }
  State unrank(std::uint64_t rank) const { return rank; }
};

int main(int argc, char** argv) try {
  const int discs = argc > 1 ? std::atoi(argv[1]) : 10;
  if (argc > 2 || discs < 1 || discs > 31) {
    std::cerr << "usage: hanoi [DISCS], with 1 to 31 discs\n";
    return 2;
  }
  const Hanoi hanoi{static_cast<unsigned>(discs)};

  const strata::Census census = strata::explore(hanoi);
  std::cout << "depth,states\n";
  for (std::size_t depth = 0; depth < census.layers.size(); ++depth) {
    std::cout << depth << ',' << census.layers[depth] << '\n';
  }

  const std::array<Hanoi::State, 1> cases{0};  // every disc on the first peg
  const strata::Solution solution = strata::solve(hanoi, cases).front();
  if (solution.status != strata::Status::solved) throw strata::OutOfMemory("out of memory");
  std::cerr << solution.moves.size() << " moves:";
  for (const std::uint32_t move : solution.moves) {
    std::cerr << ' ' << "ABCD"[move / Hanoi::kPegs] << "ABCD"[move % Hanoi::kPegs];
  }
  std::cerr << '\n';
} catch (const strata::OutOfMemory& error) {
  std::cerr << error.what() << '\n';
  return 3;
}
