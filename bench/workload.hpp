#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "engine/core/context.hpp"
#include "engine/core/machine.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/group/random.hpp"

namespace strata::bench {

struct Workload {
  explicit Workload(puzzles::Model its_model) : model(std::move(its_model)), space(model) {}
  explicit Workload(std::string_view name) : Workload(puzzles::built_in(name)) {}

  /// The ends of random walks from the goal, one key after another.
  std::vector<detail::Word> scrambles(std::size_t count, std::size_t steps) const {
    const std::size_t width = space.graph().width();
    std::vector<detail::Word> states(count * width);
    puzzles::Random random(1, 0);
    detail::Neighbours neighbours(width);
    for (std::size_t i = 0; i < count; ++i) {
      detail::Word* state = &states[i * width];
      std::copy_n(space.root(), width, state);
      for (std::size_t step = 0; step < steps; ++step) {
        neighbours.clear();
        space.graph().neighbours(state, space.outward(), neighbours);
        std::copy_n(neighbours.state(random.below(neighbours.size())), width, state);
      }
    }
    return states;
  }

  puzzles::Model model;
  puzzles::ModelSpace space;
  detail::MemoryBudget memory;
  detail::Context context{memory};
};

/// The benchmark's argument is then a number of threads, from 1 to all the cores.
inline void by_threads(benchmark::internal::Benchmark* suite) {
  suite->ArgName("threads")->RangeMultiplier(2)->Range(1, detail::usable_cores());
  suite->UseRealTime()->Unit(benchmark::kMillisecond);
}

inline void on_threads(const benchmark::State& timer, const std::function<void()>& work) {
  detail::with_threads(static_cast<unsigned>(timer.range(0)), work);
}

/// `total` is of all the iterations, and is shown for each second.
inline void count_rate(benchmark::State& timer, const std::string& name, double total) {
  timer.counters[name] = benchmark::Counter(total, benchmark::Counter::kIsRate);
}

}  // namespace strata::bench
