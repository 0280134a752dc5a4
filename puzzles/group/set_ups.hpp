// A word for every 3-cycle of an orbit: set-up moves, a known 3-cycle, and the set-up undone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/group/action.hpp"
#include "puzzles/group/three_cycles.hpp"

namespace strata::puzzles {

/// Holds the cheapest set-ups of the triples that are nearest to the known cycles: all of them,
/// unless the orbit is large. Keeps a reference to the action.
class SetUps {
 public:
  SetUps(const Action& action, const CycledOrbit& orbit, const detail::Context& context);

  /// The moves that `word_for` takes, or a guess if the triple is not held.
  float estimate(Triple triple) const;
  /// The points must be of three pieces in one cell.
  Letters word_for(Triple triple, const detail::Context& context) const;

 private:
  /// A triple, and the first letter of its set-up.
  struct Entry {
    std::uint64_t key = 0;
    float cost = 0;
    /// For a known cycle, `kKnown` and its number.
    Letter step = 0;
  };
  static constexpr Letter kKnown = Letter{1} << 31;

  /// Open addressing. It grows as it fills.
  class Table {
   public:
    explicit Table(detail::MemoryBudget& memory) : lease_(memory, 0) {}
    const Entry* find(std::uint64_t key) const;
    /// False if the key already has an entry that is as cheap.
    bool improve(const Entry& entry);
    std::size_t size() const { return size_; }

   private:
    std::size_t place_of(std::uint64_t key) const;

    std::vector<Entry> entries_ = std::vector<Entry>(64);
    std::size_t size_ = 0;
    detail::Lease lease_;
  };

  template <std::size_t kPoints, class Visit>
  void for_each_step(const std::array<Point, kPoints>& points, Visit visit) const;
  bool fill_table(const detail::Context& context);
  void fill_pair_costs(const detail::Context& context);
  float pair_costs_of(Triple triple) const;
  Triple moved(Triple triple, Letter letter) const;
  Letters way_into_table(Triple triple, const detail::Context& context) const;

  const Action& action_;
  std::vector<ThreeCycle> known_;
  /// The orbit's points are numbered from 0.
  std::vector<Point> numbers_;
  /// For each of them, the letters that move it. Letters that are alike on the orbit count once.
  std::vector<Letters> movers_;
  /// What a letter and its inverse cost together.
  std::vector<float> step_costs_;
  Table table_;
  float dearest_ = 0;
  /// If the table lacks some triples, what it costs to take two points into a known cycle.
  std::vector<float> pair_costs_;
  detail::Lease lease_;
};

}  // namespace strata::puzzles
