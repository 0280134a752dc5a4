// A stream of items through stages that overlap.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace strata::detail {

struct PipelineStage {
  /// The stage takes one item at a time, in the order of the stream.
  bool is_in_order = false;
  std::function<void(std::size_t slot)> run;
};

/// Each item in flight has one of so many slots to itself. `take(slot)` puts the next item there,
/// or returns false at the end of the stream. The last stage must run in order.
void run_pipeline(std::size_t slots, const std::function<bool(std::size_t slot)>& take,
                  std::span<const PipelineStage> stages);

}  // namespace strata::detail
