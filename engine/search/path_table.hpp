// The first shortest path of every state in a ball, written out in full, or the number of its
// shortest paths. A large batch then costs a look-up and a copy for each case, where a walk costs
// several look-ups for each move.
#pragma once

#include <cstdint>
#include <span>

#include "engine/methods/hashed/ball.hpp"
#include "engine/search/answers.hpp"

namespace strata::detail {

class PathTable {
 public:
  struct Contents {
    bool moves = false;
    bool counts = false;
  };

  /// The ball is round the space's seeds. Throws OutOfMemory, also if a count passes 64 bits.
  PathTable(const Space& space, const Ball& ball, Contents contents, const Context& context);

  /// Replaces the verdicts, and the moves if it has them. A case that it lacks gets `no_path`.
  void read_paths(std::span<const Word> cases, Verdict no_path, Answers& answers) const;
  /// Leaves alone the count of a case that it lacks.
  void read_counts(std::span<const Word> cases, std::span<Details> details) const;

 private:
  /// An entry is the distance, then the moves if there are any, and then two halves of a count.
  std::size_t entry_size(std::size_t depth) const {
    return count_offset(depth) + (contents_.counts ? 2 : 0);
  }
  std::size_t count_offset(std::size_t depth) const { return 1 + (contents_.moves ? depth : 0); }
  std::uint64_t count_at(std::uint32_t entry) const;
  std::size_t size_for(const Ball& ball) const;
  void write_entry(std::uint32_t entry, std::uint32_t depth, std::uint32_t layer_start,
                   const Neighbours& inward);

  Contents contents_;
  Direction outward_;
  std::size_t width_;
  Buffer<std::uint32_t> entries_;
  Lease lease_;
  /// Where each state's entry is.
  StateMap places_;
};

}  // namespace strata::detail
