// The hashed method: all the states within some radius of the seeds, each with its depth.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/levels.hpp"
#include "engine/core/shared_counter.hpp"
#include "engine/methods/hashed/state_map.hpp"

namespace strata::detail {

class Ball final : public LayerSearch {
 public:
  static constexpr std::uint32_t kOutside = StateMap::kAbsent;

  /// A ball that is told its `final_size` takes `bytes_for_whole` at once, and need not regrow.
  Ball(const Graph& graph, std::span<const Word> seeds, Direction outward, Context context,
       std::optional<double> final_size = std::nullopt);
  Ball(const Graph& graph, const Word* centre, Direction outward, Context context,
       std::optional<double> final_size = std::nullopt)
      : Ball(graph, {centre, graph.width()}, outward, std::move(context), final_size) {}

  static double bytes_for(std::size_t width, double states);
  static double bytes_for_whole(const Graph& graph, double final_size);

  Method method() const override { return Method::hashed; }
  std::uint64_t seed_count() const override { return layer_size(0); }
  /// After it throws, the ball still answers for its old radius.
  LayerReport advance() override;
  /// Takes on the layers that another search from the same seeds has found. `ends` has the number
  /// of states within each depth.
  void adopt(std::span<const Word> states, std::span<const std::size_t> ends);
  void visit_states(const StatesVisitor& visit) override;

  std::uint32_t radius() const { return static_cast<std::uint32_t>(layer_starts_.size() - 2); }
  /// The last `advance` found nothing.
  bool complete() const { return complete_; }
  std::size_t size() const { return layer_starts_.back(); }
  std::size_t size_within(std::uint32_t depth) const { return layer_starts_[depth + 1]; }
  std::size_t layer_size(std::uint32_t depth) const {
    return layer_starts_[depth + 1] - layer_starts_[depth];
  }
  /// All the states, layer after layer.
  std::span<const Word> states() const { return states_.span().first(size() * width_); }
  /// The states of one depth, in no particular order.
  std::span<const Word> layer(std::uint32_t depth) const {
    return states_.span().subspan(layer_starts_[depth] * width_, layer_size(depth) * width_);
  }
  /// Supposes that the last rate of growth holds.
  double expected_next_layer() const;
  double expected_size(std::uint32_t final_radius) const;
  std::uint64_t bytes() const { return lease_.bytes(); }
  /// The ball will run out of memory rather than grow beyond so many bytes.
  void limit_to(std::uint64_t bytes) { most_bytes_ = bytes; }
  /// For a ball that outlives a deadline.
  void stop_on(Stop stop) { context_.stop = std::move(stop); }

  void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const;

 private:
  struct Run {
    std::size_t begin;
    std::size_t end;
  };

  std::size_t expand(Run run, std::atomic<std::int64_t>& room, std::atomic<std::uint64_t>& edges);
  void reserve(std::size_t least, std::size_t wanted);

  const Graph& graph_;
  std::size_t width_;
  Direction outward_;
  Context context_;
  Lease lease_;
  std::uint64_t most_bytes_ = UINT64_MAX;
  std::size_t capacity_ = 0;
  StateMap depths_;
  /// Layer after layer, then as much of the next layer as has been found.
  Buffer<Word> states_;
  SharedCounter stored_;
  std::vector<std::size_t> layer_starts_{0};
  bool knows_final_size_;
  bool complete_ = false;
};

}  // namespace strata::detail
