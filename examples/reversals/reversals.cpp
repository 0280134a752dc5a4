// Sorts twenty genes by reversing as few stretches as possible. There are 2.4 * 10^18 orders and
// 190 moves, far too many for breadth-first search, but a lower bound lets IDA* do it.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <numeric>

#include <strata/strata.hpp>

struct Reversals {
  static constexpr std::uint32_t kGenes = 20;
  using State = std::array<std::uint8_t, kGenes>;
  static constexpr bool kReversible = true;

  State goal() const {
    State genes;
    std::iota(genes.begin(), genes.end(), 1);
    return genes;
  }

  void successors(const State& genes, auto visit) const {
    for (std::uint32_t first = 0; first < kGenes; ++first) {
      for (std::uint32_t last = first + 1; last < kGenes; ++last) {
        State next = genes;
        std::reverse(next.begin() + first, next.begin() + last + 1);
        visit(first * kGenes + last, next);
      }
    }
  }

  /// A breakpoint is a pair of neighbours that do not belong together. A reversal mends two at
  /// most.
  int lower_bound(const State& genes) const {
    int breakpoints = genes.back() == kGenes ? 0 : 1;
    for (int before = 0; const int gene : genes) {
      breakpoints += std::abs(gene - before) == 1 ? 0 : 1;
      before = gene;
    }
    return (breakpoints + 1) / 2;
  }
};

int main() {
  const std::array<Reversals::State, 1> cases{
      {{15, 8, 20, 11, 17, 4, 3, 10, 12, 18, 19, 13, 1, 16, 5, 6, 7, 14, 2, 9}}};
  const strata::Solution solution = strata::solve(Reversals(), cases).front();
  std::cout << solution.moves.size() << " reversals:";
  for (const std::uint32_t move : solution.moves) {
    std::cout << ' ' << move / Reversals::kGenes + 1 << '-' << move % Reversals::kGenes + 1;
  }
  std::cout << '\n';
}
