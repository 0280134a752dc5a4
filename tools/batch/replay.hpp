#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "puzzles/encoding/model_graph.hpp"
#include "puzzles/encoding/packed_cases.hpp"

namespace strata::batch {

/// Plays moves by name. Several moves may share one, so it follows every state that they reach.
class Replayer {
 public:
  /// Keeps references to its arguments.
  Replayer(const puzzles::Model& model, const puzzles::KeyCodec& codec);

  struct Outcome {
    std::uint64_t moves = 0;
    /// Empty if the moves are legal and end where they should.
    std::string fault;
  };

  /// With no end, the moves must reach a goal.
  Outcome replay(std::string_view moves, bool are_letters, const puzzles::CaseEnds& ends);

 private:
  /// Returns false if no move of this name is legal.
  bool play(const detail::Graph& graph, std::size_t name);
  bool is_end(const detail::Word* state, const puzzles::CaseEnds& ends) const;

  const puzzles::Model& model_;
  const puzzles::KeyCodec& codec_;
  /// Empty for blocks, where each case has its own.
  std::optional<puzzles::ModelGraph> graph_;
  std::unordered_map<std::string_view, std::size_t> names_;
  std::vector<std::size_t> name_of_move_;
  detail::Neighbours neighbours_;
  std::vector<detail::Word> states_;
};

}  // namespace strata::batch
