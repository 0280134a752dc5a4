// What the planners take work to cost, in nanoseconds on one core. These are rates of the machine,
// and need only be right to within a factor of a few. strata_bench lists the main ones.
#pragma once

namespace strata::detail::costs {

/// A hashed search: to make and look up a neighbour of one word, and to store a new state.
inline constexpr double kHashedEdge = 25;
inline constexpr double kHashedState = 30;
/// Each further word of a state adds this share to an edge.
inline constexpr double kHashedWordShare = 1.0 / 3;
/// A hash table that is far larger than the cache is so many times slower.
inline constexpr double kHashedStatesInCache = 2e6;
inline constexpr double kHashedMissSlowdown = 3;
/// A batch regrows its maps and looks each layer up in another, which a planned search does not.
inline constexpr double kHashedOverhead = 2;

/// A ranked search: to rank and test a neighbour, and to scan an index in all the layers.
inline constexpr double kRankedEdge = 10;
inline constexpr double kRankedIndex = 0.3;

/// A tiled search, in each layer: to read one source of an index or of a tile, or to read or write
/// the tile itself.
inline constexpr double kPulledIndex = 0.003;
inline constexpr double kPulledTile = 12;
/// To step from one index of a thin layer to a neighbour, and to set that bit.
inline constexpr double kPushedEdge = 5;
/// To number a tile, and to find one of its sources.
inline constexpr double kTileSetUp = 150;
inline constexpr double kTileLink = 25;
/// A tiled search inside its table is so many times slower, since it unpacks every source.
inline constexpr double kLeanTableSlowdown = 3;

/// To start a ranked or tiled search, and to fill each byte of the tables that number its states.
inline constexpr double kDenseSetUp = 100'000;
inline constexpr double kIndexingByte = 2;

/// The smallest table of a whole space.
inline constexpr double kCheapestTable = 500'000;
/// For each index of a table: to clear it, and to test it against one layer.
inline constexpr double kTableIndex = 0.2;
inline constexpr double kTableIndexInLayer = 0.03;
/// For each case that a table answers.
inline constexpr double kTableLookUp = 30;

/// To work out a puzzle's group, and then to test one case.
inline constexpr double kFirstProof = 5'000'000;
inline constexpr double kProof = 2'000;

/// To list a puzzle's heuristics at the least, to build its weakest useful ones, and to solve an
/// easy case.
inline constexpr double kListingHeuristics = 1e6;
inline constexpr double kSmallestPatterns = 20e6;
inline constexpr double kQuickestIdaCase = 1e3;

/// To choose a twisty puzzle's patterns, for the square root of its stickers times its moves.
inline constexpr double kChoosingPatterns = 300'000;
/// To read and check a byte of a cached pattern table.
inline constexpr double kCachedByte = 0.5;

/// To compile a space and quote its tiles.
inline constexpr double kQuotingTiles = 50'000;

}  // namespace strata::detail::costs
