#include "puzzles/cases/syntax.hpp"

#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

CaseSyntax case_syntax(const Puzzle& puzzle) {
  return {.shape = puzzle.notation.has_judges_boards ? CaseShape::board : CaseShape::line,
          .scrambles = puzzle.notation.scrambles};
}

}  // namespace strata::puzzles
