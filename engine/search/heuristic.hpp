// What IDA* asks of a puzzle: a search tree whose nodes know a lower bound on their distance.
//
// The tree starts at a case and ends at the space's root. Its moves are those that
// `Graph::neighbours` gives in the inward direction, with the same ids and in the same order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// How a node was reached: from which parent of the batch, and by which move.
struct Branch {
  std::uint32_t parent;
  MoveId move;
};

/// Nodes of one size, side by side from a cache line's boundary, each with its branch.
class NodeList {
 public:
  explicit NodeList(std::size_t node_bytes) : node_bytes_(node_bytes) {}

  /// Keeps what has been written, and leaves a cache line to spare after the last node.
  void reserve(std::size_t nodes) {
    if (nodes <= branches_.size()) return;
    branches_.resize(nodes);
    lines_.resize(divide_up(nodes * node_bytes_, sizeof(Line)) + 1);
  }
  void set_size(std::size_t nodes) { size_ = nodes; }

  std::size_t size() const { return size_; }
  std::size_t bytes_held() const {
    return lines_.capacity() * sizeof(Line) + branches_.capacity() * sizeof(Branch);
  }
  std::byte* node(std::size_t i) { return lines_.front().bytes + i * node_bytes_; }
  const std::byte* node(std::size_t i) const { return lines_.front().bytes + i * node_bytes_; }
  Branch* branches() { return branches_.data(); }

 private:
  struct alignas(64) Line {
    std::byte bytes[64];
  };

  std::size_t node_bytes_;
  std::size_t size_ = 0;
  std::vector<Line> lines_{1};
  std::vector<Branch> branches_;
};

/// Nodes are plain bytes that only the heuristic reads. Threads may share one.
class Heuristic {
 public:
  virtual ~Heuristic() = default;

  /// A multiple of the alignment that a node needs, which is at most 64.
  virtual std::size_t node_bytes() const = 0;

  /// Writes the node of a state that has the root's pieces, and returns its bound: 0 only for
  /// the root, and `kOutside` if it is proved to have no path.
  virtual std::uint32_t start(const Word* state, std::byte* node) const = 0;

  /// Replaces `children` with those of the parents' children that may be within `left` moves of
  /// the root, by parent and then in move order. With no moves left, they are the root.
  /// It may leave out a child whose path has a shorter or an earlier one of the same effect.
  /// A whole batch of parents is given, so that their cache misses can overlap.
  virtual void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
                      NodeList& children) const = 0;

  /// 2 if every path from a state has the parity of the bound that `start` gave it.
  virtual std::uint32_t limit_step() const { return 1; }

  /// About how many children a batch of parents should have. By default so few that they, with
  /// their look-ups in flight, fit in the first-level cache.
  virtual std::size_t children_at_once() const { return 512; }
};

/// What a heuristic would cost, known before it is built. Times are nanoseconds on one core.
struct HeuristicOffer {
  /// Throws OutOfMemory.
  std::function<std::unique_ptr<Heuristic>(const Context&)> build;
  double build_nanoseconds = 0;
  /// The most that it holds at once, while it is built.
  double bytes = 0;
  /// For each parent that it expands.
  double node_nanoseconds = 0;
  /// If larger tables may be no better, a score that tells. It may take milliseconds.
  std::function<int()> strength;
  /// How fast it makes a deep search, in proportion to the space's other offers. 0 if unknown.
  double speed = 0;
  /// The first offer may know of others, which have speeds and take milliseconds to list.
  std::function<std::vector<HeuristicOffer>(const Stop&)> list_more;
};

// The heuristic that fits any puzzle: its nodes are whole states, and the graph makes their moves.

/// Keeps a reference to the space.
class GraphHeuristic : public Heuristic {
 public:
  GraphHeuristic(const Space& space, Direction inward)
      : space_(space), width_(space.graph().width()), inward_(inward) {}

  std::size_t node_bytes() const final { return (2 * width_ + 1) * sizeof(Word); }
  std::uint32_t start(const Word* state, std::byte* node) const final;
  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              NodeList& children) const final;

 protected:
  static constexpr std::uint32_t kPruned = ~std::uint32_t{0};

  /// Each state's lower bound, or `kOutside`.
  virtual void bounds_of(std::span<const Word> states, std::span<std::uint32_t> bounds) const = 0;
  /// What is remembered of a path, 0 at its start, after one more move. `kPruned` if that move
  /// need not be tried.
  virtual std::uint32_t after(std::uint32_t history, MoveId /*move*/) const { return history; }

 private:
  const Space& space_;
  std::size_t width_;
  Direction inward_;
};

}  // namespace strata::detail
