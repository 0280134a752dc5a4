#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

/// One case of a list.
struct CaseEnds {
  const Word* start = nullptr;
  /// Null unless it is `A -> B`.
  const Word* end = nullptr;
  /// Null unless B has `?`.
  const Word* wildcards = nullptr;
};

/// States are packed by `KeyCodec(model)`. A state with the wrong pieces is unreachable.
struct Cases {
  /// For each case: its one state, or the A of `A -> B`.
  std::vector<Word> keys;
  /// Which cases are `A -> B`, in ascending order, and the B of each.
  std::vector<std::uint32_t> pairs;
  std::vector<Word> ends;
  /// The bits of `ends` that stand for a `?`, as far as the last B that has one. Under them lie the
  /// pieces of A that B does not name.
  std::vector<Word> wildcards;
  /// About how many moves the shortest scramble had, of the cases that were written as one.
  std::uint32_t shortest_scramble = UINT32_MAX;

  void note_scramble(std::uint32_t moves) {
    shortest_scramble = std::min(shortest_scramble, moves);
  }

  void open_next_end(std::span<const Word> bits) {
    wildcards.resize(ends.size());
    wildcards.insert(wildcards.end(), bits.begin(), bits.end());
  }

  void add(std::size_t width, const CaseEnds& one) {
    if (one.end != nullptr) pairs.push_back(static_cast<std::uint32_t>(keys.size() / width));
    keys.insert(keys.end(), one.start, one.start + width);
    if (one.wildcards != nullptr) open_next_end({one.wildcards, width});
    if (one.end != nullptr) ends.insert(ends.end(), one.end, one.end + width);
  }

  /// Calls `visit(place, ends)` for each case.
  template <class Visit>
  void for_each(std::size_t width, Visit visit) const {
    for (std::size_t place = 0, pair = 0; place * width < keys.size(); ++place) {
      CaseEnds one{&keys[place * width]};
      if (pair < pairs.size() && pairs[pair] == place) one = pair_at(width, pair++);
      visit(static_cast<std::uint32_t>(place), one);
    }
  }

  CaseEnds pair_at(std::size_t width, std::size_t pair) const {
    const std::size_t at = pair * width;
    const bool is_open =
        at < wildcards.size() &&
        std::ranges::any_of(std::span(wildcards).subspan(at, width), std::identity());
    return {&keys[pairs[pair] * width], &ends[at], is_open ? &wildcards[at] : nullptr};
  }
};

}  // namespace strata::puzzles
