// A puzzle of stickers as one of pieces with twists, and the translation between their keys.
#pragma once

#include <span>
#include <vector>

#include "engine/methods/hashed/state_map.hpp"
#include "puzzles/encoding/pieces/sticker_blocks.hpp"

namespace strata::puzzles {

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
