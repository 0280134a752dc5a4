#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzles/group/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/read_cases.hpp"
#include "tests/support/text.hpp"
#include "tools/batch/judges.hpp"

namespace strata::testing {
namespace {

using Words = std::vector<std::string>;
using TextPairs = std::vector<std::pair<std::string, std::string>>;

class LineReader {
 public:
  explicit LineReader(const std::string& puzzle) : LineReader(puzzles::load_puzzle(puzzle)) {}
  explicit LineReader(puzzles::Puzzle definition)
      : definition_(std::move(definition)),
        language_(definition_, batch::case_syntax(definition_, nullptr)) {}

  const puzzles::Puzzle& puzzle() const { return definition_; }
  const puzzles::Model& model() const { return definition_.model; }
  ReadCases file(const std::string& text) const { return read_in_chunks(language_, text, 1 << 20); }

  /// The state or the pair that the line is, or `invalid`.
  std::string operator()(const std::string& text) const {
    return fmt::to_string(fmt::join(after_a_case(text).cases, " and "));
  }
  std::string cause(const std::string& text) const { return after_a_case(text).messages.at(0); }

 private:
  ReadCases after_a_case(const std::string& text) const {
    ReadCases read = file(format_state(model(), model().goal) + '\n' + text + '\n');
    read.cases.erase(read.cases.begin());
    return read;
  }

  puzzles::Puzzle definition_;
  puzzles::CaseLanguage language_;
};

std::string spaced(const Words& words) { return fmt::to_string(fmt::join(words, " ")); }

void check_all_read_as(const LineReader& read, const Words& texts, const std::string& wanted) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(read(text) == wanted);
  }
}

void check_read_alike(const LineReader& read, const TextPairs& pairs) {
  for (const auto& [text, plain] : pairs) {
    CAPTURE(text);
    CHECK(read(plain) != "invalid");
    CHECK(read(text) == read(plain));
  }
}

constexpr std::string_view kAnyMarks = "!\"$%&'()*+,-./:;<=>@[\\]^_`{|}~";

/// What the manual says that these labels mean, with a mark before or after the one at `index`.
std::string with_state_mark(const puzzles::Puzzle& puzzle, Words labels, std::size_t index,
                            char mark, bool is_after) {
  const puzzles::Model& model = puzzle.model;
  const std::size_t gap = index + (is_after ? 1 : 0);
  const bool is_inside = gap > 0 && gap < labels.size();
  if (mark == '/' || mark == '|') {
    const auto& grid = model.grid ? model.grid : puzzle.notation.sheet;
    if (is_inside && grid && (grid->rows != 2 || gap != grid->columns)) return "invalid";
    if (is_inside && puzzle.notation.sheet) std::reverse(labels.begin() + 4, labels.end());
  } else if ((mark == '-' || mark == '+') && !is_after && model.sets[0].twists == 2) {
    labels[index] += mark == '-' ? ":1" : "";
  } else if (mark != ',' && mark != ';' && (mark != '.' || !is_after || labels[index] == ".")) {
    return "invalid";
  }
  return spaced(labels);
}

}  // namespace

TEST_CASE("one mark in a state has its meaning, or makes it invalid") {
  for (const char* puzzle : {"pancake:5", "pancake:12", "burnt:4", "burnt:11", "sliding:2x3",
                             "sliding:4x4", "msquare"}) {
    const LineReader read(puzzle);
    puzzles::Random random(20, 0);
    Words labels;
    for (const puzzles::Cell cell : read.model().goal) {
      labels.push_back(read.model().labels[cell.label].name);
    }
    for (int round = 0; round < 400; ++round) {
      std::swap(labels[random.below(labels.size())], labels[random.below(labels.size())]);
      const char mark = kAnyMarks[random.below(kAnyMarks.size())];
      const std::size_t index = random.below(labels.size());
      const bool is_after = random.below(2) == 1;
      Words marked = labels;
      marked[index].insert(is_after ? marked[index].size() : 0, 1, mark);
      // Among clean lines, so that a layout has been learned when the mark is met.
      const std::string clean = repeated(spaced(labels) + '\n', 20);
      CAPTURE(puzzle, spaced(marked));
      const std::string line = spaced(marked) + '\n';
      const Words cases = read.file(std::string(clean).append(line).append(clean)).cases;
      REQUIRE(cases.size() == 41);
      CHECK(cases[20] == with_state_mark(read.puzzle(), labels, index, mark, is_after));
    }
  }
}

