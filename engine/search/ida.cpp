#include "engine/search/ida.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <mutex>

namespace strata::detail {
namespace {

using End = Iteration::End;

/// A stack of node lists. Each holds the children of one batch of the list above it.
class DepthFirst {
 public:
  DepthFirst(const Heuristic& heuristic, std::size_t parents, MemoryBudget& memory)
      : heuristic_(heuristic), parents_(parents), lease_(memory, 0) {}

  void start_at(const std::byte* node) {
    depth_ = 0;
    Level& top = level(0);
    top.nodes.reserve(1);
    top.nodes.set_size(1);
    std::memcpy(top.nodes.node(0), node, heuristic_.node_bytes());
    top.next = 0;
  }

  /// `go_on(nodes)` is told of the work from time to time, and at the end.
  template <class GoOn>
  End search(std::uint32_t limit, GoOn go_on) {
    constexpr std::size_t kNodesPerCheck = 4096;
    std::size_t nodes = 0;
    while (depth_ < limit || deepest().size() == 0) {
      if (const std::size_t waiting = deepest().size() - levels_[depth_].next; waiting > 0) {
        nodes += descend(std::min(parents_, waiting), limit);
      } else if (depth_ > 0) {
        --depth_;
      } else {
        break;
      }
      if (nodes >= kNodesPerCheck && !go_on(std::exchange(nodes, 0))) return End::cut_short;
    }
    go_on(nodes);
    return depth_ == limit ? End::found : End::exhausted;
  }

  /// Expands whole levels until one has this many nodes, or none, or is one move from the limit.
  /// Returns how many nodes it expanded.
  std::size_t spread(std::size_t width, std::uint32_t limit) {
    std::size_t nodes = 0;
    while (depth_ + 1 < limit && deepest().size() > 0 && deepest().size() < width) {
      nodes += descend(deepest().size(), limit);
    }
    return nodes;
  }

  std::uint32_t depth() const { return depth_; }
  NodeList& deepest() { return levels_[depth_].nodes; }

  /// Appends the moves that lead to this node of the deepest list.
  void append_path(std::size_t node, std::vector<MoveId>& path) {
    const std::size_t before = path.size();
    path.resize(before + depth_);
    for (std::uint32_t depth = depth_; depth > 0; --depth) {
      const Branch branch = levels_[depth].nodes.branches()[node];
      path[before + depth - 1] = branch.move;
      node = levels_[depth - 1].first + branch.parent;
    }
  }

 private:
  struct Level {
    NodeList nodes;
    /// Where the batch that was last expanded begins and ends.
    std::size_t first = 0;
    std::size_t next = 0;
  };

  Level& level(std::uint32_t depth) {
    if (depth == levels_.size()) levels_.push_back({NodeList(heuristic_.node_bytes())});
    return levels_[depth];
  }

  std::size_t descend(std::size_t count, std::uint32_t limit) {
    Level& below = level(++depth_);
    Level& above = levels_[depth_ - 1];
    above.first = std::exchange(above.next, above.next + count);
    const std::size_t held = below.nodes.bytes_held();
    heuristic_.expand(above.nodes.node(above.first), count, limit - depth_, below.nodes);
    if (below.nodes.bytes_held() != held) charge(below.nodes.bytes_held() - held);
    below.next = 0;
    return count;
  }

  void charge(std::size_t more) {
    // The budget leaves this much to each thread, so that a table may take all the rest.
    constexpr std::size_t kUnchargedBytes = 128 << 10;
    bytes_held_ += more;
    // Twice, for the smaller lists that the allocator still holds.
    if (bytes_held_ > kUnchargedBytes) lease_.resize(2 * (bytes_held_ - kUnchargedBytes));
  }

  const Heuristic& heuristic_;
  /// How many nodes are expanded together.
  std::size_t parents_;
  Lease lease_;
  std::size_t bytes_held_ = 0;
  std::vector<Level> levels_;
  std::uint32_t depth_ = 0;
};

std::size_t count_subtrees(const SearchBounds& bounds, double degree, double threads) {
  constexpr double kNodesPerSubtree = 8192;
  constexpr double kMostSubtreesPerThread = 512;
  constexpr double kMostSmallSubtreesPerThread = 8;
  const double nodes = bounds.expected_nodes;
  // One thread lists their roots, and may overshoot by the degree. The square root balances that
  // against the size of a subtree.
  const double small = bounds.has_idle_threads ? std::min(2 + std::sqrt(nodes / degree),
                                                          threads * kMostSmallSubtreesPerThread)
                                               : 0;
  return static_cast<std::size_t>(
      std::clamp(nodes / kNodesPerSubtree, small, threads * kMostSubtreesPerThread));
}

class BoundedSearch {
 public:
  BoundedSearch(const Heuristic& heuristic, std::size_t parents, const SearchBounds& bounds,
                const Context& context)
      : heuristic_(heuristic),
        parents_(parents),
        bounds_(bounds),
        context_(context),
        top_(heuristic, parents_, context.memory) {}
  /// A search that runs out of time has expanded nodes too.
  ~BoundedSearch() { context_.count_nodes(nodes_); }

