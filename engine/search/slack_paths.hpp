// Lists and counts the paths through a corridor, the longer ones too.
//
// A path is left out if it meets a goal before its end, or if up to three moves in a row join two
// states that fewer moves would. So what may follow depends only on a path's last three states, its
// *trail*, and paths are counted by their trails without being listed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"
#include "engine/search/path_tally.hpp"
#include "engine/search/state_list.hpp"

namespace strata::detail {

/// Keeps a reference to the graph. Everything throws OutOfMemory.
class SlackPaths {
 public:
  /// Gives each state its distance to the goal, or `kOutside` if it is outside the corridor.
  using Distances = std::function<void(std::span<const Word> states, std::span<std::uint32_t> out)>;

  SlackPaths(const Graph& graph, const Word* start, Distances distances, Context context);

  /// Appends those of just this length, in move order, until `paths` holds `most`.
  void list(std::uint32_t length, std::size_t most, std::vector<Path>& paths);
  /// Shows the tally those of at most this length.
  void count(std::uint32_t longest, PathTally& tally);

 private:
  static constexpr std::uint32_t kNone = StateList::kAbsent;

  /// The numbers of a path's last three states, of which a short one has fewer.
  struct Trail {
    Trail after(std::uint32_t next) const { return {before, here, next}; }
    std::array<Word, 2> key(std::uint32_t left) const {
      return {Word{earlier} << 32 | before, Word{left} << 32 | here};
    }
    static Trail of(const Word* key);

    std::uint32_t earlier = kNone;
    std::uint32_t before = kNone;
    std::uint32_t here = 0;
  };
  struct Edge {
    MoveId move;
    std::uint32_t to;
  };
  struct Node {
    std::uint32_t distance = 0;
    /// Its edges that stay in the corridor, once they have been made.
    std::uint32_t first_edge = kNone;
    std::uint32_t end_edge = 0;
    /// The latest call of `append_steps` that found a shortcut to it.
    std::uint64_t barred_in = 0;
  };

  std::span<const Edge> edges_of(std::uint32_t state);
  void bar_within(std::uint32_t state, std::uint32_t moves);
  /// Appends the steps that may follow the trail, and leave the goal within `left` moves.
  void append_steps(Trail trail, std::uint32_t left, std::vector<Edge>& steps);

  const Graph& graph_;
  Distances distances_;
  Context context_;
  StateList states_;
  /// By the number of a state.
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  Lease lease_;
  /// The trails from which no path ends in just so many moves.
  StateList dead_ends_;
  std::uint64_t calls_ = 0;
  Neighbours neighbours_;
  std::vector<std::uint32_t> found_distances_;
};

}  // namespace strata::detail
