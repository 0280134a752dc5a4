// One iteration of IDA*: a depth-first search for the first path of at most so many moves.
//
// It goes down a batch of nodes at a time, which keeps move order and lets a heuristic overlap its
// cache misses. A large search is cut into subtrees that are numbered in move order. Threads take
// them in turn, and a path cancels only the later ones, so the first path wins on any thread count.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/search/heuristic.hpp"

namespace strata::detail {

struct SearchBounds {
  /// At least 1.
  std::uint32_t limit = 1;
  /// A guess, which decides whether threads share the search.
  double expected_nodes = 0;
  /// It is cut short beyond this.
  double most_nodes = 0;
  /// Called by any thread every few thousand nodes. May be empty.
  std::function<void()> on_work;
  /// Even a small search is then worth sharing.
  bool has_idle_threads = false;
};

struct Iteration {
  enum class End : std::uint8_t { found, exhausted, cut_short };

  End end = End::exhausted;
  /// Those that were expanded. The same on every run if the search was exhausted.
  double nodes = 0;
  std::vector<MoveId> path;
};

/// `start` holds one node, and no path from it is shorter than the limit. Throws OutOfMemory.
Iteration search_within(const Heuristic& heuristic, double degree, const NodeList& start,
                        const SearchBounds& bounds, const Context& context);

}  // namespace strata::detail
