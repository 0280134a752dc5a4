#include "puzzles/notation/state_parser.hpp"
#include "tests/puzzles/definitions/support.hpp"

namespace strata::puzzles::definition_tests {
namespace {

Puzzle tws_definition(const std::string& text, const MoveChoice& choice = {}) {
  return parse_definition(text, "p.tws", choice);
}

/// Three lines: one set, whose goal is the identity.
std::string tws_head(std::size_t slots, unsigned twists = 1) {
  return "Set P " + std::to_string(slots) + " " + std::to_string(twists) + "\nSolved\nEnd\n";
}

/// Seven lines: a ring turned by U.
std::string tws_ring(std::size_t slots) {
  return tws_head(slots) + "Move U\nP\n" + counting_up(2, slots) + "1\nEnd\n";
}

/// One move with a cycle of each of these lengths.
std::string tws_cycles(const std::vector<std::size_t>& lengths) {
  std::string row;
  std::size_t slots = 0;
  for (const std::size_t length : lengths) {
    row += counting_up(slots + 2, slots + length) + counting_up(slots + 1, slots + 1);
    slots += length;
  }
  return tws_head(slots) + "Move U\nP\n" + row + "\nEnd\n";
}

std::string tws_move_names(const std::string& text, const MoveChoice& choice = {}) {
  return names_of_moves(tws_definition(text, choice).model);
}

TEST_CASE("Move gives twists by source, and MoveTransformation by destination") {
  const auto after = [](const std::string& move) {
    return goal_after(tws_definition(tws_head(3, 2) + move).model, 0);
  };
  CHECK(after("Move M\nP\n2 3 1\n1 0 0\nEnd") == "2 3 1:1");
  CHECK(after("MoveTransformation M\nP\n1 2 0\n1 0 0\nEnd") == "2:1 3 1");
}

TEST_CASE("a .tws goal keeps its labels as written, and they read back") {
  const Model model = tws_definition(
                          "Name two # sets\nSet A 4 3\n  # and\nSet B 2 1\n"
                          "StartState\nA\n10 0 0 ?\n2 0 1 0\nEnd\nMove M\nB\n2 1\nEnd")
                          .model;
  CHECK(model.name == "two");
  CHECK(goal_after(model, 0) == "10:2 0 0:1 ? | 1 0");
  State state;
  CHECK_FALSE(StateParser(model).parse(format_state(model, model.goal), state));
  CHECK(state == model.goal);
}

TEST_CASE("a set's name may begin with a digit") {
  const Model model =
      tws_definition("Set 2A 2 1\nSet 1 1 2\nSolved\nEnd\nMove M\n2A\n2 1\n1\n1\n1\nEnd").model;
  CHECK(goal_after(model, 0) == "2 1 | 1:1");
}

TEST_CASE("a twist of ? is ignored wherever its piece goes") {
  const auto reached = [](const std::string& twists) {
    return states_reached(tws_definition("Set P 2 3\nSolved\nP\n1 2\n" + twists +
                                         "\nEnd\nMove S\nP\n2 1\nEnd\nMove T\nP\n1 2\n1 0\nEnd")
                              .model);
  };
  CHECK(reached("0 0") == 18);
  CHECK(reached("? 0") == 6);
  CHECK(reached("? ?") == 2);
}

TEST_CASE("each .tws move is followed by its powers") {
  CHECK(tws_move_names(tws_ring(2)) == "U");
  CHECK(tws_move_names(tws_ring(4)) == "U U2 U'");
  CHECK(tws_move_names(tws_ring(5)) == "U U2 U2' U'");
  CHECK(tws_move_names(tws_ring(5), {.metric = Metric::quarter}) == "U U'");
  CHECK(tws_move_names(tws_ring(2), {.metric = Metric::quarter}) == "U");
}

TEST_CASE("a power worked out in one step equals the move repeated") {
  const Model model =
      tws_definition(tws_head(6, 4) + "Move M\nP\n2 3 1 5 4 6\n1 3 1 2 0 3\nEnd").model;
  CHECK(model.moves.size() == 11);
  Move repeated = identity_move(model.slots());
  for (const Move& move : model.moves) {
    repeated = compose(model, repeated, model.moves.front());
    CHECK(same_effect(move, repeated));
  }
}

TEST_CASE("ksolve's own keywords are ignored with a note, or refused by name") {
  const Puzzle hinted = parse_definition(
      "Name The  ring\nSlack 2\n" + tws_ring(4) + "\nParallelMoves\nU U\nEnd\nHTM\n", "p.DEF");
  CHECK(hinted.model.name == "The ring");
  CHECK(names_of_moves(hinted.model) == "U U2 U'");
  CHECK(hinted.notes.size() == 3);
  for (const std::string keyword : {"QTM", "MaxDepth", "Ignore", "Block", "ForbiddenPairs"}) {
    CHECK_THROWS_WITH(parse_definition(tws_ring(4) + "\nMove\n" + keyword, "p.ksolve"),
                      ContainsSubstring("ksolve's " + keyword + " would change the answers"));
  }
  CHECK_NOTHROW(tws_definition("Set Block 2 1\nSolved\nEnd\nMove U\nBlock\n2 1\nEnd"));
}

TEST_CASE("--moves keeps the multiples of what it names") {
  CHECK(tws_move_names(tws_ring(8), {.only = {"U2"}}) == "U2 U4 U2'");
  CHECK(tws_move_names(tws_ring(8), {Metric::quarter, {"U2'"}}) == "U2 U2'");
  CHECK(tws_move_names(tws_ring(6), {.only = {"U3", "U2", "U3"}}) == "U2 U3 U2'");
  CHECK(tws_move_names(tws_ring(4), {.only = {"U'"}}) == "U U2 U'");
  CHECK_THROWS_WITH(tws_definition(tws_ring(4), {.only = {"U3"}}),
                    "--moves: p has no move called 'U3'");
}

TEST_CASE("rotations are noted, and searched only when named") {
  const std::string text = tws_ring(2) + "Move x\nEnd\nMove U_Fv\nEnd\nMove xv\nEnd\nMove v\nEnd\n";
  const Puzzle definition = tws_definition(text);
  CHECK(names_of_moves(definition.model) == "U xv v");
  REQUIRE(definition.notes.size() == 1);
  CHECK_THAT(definition.notes[0], ContainsSubstring("p.tws: rotations are read but not searched"));
  CHECK_THAT(definition.notes[0], ContainsSubstring("x U_Fv"));
  CHECK(tws_move_names(text, {.only = {"x", "U"}}) == "U x");
}

TEST_CASE("sequences are searched where they are listed, and aliases never") {
  const std::string text = tws_head(3) +
                           "MoveSequence S back X\nMoveAlias back y',y',y,y'\n"
                           "Move y\nP\n3 1 2\nEnd\nMove X\nP\n2 1 3\nEnd\n";
  const Model model = tws_definition(text).model;
  CHECK(names_of_moves(model) == "S X");
  CHECK(goal_after(model, 0) == "1 3 2");
  CHECK_THROWS_WITH(tws_definition(text, {.only = {"back"}}), ContainsSubstring("is an alias"));
}

TEST_CASE("a name that ends in a digit is told apart from a power") {
  const Model model =
      tws_definition(tws_head(4) + "Move P\nP\n2 1 3 4\nEnd\nMove P2\nP\n2 3 4 1\nEnd\n",
                     {.only = {"P22"}})
          .model;
  CHECK(goal_after(model, 0) == "3 4 1 2");
}

TEST_CASE("moves that share a name are both kept, with a note") {
  const Puzzle definition = tws_definition(tws_ring(2) + "Move U\nEnd\n");
  CHECK(names_of_moves(definition.model) == "U U");
  CHECK_THAT(definition.notes.at(0), ContainsSubstring("share a name"));
}

TEST_CASE("Illegal bans labels, counted without their gaps") {
  CHECK(states_reached(tws_definition(tws_ring(5) + "Illegal P 1 2 4\n").model) == 3);
  const Puzzle gapped = tws_definition(
      "Set P 3 1\nSolved\nP\n1 1 7\nEnd\nMove U\nP\n2 3 1\nEnd\nIllegal P 1 2\nIllegal P 2 7");
  CHECK(states_reached(gapped.model) == 2);
  CHECK_THAT(gapped.notes.at(0), ContainsSubstring("gaps"));
}

TEST_CASE("a move of huge order is refused at once, unless only quarter turns count") {
  const std::string text = GENERATE(
      tws_cycles({7, 11, 13, 17, 19}),
      tws_cycles({2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59}));  // past 2^64
  CHECK_THROWS_WITH(tws_definition(text), ContainsSubstring("p.tws:4: 'U' has too many powers"));
  const Model model = tws_definition(text, {Metric::quarter, {"U1000"}}).model;
  CHECK(names_of_moves(model) == "U1000 U1000'");
  CHECK(model.moves[0].takes.back() != model.slots() - 1);
}

TEST_CASE("a faulty .tws definition is refused with its line") {
  const std::string head = tws_head(3, 2);
  std::string chain = tws_ring(3);
  for (int link = 0; link < 200; ++link) {
    chain += "MoveAlias a" + std::to_string(link) + "_ a" + std::to_string(link + 1) + "_\n";
  }
  for (const auto& [text, message] : std::vector<Refusal>{
           {"", "1: the file ends with no Solved"},
           {"Solved\nEnd", "1: expected Name or Set, not 'Solved'"},
           {"Name", "1: too few words: write `Name NAME`"},
           {"Set P 3", "1: too few words: write `Set NAME SLOTS TWISTS`"},
           {"Set P 0 1", "1: the count of slots must be a number from 1 to 16384, not '0'"},
           {"Set P 3 128", "1: the count of twists must be a number from 1 to 127"},
           {"Set P 16384 1\nSet Q 1 1", "2: too many slots"},
           {"Set P 1 1\nSet P 1 1", "2: two sets are called 'P'"},
           {"Set P 2 1\nSolved\nP\n0 1\nEnd", "4: a piece must be a number from 1"},
           {"Set P 2 2\nSolved\nP\n1 1\n? 0\nEnd", "5: either every piece 1 has the twist '?'"},
           {head, "2: the file ends with no Move"},
           {head + "Ignored\n", "4: expected Move, MoveTransformation"},
           {head + "Move x\nEnd", "4: nothing to search"},
           {head + "Move M\nP\n1 2 3", "4: this Move has no End"},
           {head + "Move M\nP\n1 2 3\nMove N", "7: expected End"},
           {head + "Move M\n1 2 3\nEnd", "5: a set's name must come before its rows"},
           {head + "Move M\nP\nEnd", "5: this set has no rows"},
           {head + "Move M\nP\n1 2\nEnd", "6: expected 3 numbers, found 2"},
           {head + "Move M\nP\n1 2 2\nEnd", "6: slot 2 appears twice"},
           {head + "Move M\nP\n0 1 2\nEnd", "6: a slot must be a number from 1 to 3, not '0'"},
           {head + "Move M\nP\n1 2 3\n0 ? 0\nEnd", "7: a twist must be a number from 0 to 1"},
           {head + "Move M\nP\n1 2 3\n0 0 0\n0 0 0\nEnd", "8: a set has only two rows"},
           {head + "Move M\nP\n1 2 3\nP\nEnd", "7: the set 'P' appears twice"},
           {head + "Move \xFF\nEnd", "4: '\xFF' is not printable"},
           {tws_ring(3) + "MoveSequence S U D", "8: unknown move 'D'"},
           {tws_ring(3) + "MoveSequence S T\nMoveAlias T S'", "9: 'S'' is defined through itself"},
           {tws_ring(3) + "MoveSequence S" + testing::repeated(" U", 40'000),
            "8: sequences and aliases are too"},
           {chain, "109: sequences nest more than 100 deep"},
           {tws_ring(3) + "Illegal Q 1 2", "8: unknown set 'Q'"},
           {tws_ring(3) + "Illegal P 4 2", "8: the slot must be a number from 1 to 3"},
           {tws_ring(3) + "Illegal P 1 4", "8: a label must be a number from 1 to 3"},
           {tws_ring(3) + "Illegal P 1 1", "8: this makes the goal itself illegal"},
           {tws_head(16384) + testing::repeated("Move M\nEnd\n", 1025), "2052: too many moves"},
       }) {
    CAPTURE(text.substr(0, 200));
    CHECK_THROWS_WITH(tws_definition(text), ContainsSubstring("p.tws:" + message));
  }
}

}  // namespace
}  // namespace strata::puzzles::definition_tests
