// The ball: every state within some moves of the root, in a hash table that grows a layer at a
// time.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "engine/plan/batch.hpp"
#include "engine/plan/strategy.hpp"

namespace strata::detail {

/// What a batch's hashed searches take for each state that they expand, in nanoseconds.
double expansion_cost(const Graph& graph);

class BallStrategy final : public Strategy {
 public:
  Quote quote(const Batch& batch, double rent) override;
  void run(Batch& batch, double budget) override;

  /// Null before the first step, and once another search has taken its room.
  BallMap* map() const { return map_.get(); }
  bool can_grow() const { return map_ && !is_stuck_ && fits(next_size()); }
  double next_size() const;
  std::uint64_t most_bytes() const { return static_cast<std::uint64_t>(most_bytes_); }
  /// The last quote's `finish`.
  double cost_to_finish() const { return cost_to_finish_; }
  /// The bytes that a table could have in its place.
  double room(const MemoryBudget& memory) const;

  /// It has grown since the open cases were looked up in it.
  bool needs_sifting(const Batch& batch) const {
    return map_ && batch.sifted_at != map_->ball().radius();
  }
  /// It has cost as much as those look-ups would.
  bool sifting_repays(const Batch& batch) const;

  /// Null unless it decides every case.
  std::unique_ptr<DepthMap> take_if_final(const Batch& batch);
  /// Returns whether there was one to free.
  bool release() { return std::exchange(map_, nullptr) != nullptr; }

 private:
  bool fits(double states) const { return Ball::bytes_for(width_, states) <= most_bytes_; }
  double final_size(const Batch& batch) const;
  bool is_worth_growing_for_later(const Batch& batch) const;
  void start(Batch& batch);

  std::unique_ptr<BallMap> map_;
  std::size_t width_ = 1;
  double most_bytes_ = 0;
  /// Its next layer has run out of memory, or its seeds are only a test.
  bool is_stuck_ = false;
  double spent_ = 0;
  double cost_to_finish_ = kEndless;
};

}  // namespace strata::detail
