// Picks the method for a search from its estimated time and memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "engine/core/context.hpp"
#include "engine/core/levels.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/methods/tiled/planes.hpp"
#include "strata/detail/space.hpp"
#include "strata/options.hpp"

namespace strata::detail {

class LayerRecorder;

/// What a caller wants of one search. The planner, the search and its recorder all read this.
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

struct Plan {
  Method method = Method::hashed;
  /// The estimated work, as time on one core.
  double nanoseconds = 0;
  /// What will be charged to the budget. For a hashed search of unknown size, the least.
  double memory_bytes = 0;
  double disk_bytes = 0;
  /// The indices of a dense search, or the states of a hashed one: 0 if there is not even a guess.
  double size = 0;
  bool size_is_known = true;
  /// For a tiled search, a guess at how many times it passes over each tile.
  double passes = 0;
  /// Empty for a hashed search.
  std::string layout;
  Update update = Update::keeping_the_old;
  bool on_disk = false;

  double planes() const { return update == Update::always_in_place ? 1 : 2; }
  /// In a work folder: the checkpoint and its successor; on disk, also the layer between them.
  std::size_t stored_planes() const { return on_disk ? 3 : 2; }
};

/// A recorder is shown every layer of a planned search, to make a distance table of them.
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

/// The time that a hashed search takes for each state that it expands.
double hashed_nanoseconds(const Graph& graph);

/// The quickest ranked or tiled search that the request allows, if one fits in `bytes`.
/// Throws std::invalid_argument if the request names a method that the puzzle does not have.
std::optional<Plan> plan_dense(const Space& space, const SearchRequest& request, double bytes);

/// For a puzzle that has tiles, whatever method the request names.
Plan plan_tiled(const Space& space, const SearchRequest& request);

/// The quickest search that fits in the budget or, if none does, the smallest. Throws likewise.
Plan plan_search(const Space& space, const SearchRequest& request, const Context& context);

// Adds to a plan where the planes go: in memory, on disk, or over several processes.

/// The search does not fit, but would if one process ran it with a work folder.
struct FitsOnDisk : OutOfMemory {
  FitsOnDisk(const std::string& message, double bytes) : OutOfMemory(message), disk_bytes(bytes) {}

  double disk_bytes;
};

/// The request is for a cluster, but one process would finish it soon, and sooner without tiles.
bool is_too_small_to_share(const Space& space, const SearchRequest& request,
                           const Context& context);

/// The plan's memory is each rank's. Throws std::invalid_argument if the request needs tiles that
/// it cannot have.
Plan place_search(const Space& space, const SearchRequest& request, const Context& context);

/// Throws OutOfMemory, saying what the search needs and what to try, if it does not fit.
void require_room(const Space& space, const SearchRequest& request, const Plan& plan,
                  const MemoryBudget& memory);

}  // namespace strata::detail
