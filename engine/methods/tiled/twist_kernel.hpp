// The inner loop for tiles whose index is a row of digits, to which a move adds with no carries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "strata/detail/space.hpp"

namespace strata::detail {

/// Adds to one digit of every bit's number. Where that wraps round, the bit comes from below.
struct DigitTurn {
  Word from_above = 0;
  Word from_below = 0;
  int down = 0;
  int up = 0;
};

/// What a move does within a tile.
struct TwistMove {
  /// `from` has the word that each word takes.
  TwistMove(std::vector<std::uint8_t> from, std::vector<DigitTurn> digit_turns);

  std::vector<std::uint8_t> words;
  /// Set if each word takes the one whose number differs in these bits, which needs no gather.
  std::optional<std::size_t> word_flip;
  std::vector<DigitTurn> turns;
};

struct TwistRun {
  std::span<const TwistMove> moves;
  /// A tile for each move, or null to leave the move out.
  const Word* const* sources;
  /// Likewise, the tiles that will be wanted next, to prefetch.
  const Word* const* ahead;
  std::size_t words;
  const Word* own;
  Word* out;
};

/// Stores `own` and all the moved sources in `out`. Returns how many bits that sets.
using TwistKernel = std::uint32_t (*)(const TwistRun& run);

TwistKernel twist_kernel();

}  // namespace strata::detail
