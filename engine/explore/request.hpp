#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "engine/explore/recorder.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"

namespace strata::detail {

struct ExploreRequest {
  Method method = Method::automatic;
  std::optional<std::uint32_t> max_depth;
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
};

}  // namespace strata::detail
