// Two planes of tiles in memory. Each tile has its current states in one, and is rewritten into
// the other, so a tile that does not change is never copied.
#pragma once

#include <cstdint>

#include "engine/core/levels.hpp"
#include "engine/core/shared_buffer.hpp"
#include "engine/methods/tiled/tile_status.hpp"

namespace strata::detail {

/// How a tile is updated when no other tile reads it in that layer.
enum class Update : std::uint8_t {
  /// In place, and no tile grows in two layers running: one plane serves.
  always_in_place,
  in_place_if_unread,
  /// Never in place, so that each layer can be visited.
  keeping_the_old,
};

class Planes {
 public:
  /// Holds the tiles in `range`, with those of the seeds that lie there.
  Planes(const TileStatus& status, Range range, std::span<const std::uint64_t> seeds, Update update,
         Context context);

  /// Empties the tiles that hold states, and adds the seeds. Restart the status afterwards.
  void restart(std::span<const std::uint64_t> seeds);

  void expect_to_fill() const { place_pages(context_, words_); }

  Range range() const { return range_; }
  bool keeps_the_old() const { return update_ == Update::keeping_the_old; }
  Word* current(std::size_t tile) const { return in_plane(which_[tile - range_.begin], tile); }
  Word* other(std::size_t tile) const { return in_plane(which_[tile - range_.begin] ^ 1, tile); }
  /// Where the layer that is under way puts the tile.
  Word* next(std::size_t tile) const { return moves(tile) ? other(tile) : current(tile); }

  /// Makes `next` current for the tiles that are growing.
  void flip();
  /// Brings the tiles side by side, to be saved or loaded. They cannot be visited afterwards.
  Word* make_contiguous(Range tiles);
  /// Shows what the tiles gained in the last layer. Needs `Update::keeping_the_old`.
  void visit_fresh(const BitsVisitor& visit) const;

 private:
  void plant(std::span<const std::uint64_t> seeds);
  bool moves(std::size_t tile) const {
    return update_ == Update::keeping_the_old ||
           (update_ == Update::in_place_if_unread && status_.grew(tile));
  }
  Word* in_plane(std::size_t plane, std::size_t tile) const {
    return words_.data() + (plane * range_.size() + tile - range_.begin) * status_.shape().words;
  }

  const TileStatus& status_;
  Range range_;
  Update update_;
  Context context_;
  Buffer<Word> words_;
  Buffer<std::uint8_t> which_;
};

/// Shows the bits of `now` that `before` lacks.
void visit_difference(const BitsVisitor& visit, std::uint64_t first_word, std::span<const Word> now,
                      const Word* before);

}  // namespace strata::detail
