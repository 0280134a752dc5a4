// Which move sequences a depth-first search need not try.
//
// A sequence is redundant if a shorter one, or an earlier one of the same length, has the same
// effect. The first shortest path contains none. They are found by a short breadth-first search of
// the moves themselves, and recognised by an Aho-Corasick automaton.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/memory.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

class MovePruning {
 public:
  /// All that matters of the moves made so far.
  using History = std::uint32_t;
  static constexpr History kNoMoves = 0;

  /// Enough to find the moves that commute, within the process's own share of the memory.
  static constexpr std::size_t kFewSequences = 1000;

  struct Option {
    std::uint32_t move;
    History next;
  };

  /// Has no histories.
  MovePruning() = default;
  /// Looks at about this many sequences, at some 300 ns each. Beyond a thousand or two, more
  /// repay only in a long search.
  MovePruning(const Model& model, std::size_t sequences);
  /// The same, with any more than `kFewSequences` charged to the budget. Throws OutOfMemory.
  static MovePruning charged(const Model& model, std::size_t sequences,
                             detail::MemoryBudget& memory);
  /// The bytes that it needs while it is made.
  static double bytes_for(const Model& model, std::size_t sequences);

  std::size_t histories() const { return starts_.size() - 1; }

  /// The moves worth trying next, in order. If the model has one hole and only slides, then after
  /// the first move they are just those that start from where the hole is.
  std::span<const Option> options(History history) const {
    return {&options_[starts_[history]], &options_[starts_[history + 1]]};
  }

 private:
  std::vector<std::uint32_t> starts_{0};
  /// Each history's options in turn, and one to spare.
  std::vector<Option> options_;
};

/// How many sequences it leaves of each length, from 0.
std::vector<double> count_sequences(const MovePruning& pruning, std::size_t longest);

/// About how many times more sequences there are of each length than of the last. Always above 1.
double branching_of(const MovePruning& pruning);

}  // namespace strata::puzzles
