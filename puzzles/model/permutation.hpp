// The algebra of permutations with twists. It works on a Move, and on the bare list of origins that
// group computations use. `runs` are the stretches of slots that count twists alike, such as a
// model's sets: anything with `first_slot`, `slots` and `twists`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Where a slot's piece comes from, and how far it turns on the way.
struct Origin {
  Slot slot = 0;
  std::uint16_t twist = 0;
  friend bool operator==(const Origin&, const Origin&) = default;
};

inline Origin origin_of(std::span<const Origin> origins, std::size_t slot) { return origins[slot]; }

inline Origin origin_of(const Move& move, std::size_t slot) {
  return {move.takes[slot], move.twists[slot]};
}

inline void set_origin(std::span<Origin> origins, std::size_t slot, Slot from, unsigned twist) {
  origins[slot] = {from, static_cast<std::uint16_t>(twist)};
}

inline void set_origin(Move& move, std::size_t slot, Slot from, unsigned twist) {
  move.takes[slot] = from;
  move.twists[slot] = static_cast<std::uint8_t>(twist);
}

/// Replaces `second` with `first` followed by `second`. The two must not overlap.
template <class Runs, class First, class Second>
void prepend_permutation(const Runs& runs, const First& first, Second& second) {
  for (const auto& run : runs) {
    const unsigned twists = run.twists;
    for (std::size_t slot = run.first_slot, end = slot + run.slots; slot < end; ++slot) {
      const Origin later = origin_of(second, slot);
      const Origin earlier = origin_of(first, later.slot);
      const unsigned twist = earlier.twist + later.twist;
      set_origin(second, slot, earlier.slot, twist >= twists ? twist - twists : twist);
    }
  }
}

template <class Runs, class Permutation>
Permutation inverse_permutation(const Runs& runs, const Permutation& forth) {
  Permutation back = forth;
  for (const auto& run : runs) {
    for (std::size_t slot = run.first_slot, end = slot + run.slots; slot < end; ++slot) {
      const Origin origin = origin_of(forth, slot);
      set_origin(back, origin.slot, static_cast<Slot>(slot),
                 origin.twist == 0 ? 0 : run.twists - origin.twist);
    }
  }
  return back;
}

/// Calls `visit(slots, twist)` for each cycle within the run. Each slot takes its piece from the
/// next, and `twist` is how far a piece turns on its way round, not yet reduced.
template <class Run, class Permutation, class Visit>
void for_each_cycle(const Run& run, const Permutation& permutation, Visit visit) {
  std::vector<std::uint8_t> seen(run.slots);
  std::vector<Slot> cycle(run.slots);
  for (std::size_t start = run.first_slot; start < run.first_slot + run.slots; ++start) {
    std::size_t length = 0;
    unsigned twist = 0;
    for (auto slot = static_cast<Slot>(start); seen[slot - run.first_slot] == 0;) {
      seen[slot - run.first_slot] = 1;
      cycle[length++] = slot;
      twist += origin_of(permutation, slot).twist;
      slot = origin_of(permutation, slot).slot;
    }
    if (length > 0) visit(std::span<const Slot>(cycle).first(length), twist);
  }
}

/// Whether it takes an odd number of swaps on some slots of a run, which it keeps among themselves.
template <class Run, class Permutation, class Includes>
bool is_odd_on(const Run& run, const Permutation& permutation, Includes includes) {
  std::size_t swaps = 0;
  for_each_cycle(run, permutation, [&](std::span<const Slot> cycle, unsigned) {
    if (includes(cycle[0])) swaps += cycle.size() - 1;
  });
  return swaps % 2 != 0;
}

/// Classes of the numbers below `size`, each known by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t find(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::size_t> parents_;
};

/// The slots split into classes that no move connects. All is in ascending order.
inline std::vector<std::vector<Slot>> slot_orbits(std::size_t slots, std::span<const Move> moves) {
  DisjointSets connected(slots);
  for (const Move& move : moves) {
    for (std::size_t slot = 0; slot < slots; ++slot) {
      if (move.takes[slot] != slot) connected.join(slot, move.takes[slot]);
    }
  }
  std::vector<std::vector<Slot>> orbits(slots);
  for (std::size_t slot = 0; slot < slots; ++slot) {
    orbits[connected.find(slot)].push_back(static_cast<Slot>(slot));
  }
  std::erase_if(orbits, [](const auto& orbit) { return orbit.empty(); });
  return orbits;
}

inline std::vector<std::vector<Slot>> slot_orbits(const Model& model) {
  return slot_orbits(model.slots(), model.moves);
}

}  // namespace strata::puzzles
