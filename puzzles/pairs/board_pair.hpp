// Pairs of two-colour boards, such as the knights', that share neither end with other cases.
//
// Hashed searches from both ends soon hold millions of states, and a table round one end is a whole
// exploration. Tiled searches from both ends stop half way, before most tiles have been touched.
// They keep no depths, and give only the states in the middle of the shortest paths. Each half is
// then short enough for hashing.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/solve/answers.hpp"
#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// It keeps its planes from pair to pair. For one thread at a time.
class BoardPairSolver {
 public:
  /// Keeps a reference to `base`, which gives the model.
  BoardPairSolver(const ModelSpace& base, detail::Question question, detail::Context context);
  ~BoardPairSolver();

  /// Appends the first shortest path, if the question wants it. Empty if the puzzle is of another
  /// kind, or its tiles are too large.
  std::optional<detail::Verdict> solve(const Word* start, const Word* end,
                                       std::vector<MoveId>& path);

 private:
  struct TiledEnd;

  void start_end(std::size_t which, const ModelSpace& space);
  std::vector<Word> tiled_middle(std::uint32_t ruled_out, std::uint32_t most_moves);
  std::vector<Word> states_of_both();

  const ModelSpace& base_;
  detail::Question question_;
  detail::Context context_;
  std::array<std::unique_ptr<TiledEnd>, 2> ends_;
};

}  // namespace strata::puzzles
