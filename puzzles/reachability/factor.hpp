// Permutations with twists, and the groups that they generate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace strata::puzzles {

/// Where a slot's piece comes from, and how far it turns on the way.
struct Origin {
  std::uint16_t slot = 0;
  std::uint16_t twist = 0;
  friend bool operator==(const Origin&, const Origin&) = default;
};

/// An element of a group: one origin for each slot.
using Rearrangement = std::vector<Origin>;

/// A run of slots, any of which the group can take to any other.
struct SlotOrbit {
  std::size_t first = 0;
  std::size_t size = 0;
  unsigned twists = 1;
  /// Two pieces here look alike, so swapping them changes no state.
  bool has_identical_pieces = false;
  /// A piece here looks the same however it is turned.
  bool has_ignored_twist = false;

  std::size_t end() const { return first + size; }
};

/// A part of a puzzle that moves independently of the rest, with its slots numbered from 0.
struct Factor {
  std::vector<SlotOrbit> orbits;
  std::vector<Rearrangement> generators;

  std::size_t slots() const { return orbits.back().end(); }
};

inline Rearrangement identity_rearrangement(std::size_t slots) {
  Rearrangement identity(slots);
  for (std::size_t slot = 0; slot < slots; ++slot) {
    identity[slot].slot = static_cast<std::uint16_t>(slot);
  }
  return identity;
}

/// Replaces `second` with `first` followed by `second`. The two must not overlap.
inline void prepend(std::span<const SlotOrbit> orbits, std::span<const Origin> first,
                    std::span<Origin> second) {
  for (const SlotOrbit& orbit : orbits) {
    const unsigned twists = orbit.twists;
    for (Origin& origin : second.subspan(orbit.first, orbit.size)) {
      const Origin earlier = first[origin.slot];
      const unsigned twist = earlier.twist + origin.twist;
      origin = {earlier.slot, static_cast<std::uint16_t>(twist >= twists ? twist - twists : twist)};
    }
  }
}

inline Rearrangement inverted(std::span<const SlotOrbit> orbits, const Rearrangement& element) {
  Rearrangement back(element.size());
  for (const SlotOrbit& orbit : orbits) {
    for (std::size_t slot = orbit.first; slot < orbit.end(); ++slot) {
      const Origin origin = element[slot];
      back[origin.slot] = {
          static_cast<std::uint16_t>(slot),
          static_cast<std::uint16_t>(origin.twist == 0 ? 0 : orbit.twists - origin.twist)};
    }
  }
  return back;
}

}  // namespace strata::puzzles
