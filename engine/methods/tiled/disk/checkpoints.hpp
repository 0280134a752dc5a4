// Decides when a search is saved, and saves it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/methods/tiled/disk/store.hpp"
#include "engine/methods/tiled/tiled_search.hpp"

namespace strata::detail {

/// By default a checkpoint is due once ten times its cost has passed since the last one.
class CheckpointInterval {
 public:
  explicit CheckpointInterval(std::optional<double> every_seconds) : every_(every_seconds) {}

  bool is_due(double seconds_passed, std::uint64_t unsaved_bytes) const;
  /// Learns from what a checkpoint took.
  void observe(double seconds, std::uint64_t bytes);

 private:
  std::optional<double> every_;
  // A slow disk's, until this one has been measured.
  double fixed_seconds_ = 0.01;
  double seconds_per_byte_ = 1 / 200e6;
};

class Checkpoints {
 public:
  /// Brings a new search to where the store's checkpoint stopped, if there is one.
  Checkpoints(Store& store, TiledSearch& search, std::optional<double> every_seconds,
              Cluster& cluster, Context context);

  /// Call it at the end of every layer. Returns whether to save now, the same on every rank.
  bool note_layer();
  bool is_behind() const { return is_behind_; }
  /// `prepare` saves whatever else must be on the disk first, and counts towards the cost.
  void save(const Progress& progress, const std::function<void()>& prepare);

 private:
  template <class Move>
  void for_each_own_section(std::string_view name, Move move);
  void note_growth();
  std::uint64_t unsaved_bytes() const;

  Store& store_;
  TileStatus& status_;
  Planes* planes_;
  Cluster& cluster_;
  Context context_;
  CheckpointInterval interval_;
  Stopwatch since_saved_;
  /// For each section, whether it has changed since the last checkpoint.
  std::vector<bool> unsaved_;
  bool is_behind_ = false;
};

}  // namespace strata::detail
