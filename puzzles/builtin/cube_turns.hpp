// A cube's moves in competition notation, worked out from the faces that its pieces show.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "puzzles/model/moves.hpp"
#include "puzzles/model/permutation.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

inline constexpr std::string_view kCubeFaces = "URFDLB";
/// The faces above each, to its right, below it and to its left.
inline constexpr std::array<std::string_view, 6> kFacesAround{"BRFL", "UBDF", "URDL",
                                                              "FRBL", "UFDB", "ULDR"};

/// Each slot by its faces, clockwise from the one that twists are counted from.
using Cubies = std::span<const std::string_view>;

/// The piece that shows these faces, in the order of its slot's.
std::optional<Origin> cubie_showing(Cubies cubies, std::string faces);

/// Gives a cube that has its sets the turns of these faces that `choice` selects, and the whole
/// notation for scrambles. The cubies past the model's slots say how the cube is held.
void add_cube_moves(Puzzle& cube, Cubies cubies, std::string_view faces, const MoveChoice& choice);

}  // namespace strata::puzzles
