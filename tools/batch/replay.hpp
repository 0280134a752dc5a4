#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "puzzles/cases/language.hpp"
#include "puzzles/rules/rules.hpp"
#include "tools/batch/claims.hpp"
#include "tools/batch/path_reader.hpp"

namespace strata::batch {

/// As in `1 move` and `2 moves`.
std::string moves_text(std::uint64_t moves);

/// Plays moves by name. Threads may share it.
class Replayer {
 public:
  /// Keeps a reference to the language.
  Replayer(const puzzles::CaseLanguage& language, const Judge* judge);

  /// Plays the claim's moves and sets its `number` to theirs, if they can be read. Sets its `fault`
  /// unless they are legal, end where they should, and are as many as it says. Returns the first
  /// move of each name, which is valid until the thread's next call.
  std::span<const puzzles::MoveId> replay(Claim& claim, const puzzles::CaseEnds& ends) const;
  /// The moves are legal and end where they should.
  bool solves(std::string_view moves, const puzzles::CaseEnds& ends) const;

  const PathReader& reader() const { return reader_; }

 private:
  const puzzles::Model& model_;
  std::unique_ptr<puzzles::Referee> referee_;
  PathReader reader_;
};

}  // namespace strata::batch
