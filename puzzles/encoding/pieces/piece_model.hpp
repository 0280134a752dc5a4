// A puzzle of stickers as one of pieces with twists, and the translation between their keys.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/methods/hashed/state_map.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

// Which stickers move together, as those of one corner of a cube do.
//
// If a map of the slots commutes with every move, a sticker and its image are never parted. Such
// a map of an orbit onto itself is a rotation of every piece, and its cycles are the pieces. One
// onto another orbit glues the two together, like the two sides of an edge that cannot be flipped.

/// Blocks of slots that the moves take onto each other.
struct BlockOrbit {
  /// A block's slots come in rings of this many, and a move turns all its rings alike.
  unsigned twists = 1;
  std::vector<std::vector<Slot>> blocks;
};

/// Leaves out the orbits in which `root` has one colour, as no move changes them. A block's fields
/// fit in a word. Empty if no two stickers move together.
/// Stored tables depend on the result, down to its order.
std::vector<BlockOrbit> find_sticker_blocks(const Model& model, const State& root,
                                            std::span<const Field> fields);

/// The pieces are whatever the root has in its blocks, so every state is the root of some such
/// model. The goal is the root, and the moves keep their order.
class PieceModel {
 public:
  PieceModel(const Model& stickers, const KeyCodec& codec, const State& root,
             std::span<const BlockOrbit> orbits);

  const Model& model() const { return model_; }

  /// False if some block's stickers make none of the pieces, or a sticker that cannot change
  /// differs from the root's.
  bool to_pieces(const Word* stickers, Word* pieces) const;
  void to_stickers(const Word* pieces, Word* stickers) const;

 private:
  /// A block's stickers, packed side by side.
  using Colours = Word;

  struct Block {
    std::vector<Field> stickers;
    std::size_t set = 0;
    Field piece;

    Colours colours_in(const Word* key) const;
  };

  /// How the pieces of one set look, at every twist.
  struct Looks {
    /// By the value of a piece's field.
    std::vector<Colours> colours;
    detail::StateMap values;
  };

  std::vector<std::vector<Colours>> add_set(const BlockOrbit& orbit, const KeyCodec& codec,
                                            const Word* root);
  void add_moves(const Model& stickers, std::span<const BlockOrbit> orbits);

  Model model_;
  /// One for each of the model's slots.
  std::vector<Block> blocks_;
  std::vector<Looks> looks_;
  /// The bits of the stickers that are in no block, and what the root has there.
  std::vector<Word> fixed_mask_;
  std::vector<Word> fixed_;
};

}  // namespace strata::puzzles
