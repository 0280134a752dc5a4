// Finishes a state within the subgroup.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/answers.hpp"
#include "puzzles/short/two_phase/exact_phase.hpp"

namespace strata::puzzles {

/// Plain IDA*, since most attempts end within a few nodes.
class SecondPhaseSearch {
 public:
  /// Keeps references to both.
  SecondPhaseSearch(const ExactPhase& phase, const detail::Context& context)
      : phase_(phase), context_(context) {}

  /// The first shortest path, in the subgroup's own numbering of moves, if it has at most `most`
  /// moves and is found before `nodes()` passes `last_node`.
  std::optional<detail::Path> solve(const Place* places, std::uint32_t most, double last_node);
  /// In all its searches so far.
  double nodes() const { return static_cast<double>(nodes_); }

 private:
  bool descend(const PhaseValues& values, MovePruning::History history, std::uint32_t left);

  const ExactPhase& phase_;
  const detail::Context& context_;
  /// Backwards.
  detail::Path path_;
  std::uint64_t nodes_ = 0;
  double last_node_ = 0;
};

}  // namespace strata::puzzles
