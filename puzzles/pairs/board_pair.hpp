// One pair of two-colour boards, such as the knights', that shares neither end with other cases.
//
// Hashed searches from both ends soon hold millions of states, and a table round one end is a whole
// exploration. Tiled searches from both ends stop half way, before most tiles have been touched.
// They keep no depths, and give only the states in the middle of the shortest paths. Each half is
// then short enough for hashing.
#pragma once

#include <optional>
#include <vector>

#include "engine/solve/answers.hpp"
#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// Appends the first shortest path, if the question wants it. Empty if the puzzle is of another
/// kind, or its tiles are too large. `base` gives the model.
std::optional<detail::Verdict> solve_board_pair(const ModelSpace& base, const Word* start,
                                                const Word* end, const detail::Question& question,
                                                const detail::Context& context,
                                                std::vector<MoveId>& path);

}  // namespace strata::puzzles