TEST_CASE("one mark in a scramble has its meaning, or makes it invalid") {
  const LineReader read("cube333");
  const Words turns{"R", "U", "F", "Lw", "M", "y"};
  puzzles::Random random(21, 0);
  for (int round = 0; round < 1500; ++round) {
    Words moves(4);
    for (std::string& move : moves) move = turns[random.below(turns.size())];
    const char mark = kAnyMarks[random.below(kAnyMarks.size())];
    const std::size_t index = random.below(moves.size());
    const bool is_after = random.below(2) == 1;
    Words marked = moves;
    marked[index].insert(is_after ? marked[index].size() : 0, 1, mark);
    const bool inverts = mark == '\'' && is_after;
    if (inverts) moves[index] = repeated(moves[index] + ' ', 3);
    CAPTURE(spaced(marked));
    CHECK(read(spaced(marked)) ==
          (inverts || mark == ',' || mark == ';' ? read(spaced(moves)) : "invalid"));
  }
}

TEST_CASE("brackets and quotes stand round whole states, rows or labels") {
  const LineReader read("pancake:4");
  check_all_read_as(
      read,
      {"(3 1 2 4)", "[[3,1],[2,4]]", "31/24", "3|1|2|4", "'3','1','2','4'",
       R"("[""3"",""1"",""2"",""4""]")", "[[3 1 2 4]", " [3 1 2 4]],", "[\"3124\",",
       "\u201C3 1 2 4\u201D", "3.0,1.0,2.0,4.0", "[3. 1. 2. 4.]", "0.3e+01 1 2E+00 4.00"},
      "3 1 2 4");
  check_all_read_as(read,
                    {"(1,2)(3,4)", "(1 2) (3 4)", "[(1,2)(3,4)]", "[1,2],[3,4]", "[[1,2,3],[4]]",
                     "1 (2 3) 4", "[1 2 3 4", "1 2 3 4)", "[1 2 3 4)", "1' 2 3 4'", "\"1\"2 3 4",
                     "1 2 // 3 4", "1 2 3 4 ()", "[]", "3.5 1 2 4", "3.0 124", "3.0e1 1 2 4",
                     repeated("[", 99) + "1 2 3 4" + repeated("]", 99)},
                    "invalid");
  check_all_read_as(read, {"\"2134 -> 1243\"", "[2134 -> 1243]", "'2134' -> '1243'"},
                    "2 1 3 4 -> 1 2 4 3");
  CHECK(LineReader("burnt:3")("\u22122 \u22121.0 +3") == "2:1 1:1 3");
  CHECK(LineReader("burnt:3")("1-2-3") == "invalid");
}

TEST_CASE("rows are those of the board, the sheet or the sets") {
  const LineReader board("sliding:2x3");
  check_all_read_as(
      board,
      {"123/405", "[1,2,3],[4,0,5]", "[1 2 3; 4 0 5]", "1|2|3|4|0|5", "1. 2. 3.\n4. 0. 5.",
       "[[1.0 2.0 3.0]\n [4.0 0.0 5.0]]", "(1 2 3)\n(4 0 5)", "| 1 | 2 | 3 |\n| 4 | 0 | 5 |"},
      "1 2 3 4 . 5");
  CHECK(board("1 2 3 4 5.") == "1 2 3 4 5 .");
  for (const char* text : {"1 2/0 4/3 5", "[[1,2],[0,4],[3,5]]", "[1 2; 0 4; 3 5]"}) {
    CHECK(board.cause(text) == "in:2: expected a 2x3 board, found 3x2");
  }
  CHECK(board.cause("12/3405") == "in:2: expected a 2x3 board, found rows of 2+4 labels");
  CHECK(board("1/2 3\n4 0 5") == "invalid");
  CHECK(LineReader("knights")("11111\n01111\n00'.11\n00001\n00000") == "invalid");

  const LineReader sheet("msquare");
  CHECK(sheet.file(repeated("1234/8765\n", 99)) == ReadCases{Words(99, "1 2 3 4 5 6 7 8")});
  CHECK(sheet("[[8,7,6,5],[1,2,3,4]]") == "8 7 6 5 4 3 2 1");
  CHECK(LineReader("cube333").cause("1 2 3 4 5 6 7 | 8 1 2 3 4 5 6 7 8 9 10 11 12") ==
        "in:2: expected sets of 8+12 labels, found 7+13");
}

