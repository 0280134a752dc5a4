// The first shortest path of every state in a small space, written out in full. A large batch
// then costs a look-up and a copy for each case, where a walk costs several for each move.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/hashed/state_map.hpp"
#include "engine/solve/answers.hpp"

namespace strata::detail {

class PathTable {
 public:
  /// Beyond this the table no longer stays in the cache, and takes too long for one thread.
  static constexpr std::uint64_t kMostStates = 400'000;

  /// The extent holds every state within the question's limit. Throws OutOfMemory.
  PathTable(const Space& space, const Question& question, const Extent& extent,
            MemoryBudget& memory);

  void read(std::span<const Word> cases, Answers& answers) const;

 private:
  void write_paths(const Space& space, std::size_t states, MemoryBudget& memory);
  void add_path(std::uint32_t known, MoveId move, Direction outward);

  Question question_;
  std::size_t width_;
  Lease lease_;
  /// Where each state's entry is.
  StateMap places_;
  /// An entry is the length of a path and then its moves.
  std::vector<MoveId> entries_;
};

}  // namespace strata::detail
