// What a space of stickers borrows from the same space as pieces: ranks, tiles and proofs.
// The space takes and gives the stickers' keys, so nothing else in the program sees a piece.
#pragma once

#include <memory>
#include <string_view>

#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/pieces/piece_model.hpp"

namespace strata::puzzles {

/// Offers, and what they build, refer to this.
class PieceSpace {
 public:
  /// Whether a stored file's layout is one of those offered here.
  static bool has_layout(std::string_view layout) { return layout.starts_with(kLayoutPrefix); }

  /// Null if no two stickers move together.
  static std::unique_ptr<PieceSpace> of(const ModelSpace& stickers);
  PieceSpace(const ModelSpace& stickers, std::span<const BlockOrbit> orbits);

  const PieceModel& model() const { return model_; }
  const ModelSpace& space() const { return space_; }

  /// Null if the stickers do not make the root's kinds of piece. A thread's next call
  /// overwrites the result.
  const Word* pieces_of(const Word* stickers) const;

  detail::Offer<detail::Ranking> ranking() const;
  detail::Offer<detail::Tiling> tiling() const;

 private:
  /// Stands before the name of the pieces' own layout.
  static constexpr std::string_view kLayoutPrefix = "pieces-1/";

  template <class Built>
  class Translated;
  class Ranks;
  class Tiles;

  template <class Wrapper, class Built>
  detail::Offer<Built> translate(detail::Offer<Built> offer) const;
  Word* scratch() const;

  PieceModel model_;
  ModelSpace space_;
};

}  // namespace strata::puzzles
