#include "puzzles/solve/path_count.hpp"

#include <numeric>
#include <utility>
#include <vector>

#include <gmpxx.h>

namespace strata::puzzles {

std::string count_paths(detail::ShortestPathDag& dag) {
  std::vector<mpz_class> ways{1};
  for (std::uint32_t moves = 0; moves < dag.length(); ++moves) {
    const auto here = dag.layer(moves);
    const auto next = dag.layer(moves + 1);
    std::vector<mpz_class> onward(next.size());
    for (std::uint32_t state = here.begin; state < here.end; ++state) {
      for (const auto step : dag.steps(moves, state))
        onward[step.to - next.begin] += ways[state - here.begin];
    }
    ways = std::move(onward);
  }
  return std::accumulate(ways.begin(), ways.end(), mpz_class(0)).get_str();
}

}  // namespace strata::puzzles
