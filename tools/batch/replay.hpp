#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "puzzles/rules/puzzle.hpp"
#include "tools/batch/claims.hpp"

namespace strata::batch {

/// As in `1 move` and `2 moves`.
std::string moves_text(std::uint64_t moves);

/// Plays moves by name. Threads may share it.
class Replayer {
 public:
  /// Keeps a reference to the puzzle.
  explicit Replayer(const puzzles::Puzzle& puzzle);

  /// Plays the claim's moves and sets its `number` to theirs. Sets its `fault` unless they are
  /// legal, end where they should, and are as many as it says. Returns the first move of each name,
  /// which is valid until the thread's next call.
  std::span<const puzzles::MoveId> replay(Claim& claim, bool are_letters,
                                          const puzzles::CaseEnds& ends) const;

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
