#pragma once

#include <array>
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
/// Threads may share it.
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
  Outcome replay(std::string_view moves, bool are_letters, const puzzles::CaseEnds& ends) const;

 private:
  static constexpr detail::MoveId kUnknown = ~detail::MoveId{0};

  /// The first move that has this name.
  detail::MoveId find(std::string_view name) const;
  /// Returns false if no move with the name of this one is legal.
  bool play(const detail::Graph& graph, detail::MoveId move, std::vector<detail::Word>& states,
            detail::Neighbours& scratch) const;
  bool is_end(const detail::Word* state, const puzzles::CaseEnds& ends) const;

  const puzzles::Model& model_;
  const puzzles::KeyCodec& codec_;
  /// Empty for blocks, where each case has its own.
  std::optional<puzzles::ModelGraph> graph_;
  std::unordered_map<std::string_view, detail::MoveId> by_name_;
  std::array<detail::MoveId, 256> by_letter_;
  std::vector<detail::MoveId> first_namesake_;
  /// A state is one word, and every move is always legal and has a name of its own.
  bool is_plain_ = false;
};

}  // namespace strata::batch
