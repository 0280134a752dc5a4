// One search from start to end: it is planned, placed, resumed, recorded and checkpointed here.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/methods/plan.hpp"
#include "engine/methods/tiled/disk/checkpoints.hpp"

namespace strata::detail {

/// Every rank of a cluster makes the same calls. It keeps references to its arguments.
class PlannedSearch {
 public:
  /// Picks states of the newest layer, which go into checkpoints with the layers' sizes.
  using Picker =
      std::function<std::vector<Word>(LayerSearch& search, std::span<const std::uint64_t> layers)>;

  /// Throws OutOfMemory, or std::invalid_argument, if the request cannot be met.
  PlannedSearch(const Space& space, const SearchRequest& request, const Context& context);

  Census run(const Picker& pick = {});
  /// What was picked from the last layer, by this run or by the one that it resumed.
  const std::vector<Word>& picked() const { return progress_.least_states; }
  /// After `run`, searches once more, unobserved, and stops at the last layer.
  LayerSearch& repeat();
  /// Rank 0 calls `deliver` to write the results. The checkpoint of a complete search is removed
  /// only after that has succeeded, and is brought up to date if it fails.
  void finish(const std::function<void()>& deliver = {});

 private:
  void begin_recording();
  void start(const Context& context);
  std::unique_ptr<TiledSearch> start_tiled(const Context& context);
  void after_layer(std::span<const std::uint64_t> layers, const Picker& pick);
  void save_checkpoint();
  /// Frees the search's memory, and leaves a checkpoint of all that it found.
  void stop();
  bool awaits_delivery() const { return store_ && census_.complete; }

  const Space& space_;
  const SearchRequest& request_;
  const Context& context_;
  Cluster& cluster_;
  const Plan plan_;
  std::shared_ptr<const Tiling> tiling_;
  std::shared_ptr<const Ranking> ranking_;
  std::shared_ptr<const Indexing> indexing_;
  std::optional<Store> store_;
  std::unique_ptr<LayerSearch> search_;
  std::optional<Checkpoints> checkpoints_;
  Progress progress_;
  Census census_;
};

/// For a caller that wants only the census, and what its recorder is shown.
Census run_search(const Space& space, const SearchRequest& request, const Context& context);

}  // namespace strata::detail
