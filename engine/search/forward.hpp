// A breadth-first search from one shallow case to a goal test, on one thread, in memory that the
// next one reuses.
//
// States are expanded in the order found, and their moves in order. So paths are met in move order,
// and the links back from the first goal are the first shortest path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/search/open_case.hpp"

namespace strata::detail {

class ForwardSearch {
 public:
  /// Empty if it takes more states than that. The case is no goal. Throws OutOfMemory.
  std::optional<CaseAnswer> run(const Space& space, const Question& question, OpenCase& open,
                                std::size_t most_states, const Context& context);
  /// How many states the last run found.
  std::size_t size() const { return size_; }

  /// The whole layers of the last run, as a ball that can go on from there on every thread.
  std::unique_ptr<BallMap> as_ball(const Graph& graph, const Context& context) const;

 private:
  /// How a state was found. Edges are numbered in the order in which they are made.
  struct Link {
    std::uint32_t edge;
    MoveId move;
    /// Once it is expanded, how many edges have been made.
    std::uint32_t edges_end;
  };

  Word* state(std::size_t number) const { return &states_[number * width_]; }
  void expand(const Graph& graph, std::uint32_t begin, std::uint32_t end, Neighbours& out);
  void make_room(std::size_t more, MemoryBudget& memory);
  std::uint32_t& slot_of(const Word* wanted, std::size_t width) const;
  template <std::size_t kWidth>
  void add_new(const Neighbours& found);
  void trace_back(std::uint32_t number, std::uint32_t expanded, std::vector<MoveId>& path) const;

  std::size_t width_ = 1;
  /// States are numbered from 1, up to `size_`.
  std::uint32_t size_ = 0;
  std::uint32_t edges_ = 0;
  /// The number of states within each depth that the search has begun to expand.
  std::vector<std::size_t> layer_ends_;
  Buffer<Word> states_;
  Buffer<Link> links_;
  /// A hash table of states' numbers, or 0, with linear probing. Only `slot_count_` are in use.
  Buffer<std::uint32_t> slots_;
  std::size_t slot_count_ = 0;
};

}  // namespace strata::detail
