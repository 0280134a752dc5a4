#pragma once

#include <cstdint>
#include <memory>

#include "engine/core/levels.hpp"
#include "engine/methods/plan.hpp"

namespace strata::detail {

/// Is shown every layer of a search, to make a distance table of them.
class LayerRecorder {
 public:
  virtual ~LayerRecorder() = default;

  /// `indexing` is null for a hashed search, and otherwise outlives the search if it is kept.
  /// A resumed search will not show its first `layers_done` again: returns whether the recorder
  /// still has those from the earlier run.
  virtual bool begin(const Plan& /*plan*/, const std::shared_ptr<const Indexing>& /*indexing*/,
                     std::uint32_t /*layers_done*/) {
    return false;
  }
  /// `search` is a DenseSearch unless it is hashed. After a resume a layer may come twice.
  virtual void record(LayerSearch& search, std::uint32_t depth) = 0;
  /// Makes what has been recorded outlast a crash. Called before each checkpoint.
  virtual void sync() {}
  virtual void finish(const Census& /*census*/) {}
};

}  // namespace strata::detail
