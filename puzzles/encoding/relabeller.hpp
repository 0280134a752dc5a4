// Moves do not read labels, so renaming the pieces of both A and B keeps every path from A to B.
// Many `A -> B` cases then end at the same state, and can share a search.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// Keeps references to the model and the codec. For one thread at a time.
class Relabeller {
 public:
  Relabeller(const Model& model, const KeyCodec& codec);

  /// Renames and untwists the pieces of both states, so that `anchor` is the goal if it can be,
  /// and otherwise the same for all the states that differ from it only in names and twists.
  /// False if the two do not hold the same pieces.
  bool relabel(const Word* anchor, const Word* other, Word* new_anchor, Word* new_other);

 private:
  /// What becomes of a label.
  struct Image {
    LabelId label = 0;
    std::uint16_t added_twist = 0;
    /// Its pieces in the anchor that have yet to be found in the other state.
    std::uint32_t unmatched = 0;
  };

  Word renamed(const Field& field, Cell cell) const;

  const Model& model_;
  const KeyCodec& codec_;
  /// The first piece of each label in the goal, sorted by kind and then by slot. Labels of one
  /// kind can stand in for each other: no move and no ban tells them apart.
  std::vector<Cell> names_;
  std::vector<std::uint32_t> kind_of_;
  std::vector<std::uint32_t> first_name_of_kind_;
  std::vector<std::uint32_t> next_name_of_kind_;
  std::vector<Image> images_;
};

/// Renames whole pieces where both states' stickers make them, and otherwise labels. No renaming of
/// its colours would turn a scrambled cube into the goal.
class PairRelabeller {
 public:
  explicit PairRelabeller(const ModelSpace& space);

  /// As `Relabeller::relabel`.
  bool relabel(const Word* anchor, const Word* other, Word* new_anchor, Word* new_other);

 private:
  Relabeller of_labels_;
  const PieceSpace* pieces_;
  std::optional<Relabeller> of_pieces_;
  /// The four states, as pieces.
  std::array<std::vector<Word>, 4> keys_;
};

}  // namespace strata::puzzles
