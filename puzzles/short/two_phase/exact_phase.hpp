// One phase as its search sees it: three coordinates, and tables of distances for them.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/joint_once.hpp"
#include "puzzles/bounds/twisty/pattern_table.hpp"
#include "puzzles/short/two_phase/split.hpp"

namespace strata::puzzles {

/// A value of each of the phase's coordinates, and then 0 for the blank one. All are 0 at its end.
using PhaseValues = std::array<Coordinate::Value, 4>;

/// The table of some of a phase's coordinates.
struct PhaseTable {
  /// Throws OutOfMemory.
  PhaseTable(const PhasePlan& plan, const Pattern& pattern, const detail::Context& context);

  std::uint64_t index_of(const PhaseValues& values) const {
    return distances.index_of(values[axes[0]], values[axes[1]], values[axes[2]]);
  }
  std::uint32_t bound(const PhaseValues& values) const {
    return distances.distance(index_of(values));
  }

  PatternTable distances;
  /// Which of the values picks the tile, the row and the column.
  std::array<std::uint8_t, 3> axes{};
};

/// Threads may share one. It keeps a reference to the plan.
class ExactPhase {
 public:
  /// Builds the tables of the parts. Throws OutOfMemory.
  ExactPhase(const PhasePlan& plan, const detail::Context& context);

  /// Empty if the moves cannot take these pieces to the phase's end.
  std::optional<PhaseValues> values_of(const Place* places) const;
  PhaseValues after(const PhaseValues& values, std::size_t move) const {
    return {coordinates_[0]->after(values[0], move), coordinates_[1]->after(values[1], move),
            coordinates_[2]->after(values[2], move), 0};
  }
  const MovePruning& pruning() const { return plan_.pruning; }

  std::span<const PhaseTable> parts() const { return parts_; }
  /// The table of the whole pattern once it is built, and until then the parts.
  std::span<const PhaseTable> best_tables() const {
    return has_whole_ ? std::span(&*whole_, 1) : parts();
  }

  /// One case's search with the parts.
  struct Tenant {
    std::size_t cases_waiting = 0;
    double nanoseconds = 0;
  };
  /// Counts time that a search has spent with the parts. It builds the table of the whole, if there
  /// is room, once that search or the cases that wait are likely to repay it.
  void pay_rent(Tenant& tenant, double nanoseconds, const detail::Context& context) const;

 private:
  const PhasePlan& plan_;
  std::vector<PhaseTable> parts_;
  /// They belong to the parts.
  std::array<const Coordinate*, 3> coordinates_{};
  std::vector<PatternHash> hashes_;

  mutable std::atomic<double> rent_ = 0;
  mutable std::atomic<std::size_t> tenants_ = 0;
  detail::JointOnce building_;
  mutable std::optional<PhaseTable> whole_;
  mutable std::atomic<bool> has_whole_ = false;
};

}  // namespace strata::puzzles
