#include "puzzles/library/path_counts.hpp"

#include <algorithm>
#include <numeric>

#include <gmpxx.h>

namespace strata::puzzles {
namespace {

using detail::ShortestPathDag;

std::string count_paths(ShortestPathDag& dag) {
  std::vector<mpz_class> ways{1};
  for (std::uint32_t moves = 0; moves < dag.length(); ++moves) {
    const ShortestPathDag::Layer here = dag.layer(moves);
    const ShortestPathDag::Layer next = dag.layer(moves + 1);
    std::vector<mpz_class> onward(next.size());
    for (std::uint32_t state = here.begin; state < here.end; ++state) {
      for (const ShortestPathDag::Step step : dag.steps(moves, state)) {
        onward[step.to - next.begin] += ways[state - here.begin];
      }
    }
    ways = std::move(onward);
  }
  return std::accumulate(ways.begin(), ways.end(), mpz_class(0)).get_str();
}

}  // namespace

detail::DagVisitor dag_visitor(const SolveSettings& settings, std::size_t cases,
                               CaseAnswers& answers) {
  answers.counts.assign(settings.count ? cases : 0, {});
  answers.paths.assign(settings.all > 0 ? cases : 0, {});
  if (!settings.count && settings.all == 0) return {};
  return [&settings, &answers](std::size_t place, ShortestPathDag& dag) {
    if (settings.all > 0) answers.paths[place] = dag.first_paths(settings.all);
    if (settings.count) answers.counts[place] = count_paths(dag);
  };
}

std::size_t PathCounts::affordable_states(const detail::Graph& graph, double cases,
                                          const detail::MemoryBudget& memory) {
  constexpr double kFewestCases = 1000;
  constexpr double kMostStates = 4e6;
  // A case's DAG costs about as much as this many neighbours of the pass.
  constexpr double kNeighboursPerCase = 100;
  // Several times what it needs, so that it is never what makes a case run out of memory.
  constexpr double kAmpleBytesPerWord = 1024;
  if (cases < kFewestCases) return 0;
  const double room =
      static_cast<double>(memory.left()) / kAmpleBytesPerWord / static_cast<double>(graph.width());
  return static_cast<std::size_t>(
      std::min({kMostStates, room, cases * kNeighboursPerCase / std::max(graph.degree(), 1.0)}));
}

std::unique_ptr<PathCounts> PathCounts::of(const detail::Space& space,
                                           std::optional<std::uint32_t> max_depth,
                                           std::size_t most_states,
                                           const detail::Context& context) {
  const detail::Graph& graph = space.graph();
  auto paths = std::make_unique<PathCounts>(graph.width(), context.memory);
  detail::StateList& states = paths->states_;
  std::vector<std::uint64_t>& counts = paths->counts_;
  states.add(space.root());
  counts.push_back(1);
  detail::Neighbours neighbours(graph.width());
  for (std::uint32_t depth = 0, from = 0; from < states.size() && depth != max_depth; ++depth) {
    context.throw_if_stopped();
    for (const std::uint32_t next_layer = states.size(); from < next_layer; ++from) {
      neighbours.clear();
      graph.neighbours(states[from], space.outward(), neighbours);
      for (std::size_t index = 0; index < neighbours.size(); ++index) {
        const std::uint32_t to = states.number_of(neighbours.state(index));
        if (to == detail::StateList::kAbsent) {
          states.add(neighbours.state(index));
          counts.push_back(counts[from]);
        } else if (to >= next_layer &&
                   __builtin_add_overflow(counts[to], counts[from], &counts[to])) {
          return nullptr;
        }
      }
      if (states.size() > most_states) return nullptr;
    }
  }
  return paths;
}

void PathCounts::look_up(std::span<const detail::Word> keys, std::span<std::string> counts) const {
  for (std::size_t place = 0; place < counts.size(); ++place) {
    const std::uint32_t number = states_.number_of(&keys[place * width_]);
    if (number != detail::StateList::kAbsent) counts[place] = std::to_string(counts_[number]);
  }
}

}  // namespace strata::puzzles
