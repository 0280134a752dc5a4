// A pattern is a colouring of the goal's stickers: the puzzle as it looks when repainted.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "puzzles/bounds/stickers.hpp"
#include "puzzles/bounds/symmetries.hpp"

namespace strata::puzzles {

/// For each sticker, the first that has its colour. Two pieces that share a colour look wholly
/// alike, and lie in one orbit.
using Colouring = std::vector<Sticker>;

/// The colouring that tells apart all the stickers that either of these does.
Colouring refined(const Colouring& a, const Colouring& b);
/// Tells apart only what the colouring does, and what the move does not mix.
Colouring mixed(const Colouring& colouring, std::span<const Sticker> move);
/// Gives each sticker the colour of its image.
Colouring seen_through(const Colouring& colouring, const Symmetry& symmetry);

/// The move leaves every colour where it was.
bool fixes(std::span<const Sticker> move, const Colouring& colouring);
/// The symmetry only renames the colours.
bool preserves(const Symmetry& symmetry, const Colouring& colouring);

/// All that patterns need to know of a model whose moves are always legal.
class StickerPuzzle {
 public:
  explicit StickerPuzzle(const Model& model, const detail::Stop& stop = {});

  /// The first slot whose piece looks like this one's.
  Slot kind_of(const Colouring& colouring, std::size_t slot) const {
    return stickers.slot_of(colouring[stickers.first(slot)]);
  }
  Slot orbit_of(std::size_t slot) const { return kind_of(blank, slot); }
  /// How many of the piece's twists look different.
  unsigned twists_seen(const Colouring& colouring, std::size_t slot) const;
  /// How many states the repainted puzzle has, at most.
  double arrangements(const Colouring& colouring) const;
  /// The colouring's distance is also a bound for the inverse of a state.
  bool has_inverse(const Colouring& colouring) const;

  Stickers stickers;
  std::size_t slots;
  /// Where each move takes each sticker.
  std::vector<std::vector<Sticker>> moves;
  /// Each move and each square of one, once. The quarter metric has the same subgroups that way.
  std::vector<std::vector<Sticker>> generators;
  std::vector<Symmetry> symmetries;
  /// The puzzle's own colours, and those that no move changes. Every pattern lies between the two.
  Colouring full;
  Colouring blank;

 private:
  bool reversible_;
  /// For each orbit, the number modulo which no move changes the sum of its twists.
  std::vector<unsigned> twist_laws_;
};

}  // namespace strata::puzzles
