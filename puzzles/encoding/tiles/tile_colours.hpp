// A lane tile is a colouring of the grouped slots. This numbers the colourings, and finds how each
// move takes one to another.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/tiled/lane.hpp"
#include "engine/methods/tiled/tiling.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/ranks/multiset_ranks.hpp"
#include "puzzles/encoding/tiles/grouping.hpp"

namespace strata::puzzles {

/// A rank for the order of each group.
using OrderRanks = std::array<std::uint8_t, kOrderedGroups>;

/// `in_move_order` means nothing in a tile that has more links than this.
inline constexpr std::size_t kMostOrderedLinks = 256;

/// How a move reorders the groups of one tile.
struct TileLink {
  OrderRanks reorderings;
  /// The links are sorted by reordering. In link i, this is where the ith by move order lies.
  std::uint8_t in_move_order;
  std::uint16_t move;
};

class TileColours {
 public:
  struct Place {
    std::uint64_t tile;
    OrderRanks orders;
  };

  TileColours(const ModelSpace& space, const Grouping& grouping);

  /// The most moves of different effects that are legal in one tile.
  static std::size_t most_links(const ModelSpace& space);

  std::uint64_t tiles() const { return ranks_.size(); }

  /// The tile is `kNoIndex` if the state has the wrong pieces.
  Place place_of(const Word* state) const;
  /// Adds the labels of the grouped slots to a state that has none there.
  void write(const Place& place, Word* state) const;

  /// Fills in the inward moves of a tile, sorted by their reordering of the lane, and pads the
  /// sources with `kNoTile`. Returns false, with no links, if the tile is banned.
  bool link(std::uint64_t tile, std::span<detail::TileId> sources, TileLink* links) const;
  /// With its groups in order, whether the tile's pieces and hole make an odd permutation.
  bool is_odd(std::uint64_t tile) const;

 private:
  /// A place is the number of a slot among the grouped ones.
  using Colouring = std::vector<std::uint16_t>;

  struct Piece {
    std::uint16_t colour;
    /// The group, or one past the last, and which of its pieces this is.
    std::uint8_t group;
    std::uint8_t member;
  };

  struct PlaceMove {
    std::vector<std::uint16_t> takes;
    std::optional<std::uint16_t> hole;
    std::uint16_t id;
  };

  void colour(std::uint64_t tile, Colouring& colours) const;
  bool is_legal(const PlaceMove& move, const Colouring& colours) const;

  Grouping grouping_;
  MultisetRanks ranks_;
  std::vector<Field> fields_;
  /// The piece for each value of a field.
  std::vector<Piece> pieces_;
  /// The places, least moved first. Tiles are ranked in this order, so most moves stay near.
  std::vector<std::uint16_t> significance_;
  std::vector<Field> significant_fields_;
  std::vector<PlaceMove> moves_;
  /// Each ban keeps a colour from a place.
  std::vector<Ban> bans_;
  std::size_t hole_colour_ = ~std::size_t{0};
  /// For each group, the rank of an order by its digits in base five.
  std::array<std::vector<std::uint8_t>, kOrderedGroups> order_ranks_;
};

}  // namespace strata::puzzles
