// What a caller wants of one search. The planner, the search and its recorder all read this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "engine/methods/tiled/cluster/cluster.hpp"
#include "strata/options.hpp"

namespace strata::detail {

class LayerRecorder;

struct SearchRequest {
  Method method = Method::automatic;
  std::optional<std::uint32_t> max_depth;
  /// Plans as if there were a recorder, for a caller that has not made it yet.
  bool visits_layers = false;
  /// Held beside a dense search for each of its indices, as by a distance table.
  double extra_bits = 0;
  /// How many of the deepest states to keep.
  std::size_t antipodes = 0;
  LayerRecorder* recorder = nullptr;

  /// Holds checkpoints, and the planes if memory cannot. Empty for none.
  std::filesystem::path work_folder;
  /// By default, ten times what a checkpoint costs.
  std::optional<double> checkpoint_seconds;
  /// Tells this space from others, in a work folder and among ranks.
  std::uint64_t fingerprint = 0;
  /// The processes that share the search, if it is shared.
  Cluster* cluster = nullptr;

  Cluster& ranks() const { return cluster != nullptr ? *cluster : Cluster::alone(); }
  /// The states of each layer will be looked at, not only counted.
  bool needs_states() const { return visits_layers || recorder != nullptr || antipodes > 0; }
};

}  // namespace strata::detail
