#include "engine/core/pipeline.hpp"

#include <array>

#include <tbb/parallel_pipeline.h>

#include "engine/core/invariant.hpp"
#include "engine/core/work_span.hpp"

namespace strata::detail {

void run_pipeline(std::size_t slots, const std::function<bool(std::size_t slot)>& take,
                  std::span<const PipelineStage> stages) {
  invariant(stages.back().is_in_order, "items leave a pipeline in order");
  constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
  // There is a chain for each slot's item, then one for each stage, and one for taking.
  const std::size_t taking = slots + stages.size();
  Fork fork({}, taking + 1);

  std::size_t taken = 0;
  auto filters = tbb::make_filter<void, std::size_t>(kInOrder, [&](tbb::flow_control& control) {
    // Items leave in order, so the one that is this far back has left.
    const std::size_t slot = taken++ % slots;
    // More threads would have more slots, so the span does not wait for the slot's last item.
    fork.restart_chain(slot);
    const std::array chains{slot, taking};
    const ForkedTask task(fork, chains, true);
    if (!take(slot)) control.stop();
    return slot;
  });
  const auto run = [&](std::size_t stage, std::size_t slot) {
    const bool is_in_order = stages[stage].is_in_order;
    const std::array chains{slot, slots + stage};
    const ForkedTask task(fork, std::span(chains).first(is_in_order ? 2 : 1), is_in_order);
    stages[stage].run(slot);
    return slot;
  };
  const std::size_t last = stages.size() - 1;
  for (std::size_t stage = 0; stage < last; ++stage) {
    filters = filters & tbb::make_filter<std::size_t, std::size_t>(
                            stages[stage].is_in_order ? kInOrder : tbb::filter_mode::parallel,
                            [&run, stage](std::size_t slot) { return run(stage, slot); });
  }
  tbb::parallel_pipeline(slots,
                         filters & tbb::make_filter<std::size_t, void>(
                                       kInOrder, [&](std::size_t slot) { run(last, slot); }));
}

}  // namespace strata::detail
