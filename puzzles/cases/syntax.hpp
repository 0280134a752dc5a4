#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace strata::puzzles {

struct ScrambleNotation;

/// How a case may be written, besides on one line.
enum class CaseShape : std::uint8_t {
  line,
  /// The knights' five rows, under a count or not.
  board,
  /// A start on one line and a target on the next.
  pair,
  /// One label or one row of the grid on each line.
  wrapped
};

struct CaseSyntax {
  CaseShape shape = CaseShape::line;
  /// A judge's file begins with a count, though we can do without it.
  bool is_counted = false;
  /// Other ways to write `.`.
  std::string_view hole_aliases;
  /// Set if a case may be an entry of a scramble file.
  std::shared_ptr<const ScrambleNotation> scrambles;
};

}  // namespace strata::puzzles
