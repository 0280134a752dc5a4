// The name of a twisty table in the cache: a hash of all that decides its bits.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/hash.hpp"
#include "puzzles/bounds/twisty/colouring.hpp"

namespace strata::puzzles {

class TableKey {
 public:
  /// `variant` is a number that the layout leaves open.
  TableKey(std::string_view layout, std::uint64_t variant, const StickerPuzzle& puzzle)
      : parts_{detail::checksum(std::span(layout)), variant, puzzle.moves.size()} {
    for (const std::vector<Sticker>& move : puzzle.moves) add(move);
  }

  void add(const auto& list) {
    parts_.push_back(detail::checksum(std::span(std::data(list), std::size(list))));
  }
  std::uint64_t value() const { return detail::checksum(std::span(parts_)); }

 private:
  std::vector<std::uint64_t> parts_;
};

}  // namespace strata::puzzles
