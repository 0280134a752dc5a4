// The moves of a model as letters. What undoes a one-way move is a power of it, so such powers are
// letters too.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/path_finder.hpp"
#include "puzzles/bounds/stickers.hpp"
#include "puzzles/group/action.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

class MoveAlphabet {
 public:
  MoveAlphabet(const Model& model, const Stickers& stickers, const detail::Stop& stop);

  /// On the stickers.
  const Action& action() const { return *action_; }
  /// Moves that do nothing are left out.
  Letters letters_of(const detail::Path& path) const;
  /// Empty if it would be too long to keep.
  std::optional<detail::Path> path_of(const Letters& word) const;

 private:
  /// A letter is some moves, made so many times.
  struct Spelling {
    detail::Path moves;
    std::uint64_t times = 1;
    /// The very last move is left out.
    bool stops_short = false;
  };
  class Builder;

  std::vector<Spelling> spellings_;
  std::vector<std::optional<Letter>> letter_of_move_;
  std::optional<Action> action_;
};

}  // namespace strata::puzzles
