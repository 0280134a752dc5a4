#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "puzzles/encoding/model_graph.hpp"

namespace strata::puzzles {

/// Plays moves by name. Several moves may share one, so it follows every state that they reach.
class Replayer {
 public:
  /// Keeps references to its arguments.
  Replayer(const Model& model, const KeyCodec& codec);

  struct Outcome {
    std::uint64_t moves = 0;
    /// Empty if the moves are legal and end where they should.
    std::string fault;
  };

  Outcome replay(std::string_view moves, bool are_letters, const Word* from, const Word* to);

 private:
  /// Returns false if no move of this name is legal.
  bool play(std::size_t name);

  const Model& model_;
  const KeyCodec& codec_;
  ModelGraph graph_;
  std::unordered_map<std::string_view, std::size_t> names_;
  std::vector<std::size_t> name_of_move_;
  detail::Neighbours neighbours_;
  std::vector<Word> states_;
};

}  // namespace strata::puzzles
