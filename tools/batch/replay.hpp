#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "puzzles/rules/puzzle.hpp"

namespace strata::batch {

/// Plays moves by name. Threads may share it.
class Replayer {
 public:
  /// Keeps a reference to the puzzle.
  explicit Replayer(const puzzles::Puzzle& puzzle);

  struct Outcome {
    std::uint64_t moves = 0;
    /// Empty if the moves are legal and end where they should.
    std::string fault;
  };

  Outcome replay(std::string_view moves, bool are_letters, const puzzles::CaseEnds& ends) const;

 private:
  static constexpr puzzles::MoveId kUnknown = ~puzzles::MoveId{0};

  /// The first move that has this name.
  puzzles::MoveId find(std::string_view name) const;

  const puzzles::Model& model_;
  std::unique_ptr<puzzles::Referee> referee_;
  std::unordered_map<std::string_view, puzzles::MoveId> by_name_;
  std::array<puzzles::MoveId, 256> by_letter_;
};

}  // namespace strata::batch