  Iteration run(const NodeList& start, double degree) {
    const std::size_t threads = threads_to_split_for();
    const std::size_t subtrees = count_subtrees(bounds_, degree, static_cast<double>(threads));
    top_.start_at(start.node(0));
    if (threads == 1 || subtrees < 2 || !has_room_for_stacks(degree)) {
      search_subtrees();
    } else {
      nodes_ = top_.spread(subtrees, bounds_.limit);
      const std::size_t tasks = std::min(threads, top_.deepest().size());
      for_each_chunk(context_, {"deepen", tasks},
                     [&](std::size_t /*begin*/, std::size_t /*end*/) { search_subtrees(); });
    }
    result_.nodes = static_cast<double>(nodes_);
    return std::move(result_);
  }

 private:
  /// A thread's allocator keeps what its stack took, after the lease on that has ended.
  bool has_room_for_stacks(double degree) const {
    constexpr double kThreadsOwnBytes = 512 << 10;
    constexpr double kBudgetShare = 1.0 / 16;
    const double stack = bounds_.limit * degree * static_cast<double>(heuristic_.node_bytes());
    return (stack - kThreadsOwnBytes) * static_cast<double>(running_at_once(SIZE_MAX)) <=
           kBudgetShare * static_cast<double>(context_.memory.limit());
  }

  void search_subtrees() {
    DepthFirst search(heuristic_, parents_, context_.memory);
    Fork fork;
    for (std::size_t subtree = next_++; subtree < std::min(top_.deepest().size(), last_.load());
         subtree = next_++) {
      const ForkedTask task(fork, {}, top_.deepest().size() == 1);
      search.start_at(top_.deepest().node(subtree));
      const auto go_on = [&](std::size_t nodes) {
        context_.throw_if_stopped();
        if (nodes > 0 && bounds_.on_work) bounds_.on_work();
        return static_cast<double>(nodes_ += nodes) <= bounds_.most_nodes && subtree < last_;
      };
      const End end =
          go_on(0) ? search.search(bounds_.limit - top_.depth(), go_on) : End::cut_short;
      if (end != End::exhausted) conclude(subtree, end, search);
    }
  }

  /// The earliest subtree that was not exhausted decides how the search ends.
  void conclude(std::size_t subtree, End end, DepthFirst& search) {
    const std::lock_guard lock(mutex_);
    if (subtree > last_) return;
    last_ = subtree;
    result_ = {end};
    if (end != End::found) return;
    top_.append_path(subtree, result_.path);
    search.append_path(0, result_.path);
  }

  const Heuristic& heuristic_;
  std::size_t parents_;
  const SearchBounds& bounds_;
  const Context& context_;
  /// Its deepest nodes are the roots of the subtrees.
  DepthFirst top_;
  std::atomic<std::size_t> next_ = 0;
  /// No subtree after this one matters.
  std::atomic<std::size_t> last_ = SIZE_MAX;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::mutex mutex_;
  Iteration result_;
};

}  // namespace

Iteration search_within(const Heuristic& heuristic, double degree, const NodeList& start,
                        const SearchBounds& bounds, const Context& context) {
  constexpr double kMostBytesAtOnce = 256 << 10;
  const double affordable = kMostBytesAtOnce / degree / static_cast<double>(heuristic.node_bytes());
  const auto children = static_cast<double>(heuristic.children_at_once());
  const auto parents = static_cast<std::size_t>(
      std::clamp(affordable, 1.0, std::clamp(children / degree, 8.0, 128.0)));
  try {
    return BoundedSearch(heuristic, parents, bounds, context).run(start, degree);
  } catch (const OutOfMemory&) {
    // One thread that expands one node at a time holds the fewest.
    SearchBounds serial = bounds;
    serial.expected_nodes = 0;
    serial.has_idle_threads = false;
    return BoundedSearch(heuristic, 1, serial, context).run(start, degree);
  }
}

}  // namespace strata::detail
