// twsearch's scramble files, one entry at a time. The caller finds the entries among its lines.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

struct ScrambleNotation;

/// The line's first word is Scramble, ScrambleState, StartState, ScrambleAlg or CPOS.
bool starts_scramble(std::string_view line);

/// The line's first word is End, or CPOS, whose entry is that one line.
bool ends_scramble(std::string_view line);

struct ScrambleFault {
  /// An index into the lines.
  std::size_t line = 0;
  std::string cause;
};

/// Fills `state` from one whole entry, or returns what is wrong with it. It neither counts the
/// pieces nor looks at `Illegal`. Threads may share the model and the notation.
std::optional<ScrambleFault> read_scramble(const Model& model, const ScrambleNotation& notation,
                                           std::span<const std::string_view> lines, State& state);

}  // namespace strata::puzzles
