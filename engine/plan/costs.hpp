// What the plan takes work to cost, in nanoseconds on one core. These are rates of the machine, and
// need only be right to within a factor of a few. Those of whole-space searches are in methods/plan.
#pragma once

namespace strata::detail::costs {

/// A batch regrows its maps and looks each layer up in another, which a planned search does not.
inline constexpr double kHashedOverhead = 2;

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

/// To list a puzzle's heuristics, to build its weakest useful ones, and to solve an easy case.
inline constexpr double kListingHeuristics = 1e6;
inline constexpr double kSmallestPatterns = 20e6;
inline constexpr double kQuickestIdaCase = 1e3;

/// To compile a space and quote its tiles.
inline constexpr double kQuotingTiles = 50'000;

}  // namespace strata::detail::costs
