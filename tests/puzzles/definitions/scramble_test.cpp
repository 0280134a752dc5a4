#include "puzzles/definitions/scramble.hpp"

#include "puzzles/definitions/source_text.hpp"
#include "tests/puzzles/definitions/support.hpp"

namespace strata::puzzles::definition_tests {
namespace {

/// The state, or the fault as `INDEX: cause`. Only U and U' are searched.
std::string scrambled(std::string_view entry) {
  static const Puzzle puzzle = parse_definition(
      "Set A 4 3\nSet B 2 40\nSolved\nA\n1 1 5 9\n0 1 0 ?\nEnd\n"
      "Move U\nA\n2 3 4 1\nEnd\nMove T\nB\n1 2\n1 0\nEnd\nMove x\nB\n2 1\nEnd\nMoveAlias both "
      "U,x\n",
      "p.tws", {Metric::quarter, {"U"}});
  State state;
  const auto fault =
      read_scramble(puzzle.model, *puzzle.notation.scrambles, split_at(entry, "\n"), state);
  return fault ? std::to_string(fault->line) + ": " + fault->cause
               : format_state(puzzle.model, state);
}

TEST_CASE("a scramble's first and last lines are told by their first word") {
  for (const char* line : {"Scramble a", " ScrambleAlg\ta\r", "ScrambleState", "StartState a"}) {
    CHECK(starts_scramble(line));
    CHECK_FALSE(ends_scramble(line));
  }
  CHECK(starts_scramble("CPOS 012"));
  CHECK(ends_scramble("CPOS 012"));
  CHECK(ends_scramble("End\r"));
  for (const char* line : {"", "1 2 3", "# Scramble a", "Scrambles", "Ends"}) {
    CHECK_FALSE(starts_scramble(line));
    CHECK_FALSE(ends_scramble(line));
  }
}

TEST_CASE("every form of scramble can spell the same state") {
  CHECK(scrambled(GENERATE("Scramble #1\n\nA\n# pieces\n9 1 5 1\n? 2 0 0\nB\n2 1\n0 39\nEnd\n",
                           "ScrambleState a\nB\n1 0\n0 39\nA\n8 0 4 0\n? 2 0 0\nEnd",
                           "StartState a\nA\n8 0 4 0\n? 2 0 0\nB\n1 0\n0 39\nEnd",
                           "CPOS 72300e0d")) == "9 1:2 5 1 | 2 1:39");
}

TEST_CASE("a set left out of a scramble holds the goal's labels, untwisted") {
  CHECK(scrambled("Scramble a\nB\n2 1\nEnd") == "1 1 5 9 | 2 1");
}

TEST_CASE("ScrambleAlg knows the moves that are not searched") {
  CHECK(scrambled("ScrambleAlg none\nEnd") == "1 1:1 5 9 | 1 2");
  CHECK(scrambled("ScrambleAlg a\nU2 T17'\nx\nEnd") == "5 9 1 1:1 | 2 1:23");
  CHECK(scrambled("ScrambleAlg a\n(U3)2 [U: T17'] // U\nx1\nEnd") == "5 9 1 1:1 | 2 1:23");
  CHECK(scrambled("ScrambleAlg a\nT, both'\nEnd") == "9 1 1:1 5 | 2 1:1");
}

TEST_CASE("a faulty scramble names its line") {
  for (const auto& [entry, message] : std::vector<Refusal>{
           {"", "0: expected Scramble"},
           {"\nEnd", "1: expected Scramble"},
           {"Scramble\nEnd", "0: too few words"},
           {"\nScramble a\nB\n1 2", "1: this Scramble has no End"},
           {"ScrambleAlg a\nU", "0: this ScrambleAlg has no End"},
           {"ScrambleAlg a\nEnd\nU", "2: unexpected 'U' after the entry"},
           {"ScrambleAlg a\nU\nQ3\nEnd", "2: unknown move 'Q3'"},
           {"ScrambleAlg a\n(U T\nEnd", "1: expected ')' at the end"},
           {"ScrambleAlg a\nT02\nEnd", "1: unknown move 'T02'"},
           {"Scramble a\nA\n1 1 2 9\nEnd", "2: unknown label '2'"},
           {"Scramble a\nA\n1 1 5 9\n0 0 0 0\nEnd", "3: the twist of piece '9' must be '?'"},
           {"Scramble a\nA\n1 1 5 9\n0 0 ? ?\nEnd", "3: the twist of piece '5' must be a number"},
           {"CPOS 72300e0", "0: this CPOS is too short"},
           {"CPOS 72300e0d0", "0: this CPOS is too long"},
           {"CPOS 92300e0d", "0: '9' in this CPOS names no piece"},
           {"CPOS 7-300e0d", "0: a CPOS has only letters and digits"},
       }) {
    CHECK_THAT(scrambled(entry), ContainsSubstring(message));
  }
}

}  // namespace
}  // namespace strata::puzzles::definition_tests
