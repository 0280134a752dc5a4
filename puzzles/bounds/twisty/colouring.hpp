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

/// Where a piece's first sticker is. A state is one for each piece, in the order of the goal.
using Place = std::uint16_t;

/// All that patterns need to know of a model whose moves are always legal.
class StickerPuzzle {
 public:
  explicit StickerPuzzle(const Model& model, const detail::Stop& stop = {});
  /// For a caller that finds the symmetries meanwhile.
  static StickerPuzzle without_symmetries(const Model& model) { return {model, Unsymmetric{}}; }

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

  std::vector<Place> solved_places() const;
  /// `after` may be `before`.
  void move_pieces(const Place* before, std::size_t move, Place* after) const {
    const Sticker* images = moves[move].data();
    const std::size_t pieces = slots;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < pieces; ++i) after[i] = static_cast<Place>(images[before[i]]);
  }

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
  struct Unsymmetric {};

  StickerPuzzle(const Model& model, Unsymmetric);

  bool reversible_;
  /// For each orbit, the number modulo which no move changes the sum of its twists.
  std::vector<unsigned> twist_laws_;
};

/// The symmetries that preserve all these colourings, or a subgroup of at most `most` of them. The
/// identity is first.
std::vector<Symmetry> group_preserving(const StickerPuzzle& puzzle,
                                       std::span<const Colouring> colourings, std::size_t most);

}  // namespace strata::puzzles
