// A twisty puzzle's state as the place of each piece: how it is read, inverted and tested.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "puzzles/bounds/twisty/coordinate.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

class PiecePlaces {
 public:
  /// Keeps a reference to the puzzle.
  PiecePlaces(std::shared_ptr<const Model> model, const StickerPuzzle& puzzle);

  /// Identical pieces are taken in the order of their slots. False if a piece is out of its orbit.
  bool locate(const detail::Word* key, Place* places) const;

  void invert(const Place* places, Place* inverse) const {
    const Stickers& stickers = puzzle_.stickers;
    for (std::size_t piece = 0; piece < puzzle_.slots; ++piece) {
      inverse[stickers.slot_of(places[piece])] =
          static_cast<Place>(stickers.first(piece) + untwists_[places[piece]]);
    }
  }

  bool is_solved(const Place* places) const;

  /// Every move changes the parity of an orbit of different pieces, as in the quarter metric.
  bool has_parity() const { return odd_orbit_.has_value(); }
  /// Needs `has_parity`. Whether each path from the state has an odd length.
  bool is_odd(const Place* places) const;

 private:
  std::shared_ptr<const Model> model_;
  const StickerPuzzle& puzzle_;
  KeyCodec codec_;
  std::optional<Slot> odd_orbit_;
  /// For each place, the twist that undoes its own.
  std::vector<Place> untwists_;
};

}  // namespace strata::puzzles