TEST_CASE("scrambles have groups, and commutators where moves have powers") {
  const LineReader cube("cube333");
  check_read_alike(cube, {{"[R, U]", "R U R' U'"},
                          {"\"[R U: [F, D]]\"", "R U F D F' D' U' R'"},
                          {"(R U)2'", "U' R' U' R'"},
                          {"(R U)105000000000000001", "R U"},
                          {"R U // F -> D:", "R U"},
                          {"RUR'U2", "R U R' U2"},
                          {"R\u2032 U\u2019 . F3 D1", "R' U' F' D"},
                          {R"(["R","U"])", "R U"},
                          {R"([['R', "U'"],)", "R U'"},
                          {"['R' 'U']", "R U"}});
  check_all_read_as(
      cube,
      {"[R, U, F]", "[R U]", "[R,]", "(R U", "R U)", "(R U)x3", "R / U", "R 'U F'", "R0",
       repeated("(", 9999) + "R", "(R)" + repeated("9", 30), repeated("RUF", 8)},
      "invalid");
  CHECK(cube("// R U").empty());
  CHECK(cube.cause("Q2 W U") == "in:2: unknown move 'Q2'");
  CHECK(LineReader("cube222")("UFUFRRRRFDFDDBDBLLLLUBUB") == "invalid");

  const LineReader stack("pancake:20");
  check_read_alike(stack, {{"[F2, F3]", "F2 F3"}, {"(F2F3)2", "F2 F3 F2 F3"}});
  check_all_read_as(stack, {"F2 F21", "[F2: F3]", "(F2 F3)'"}, "invalid");
  const LineReader board("sliding:2x2");
  check_read_alike(board, {{"(lurd)4", "l u r d"}});
  CHECK(board.cause("(l)2") == "in:2: move 2, 'l', is illegal there");
  CHECK_THAT(board.cause("((lr)99999)99999"), ContainsSubstring("the limit is 1000000 moves"));
}

TEST_CASE("a definition's scrambles keep its names and its bans") {
  const LineReader read(puzzles::parse_definition(
      "Set P 4 1\nSolved\nP\n1 2 3 4\nEnd\nMove A\nP\n2 3 1 4\nEnd\nMove A1\nP\n1 2 4 3\nEnd\n"
      "Move 1B\nP\n2 1 3 4\nEnd\nMove B\nP\n1 3 2 4\nEnd\nMove (c)\nP\n4 2 3 1\nEnd\n"
      "Illegal P 2 4\n",
      "p.tws"));
  CHECK(read("A1") == "1 2 4 3");
  CHECK(read("(c)") == "4 2 3 1");
  check_read_alike(read, {{"A4", "A"}, {"[A, B]", "A B A' B"}});
  CHECK(read.cause("[A1: B]") == "in:2: move 2, 'B', is illegal there");
  CHECK_THAT(read.cause("A1B"), ContainsSubstring("more than one way"));
}

TEST_CASE("a cube's scramble is for the cube as it is then held") {
  check_read_alike(LineReader("cube333"), {{"Rw", "L"},
                                           {"R y", "F"},
                                           {"R z", "D"},
                                           {"M x", "R L'"},
                                           {"E y", "U D'"},
                                           {"S z'", "F' B"},
                                           {"r U x'", "L F"}});
  check_read_alike(LineReader("cube222"),
                   {{"L", "R"}, {"D B'", "R F'"}, {"R y", "F"}, {"Rw M", "R"}, {"x y z", "U4"}});
  CHECK(LineReader("cube222")("R") == "5:2 1:1 3 4 6:1 2:2 7");
}

TEST_CASE("only a CSV header or prose is a title") {
  const auto first_of = [](const char* puzzle, const std::string& line) {
    const LineReader read(puzzle);
    const Words cases =
        read.file(line + '\n' + format_state(read.model(), read.model().goal)).cases;
    return cases.size() == 1 ? "title" : cases.at(0);
  };
  for (const char* line : {"Pancake stacks, week 3", "p1,p2,p3,p4", ",first,second", "Week 7, 1998",
                           "\u714E\u997C\u6392\u5E8F", "=====", "UVa 679"}) {
    CAPTURE(line);
    CHECK(first_of("pancake:4", line) == "title");
  }
  for (const char* line : {"10 30 20 40", "Q2 W' Q", "Scramble 1: F2", "F2,F9", "1234567890123",
                           "mine 10 30 20 40", "???", "Q',W,E'", "5.5 6.5"}) {
    CAPTURE(line);
    CHECK(first_of("pancake:4", line) == "invalid");
  }
  CHECK(first_of("sliding:3x3", "a,b,c,d,e,f,g,h,i") == "title");
  CHECK(first_of("sliding:3x3", "ullqdr") == "invalid");
  CHECK(first_of("cube222", "WWWWOOOOGGGGRRRRBBBBYYYY") == "invalid");
  CHECK(first_of("cube333", "3Rw2 2U' 3Fw") == "invalid");
}

TEST_CASE("no hint leads to a misreading") {
  const auto has_hint = [](const char* puzzle, const char* text, const char* flag) {
    return LineReader(puzzle).cause(text).find(flag) != std::string::npos;
  };
  CHECK_FALSE(has_hint("cube333", "Q2 R U", "--ids"));
  CHECK_FALSE(has_hint("cube333", "R* U F", "--ids"));
  CHECK_FALSE(has_hint("pancake:4", "5 1 2 3 4", "--ids"));
  CHECK_FALSE(has_hint("pancake:4", "1 2 3 4 4", "--ids"));
  CHECK_FALSE(has_hint("pancake:4", "0 2 3 4", "--zero-based"));
  CHECK_FALSE(has_hint("pancake:4", "-2 1 3 4", "--goal"));
  CHECK(has_hint("pancake:4", "1.0 0.0 2.0 3.0", "--zero-based"));
}

}  // namespace strata::testing
