#include "tests/puzzles/definitions/support.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::puzzles::definition_tests {
namespace {

Model toml_model(const std::string& text, const MoveChoice& choice = {}) {
  return parse_definition(text, "dir/p.toml", choice).model;
}

void check_toml_refusals(const std::vector<Refusal>& refusals) {
  for (const auto& [text, message] : refusals) {
    CAPTURE(text.substr(0, 200));
    CHECK_THROWS_WITH(toml_model(text), ContainsSubstring("dir/p.toml:" + message));
  }
}

/// Three lines, to which a test adds the move's `takes` or `cycles`.
std::string toml_move_q() { return "goal = '1 2 3'\n[[move]]\nname = 'Q'\n"; }

TEST_CASE("takes says where pieces come from, and cycles where they go") {
  CHECK(goal_after(toml_model(toml_move_q() + "takes = [2, 3, 1]"), 0) == "2 3 1");
  CHECK(goal_after(toml_model(toml_move_q() + "cycles = '(1 2 3)'"), 0) == "3 1 2");
  CHECK(goal_after(toml_model(toml_move_q() + "cycles = ' (1,3) (2) '"), 0) == "3 2 1");
}

TEST_CASE("a TOML puzzle is named after its file unless it has a name") {
  CHECK(toml_model("goal = '1 .'\nedges = []").name == "p");
  CHECK(toml_model("name = 'It # is'\ngoal = '1 .'\nedges = []").name == "It # is");
}

TEST_CASE("inverses follow the moves that need one") {
  const std::string moves =
      "move = [{name = 'A', cycles = '(1 2 3)'}, {name = 'B', cycles = '(1 2)'}]\ngoal = 'xyz'\n";
  CHECK(names_of_moves(toml_model(moves)) == "A B");
  const Model model = toml_model(moves + "inverses = true");
  CHECK(names_of_moves(model) == "A A' B");
  CHECK(goal_after(model, 1) == "y z x");
  CHECK(names_of_moves(toml_model(moves + "inverses = true", {.only = {"B", "A'"}})) == "A' B");
  CHECK_THROWS_WITH(toml_model(moves, {.metric = Metric::half}), ContainsSubstring("--metric"));
}

TEST_CASE("a goal's labels may be spaced or run together") {
  const auto goal = [](const std::string& text) {
    const Model model = toml_model("edges = []\ngoal = '" + text + "'");
    return format_state(model, model.goal);
  };
  CHECK(goal("10, 2 2 .") == "10 2 2 .");
  for (const char* list : {"[1, 1, 2, 2]", "(1 1 2 2)", "{1,1,2,2}", "[[1,1], [2,2]]", "[1122]",
                           "[ 1, 1, 2, 2 ]", "[1 1]/[2 2]"}) {
    CHECK(goal(list) == "1 1 2 2");
  }
  CHECK(toml_model("edges = []\ngoal = '[ ] [ ]'").labels.size() == 2);
  CHECK(goal("(())") == "( ( ) )");
  CHECK(goal("( a )") == "( a )");
  CHECK(toml_model("jumps = 'king'\ngoal = '[[1, 2, 3], [4, 5, .]]'").grid->columns == 3);
  CHECK(goal("12/3.") == "1 2 3 .");
  CHECK(goal("\u265E\u2658.") == "\u265E \u2658 .");
}

TEST_CASE("a board's jumps skip missing squares and come in reading order") {
  const Model model = toml_model("jumps = 'orthogonal'\ngoal = 'A-/.B'");
  CHECK(names_of_moves(model) == "a2-a1 a1-a2 a1-b1 b1-a1");
  CHECK(goal_after(model, 0) == ". - A B");
}

TEST_CASE("an offset stands for all its turns and reflections") {
  const auto board = [](const std::string& jumps) {
    return toml_model("goal = 'B.B/.../W.W'\njumps = " + jumps);
  };
  check_same_puzzle(board("[[-2, 1], [1, 2]]"), board("'knight'"));
  check_same_puzzle(board("[2, 1]"), board("'knight'"));
  check_same_puzzle(board("['orthogonal', [1, 1]]"), board("'king'"));
  // Four knights keep their order round a ring of eight squares, and the centre is cut off.
  CHECK(states_reached(board("'knight'")) == 280);
}

TEST_CASE("a board with no hole has one state") {
  CHECK(states_reached(toml_model("jumps = 'king'\ngoal = 'AB/CD'")) == 1);
}

TEST_CASE("slides with no hole get a warning") {
  const auto notes = [](const std::string& goal) {
    const testing::ScratchFolder folder;
    folder.write("p.toml", "edges = [[1, 2]]\ngoal = '" + goal + "'");
    return load_definition(folder.path() / "p.toml", {}).notes;
  };
  CHECK_THAT(notes("1 0").at(0), ContainsSubstring("p.toml: the goal has no hole"));
  CHECK(notes("1 .").empty());
}

TEST_CASE("a graph's edges work both ways and count once") {
  const Model model = toml_model("goal = 'a . b c'\nedges = [[3, 2], [1, 2], [2, 1]]");
  CHECK(names_of_moves(model) == "1-2 2-1 2-3 3-2");
  CHECK(states_reached(model) == 3);
}

TEST_CASE("a faulty TOML move is refused with its line") {
  const std::string q = toml_move_q();
  check_toml_refusals({
      {q + "takes = [1, 1, 2]", "4: slot 1 appears twice"},
      {q + "takes = [1, 2]", "4: takes lists 2 slots, but the goal has 3"},
      {q + "takes = [\n1,\n2,\n0]", "7: there is no slot 0"},
      {q + "takes = '2 1 3'", "4: takes must be a list"},
      {q + "cycles = '(1 2)(2 3)'", "4: slot 2 appears twice"},
      {q + "cycles = '(1 2'", "4: cycles must be text such as"},
      {q + "cycles = '(1 b)'", "4: 'b' in a cycle is not a slot number"},
      {q, "2: the move 'Q' needs either takes or cycles"},
      {q + "cycles = '()'\ninverses = true", "5: unknown key 'inverses'"},
      {q + "cycles = '()'\n[[move]]\nname = 'Q'\ncycles = '()'", "6: two moves are called 'Q'"},
      {"goal = '1 2'\n[[move]]\ncycles = '()'", "2: this move has no name"},
      {"goal = '1 2'\n[[move]]\nname = 'a b'", "3: the name 'a b' holds a space"},
      {"goal = '1 2'\n[[move]]\nname = \"\\u001b\"", "3: '\\x1b' is not printable"},
      {"goal = '1 2'\n[move]\nname = 'Q'", "2: each move must start with [[move]]"},
  });
}

TEST_CASE("a faulty TOML goal, board or graph is refused with its line") {
  check_toml_refusals({
      {"", "1: there is no goal"},
      {"goal = '1 2'", "1: there are no moves"},
      {"goal = '1 2'\ninvreses = true", "2: unknown key 'invreses'"},
      {"goal = '1 2'\ngoal = '2 1'", "2: "},
      {"edges = []\ngoal = 12", "2: goal must be text"},
      {"edges = []\ngoal = ' / '", "2: the goal has no pieces"},
      {"edges = []\ngoal = '1:1 2'", "2: the label '1:1' holds ':'"},
      {"edges = []\ngoal = '1 - 2'", "2: '-' is a missing square"},
      {"edges = []\ngoal = '1 .'\njumps = 'king'", "3: a definition cannot have both"},
      {"edges = []\ngoal = '1 .'\ninverses = false", "3: inverses cannot be false"},
      {"edges = []\ngoal = '1 .'\ncases_are_targets = 1", "3: cases_are_targets must be true or"},
      {"goal = '1 .'\nedges = [[1, 3]]", "2: there is no slot 3"},
      {"goal = '1 .'\nedges = [[2, 2]]", "2: this edge joins slot 2 to itself"},
      {"goal = '1 .'\nedges = [1, 2]", "2: edges must be a list of pairs"},
      {"jumps = 'king'\ngoal = '''\nab.\nab\nabc\n'''", "4: this row has 2 squares"},
      {"goal = 'a.'\njumps = 'queen'", "2: jumps must be"},
      {"goal = 'a.'\njumps = [[0, 0]]", "2: the offset [0, 0] goes nowhere"},
      {"goal = 'a.'\njumps = [[1, -9223372036854775807]]", "2: this jump is longer than any"},
  });
}

TEST_CASE("TOML past the limits is refused") {
  const auto square_board = [](std::size_t side) {
    return "jumps = 'king'\ngoal = '" + testing::repeated(std::string(side, '.') + "/", side) + "'";
  };
  CHECK(toml_model(square_board(38)).moves.size() == 11100);
  check_toml_refusals({
      {square_board(39), "1: too many moves: the limit is 11030 for 1521 slots"},
      {square_board(129), "2: too many slots: the limit is 16384"},
      {"goal = 'a.'\nedges = []\nname = '" + std::string(201, 'n') + "'", "3: 'nnn"},
  });
}

TEST_CASE("hostile nesting and broken syntax are refused with their line") {
  const std::string dotted = testing::repeated("a.", 4000) + "a";
  check_toml_refusals({
      {testing::repeated("a.", 200'000) + "a = 1", "1: dotted keys nest too deeply"},
      {"[" + testing::repeated("'a' . ", 200'000) + "a]", "1: dotted keys nest too deeply"},
      {"a = [\n" + testing::repeated("{" + dotted + " = [\n", 100), "6: dotted keys nest too"},
      {testing::repeated("a.", kMaxSlots) + "a = 1", "1: unknown key 'a'"},
      {"edges = " + testing::repeated("[", 200'000), "1: Error while parsing value: exceeded"},
      {"edges = [[1, 2], }]", "1: Error"},
      {"[[ ,", "1: Error"},
      {"name = 1979-05-27T", "1: Error"},
      {"goal = '1'\nedges = []\nname = 'caf\xE9'", "3: this text is not UTF-8"},
      {"\ngoal = '''\n12\n", "3: Error"},
  });
  CHECK_THROWS_WITH(toml_model("name = \u201Cx\u201D"), ContainsSubstring("plain quotes"));
}

}  // namespace
}  // namespace strata::puzzles::definition_tests
