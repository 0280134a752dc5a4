#include "puzzles/group/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/damaged_file.hpp"
#include "tests/support/read_cases.hpp"
#include "tests/support/run_batch.hpp"
#include "tools/batch/judges.hpp"

namespace strata::testing {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view kEndHole = "11111\n01001\n1111 \n00001\n00000\n";
constexpr std::string_view kFrontHole = "01111\n 1111\n00111\n00001\n00000\n";
constexpr std::string_view kMiddleHole = "11110\n01111\n00 11\n10001\n00000\n";

ReadCases cases_of(const puzzles::Puzzle& definition, std::string_view judge,
                   std::string_view text) {
  const puzzles::Model& model = definition.model;
  return read_tolerantly({definition, case_syntax(definition, batch::find_judge(judge, model))},
                         text);
}

ReadCases cases_of(const std::string& puzzle, std::string_view judge, std::string_view text) {
  return cases_of(puzzles::load_puzzle(puzzle), judge, text);
}

ReadCases boards_of(std::string_view text) { return cases_of("knights", "uva10422", text); }

std::string three_boards() {
  return std::string(kEndHole) + std::string(kFrontHole) + std::string(kMiddleHole);
}

std::string with_separator(std::string_view boards, std::string_view separator) {
  std::string text;
  for (std::size_t at = 0; at < boards.size(); ++at) {
    text += boards[at];
    if (boards[at] != '\n' && boards[at + 1] != '\n') text += separator;
  }
  return text;
}

std::string joined_lines(const Texts& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace

TEST_CASE("boards read the same however they were saved") {
  const std::string boards = three_boards();
  const ReadCases clean = boards_of("3\n" + boards);
  REQUIRE(clean.cases.size() == 3);
  CHECK(clean.cases[0] == "1 1 1 1 1 0 1 0 0 1 1 1 1 1 . 0 0 0 0 1 0 0 0 0 0");
  CHECK(clean.messages.empty());

  const std::string stripped = replaced(boards, " \n", "\n");
  for (const std::string& text : Texts{
           boards,
           stripped,
           "Input:\n\n# sample\n3\n" + boards,
           "Case 1:\n" + std::string(kEndHole) + "Case #2:\n" + std::string(kFrontHole) +
               "Last: # of three\n" + std::string(kMiddleHole),
           "```text\n3\n" + boards + "```\n",
           "\xEF\xBB\xBF\"3\",,,,\n" + boards + ",,,,\n\x1A",
           replaced("3\n" + stripped, "\n", "\r\n"),
           replaced("3\n" + stripped, "\n", "\r"),
           replaced(boards, "\n", "\n\n"),
           replaced(boards, "\n", " \n"),
           replaced(boards, "\n", "\t # a note\n"),
           replaced(boards, "01001\n", "01001\n\n"),
           replaced("3\n" + stripped, "\n", "\n    "),
           replaced(boards, " ", "*"),
           replaced(boards, " ", "\t"),
           replaced(boards, " ", "\xC2\xA0"),
           with_separator(boards, " "),
           with_separator(boards, ","),
           replaced(with_separator(boards, "\t"), " ", ""),
           boards.substr(0, boards.size() - 1),
           "3\n" + joined_lines(clean.cases),
           clean.cases[0] + '\n' + std::string(kFrontHole) + clean.cases[2],
       }) {
    CAPTURE(text);
    CHECK(boards_of(text) == clean);
    CHECK(cases_of("knights", "", text) == clean);
  }
}

TEST_CASE("a bad board is named by its faulty row") {
  const auto fault_with = [](std::string_view row) {
    const ReadCases read = boards_of("3\n" + replaced(three_boards(), "00111\n", row));
    CHECK(read.cases.size() == 3);
    CHECK(read.cases.back() == boards_of(kMiddleHole).cases[0]);
    return joined_lines(read.messages);
  };
  CHECK(fault_with("00q11\n") == "in:9: unknown label 'q' (the labels are 0 1 .)\n");
  CHECK(fault_with("001110\n") == "in:9: expected a row of 5 squares, found '001110'\n");
  CHECK(fault_with("001\n") == "in:9: expected a row of 5 squares, found '001'\n");
  CHECK(fault_with("0011\n") ==
        "in:9: the row '0011' is short, and the board already has a hole\n");
  CHECK(boards_of(replaced(three_boards(), " 1111\n", " 11110\n")).messages ==
        Texts{"in:7: expected a row of 5 squares, found ' 11110'"});
  CHECK(fault_with("") == "in:7: this board has 4 rows, not 5\n");
  CHECK(fault_with("01111\n") == "in:7: warning: this case has 13 of '1' where the goal has 12\n");
}

TEST_CASE("a faulty record never gets a number, and costs as few others as it can") {
  for (const auto& [puzzle, judge] : {std::pair{"knights", ""},
                                      {"knights", "uva10422"},
                                      {"msquare", ""},
                                      {"sliding:3x2", ""},
                                      {"sliding:3x4", ""},
                                      {"msquare", "hdu1430"},
                                      {"sliding:3x3", "eight"}}) {
    const BatchRunner runner(puzzle, judge);
    const puzzles::CaseLanguage language(runner.definition,
                                         case_syntax(runner.definition, runner.judge));
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const DamagedFile file(language, seed);
      CAPTURE(puzzle, judge, seed, file.text);
      CHECK(file.broken_rule(read_in_chunks(language, file.text, 1000)).empty());
    }
  }
}

TEST_CASE("boards that two groupings fit are in doubt") {
  const std::string board = boards_of(kEndHole).cases[0];
  const std::string lost_middle = replaced(std::string(kEndHole), "01001\n", "");
  CHECK(boards_of(repeated(kEndHole, 2) + lost_middle + repeated(kEndHole, 300)).cases ==
        lines_in(repeated(board + '\n', 2) + "invalid\n" + repeated(board + '\n', 300)));
  CHECK(boards_of(repeated(kEndHole, 3).substr(0, 72)).cases == Texts{board, board, "invalid"});
  // Without its first row, the third board is clean with that of the fourth, and so on.
  const ReadCases read = boards_of(repeated(kEndHole, 2) + repeated(kEndHole, 3).substr(6));
  CHECK(read.cases == Texts{board, board, "invalid", "invalid", "invalid"});
  CHECK(read.messages.at(0).starts_with("in:11: this board is in doubt"));
}

TEST_CASE("titles are skipped before the first case, unless they are damaged cases") {
  const ReadCases titled = cases_of("msquare", "", "Sample Input\na,b,c\n1\n87654321\n");
  CHECK(titled == ReadCases{{"8 7 6 5 4 3 2 1"},
                            {"in:1: note: skipped 'Sample Input' and 1 more as a title"}});
  for (const char* damaged : {"87q54321", "1 2 q", "1234", "87654321:", "stack 1 2 3 4 of mine"}) {
    CAPTURE(damaged);
    CHECK(cases_of("msquare", "", std::string(damaged) + "\n87654321\n").cases ==
          Texts{"invalid", "8 7 6 5 4 3 2 1"});
  }
  CHECK(cases_of("msquare", "", "\nnothing here\n").messages.at(0).starts_with("in:2: no case"));
}

TEST_CASE("blank lines keep short boards apart, and headings are no cases") {
  const std::string good = std::string(kMiddleHole) + '\n';
  const std::string board = boards_of(good).cases[0];
  const std::string short_board = replaced(good, "11110\n", "");
  CHECK(boards_of(good + short_board + short_board + good + good).cases ==
        Texts{board, "invalid", "invalid", board, board});
  const ReadCases headed = boards_of("3\n" + repeated("Next board:\n" + good, 3));
  CHECK(headed == ReadCases{Texts(3, board)});
  const ReadCases named = boards_of("3\n" + repeated("Next board\n" + std::string(kMiddleHole), 3));
  CHECK(named.cases == Texts(3, board));
  CHECK(named.messages.at(0) == "in:2: 'Next board' is not part of a board");
}

TEST_CASE("words in place of a first row shift no later board") {
  // Each board begins with the same row, so the rows also make clean boards when taken one late.
  const std::string later = std::string(kMiddleHole) + std::string(kMiddleHole);
  const std::string board = boards_of(kMiddleHole).cases[0];
  const ReadCases read =
      boards_of("3\n" + replaced(std::string(kMiddleHole), "11110", "oops") + later);
  CHECK(read.cases == Texts{"invalid", board, board});
  CHECK(read.messages == Texts{"in:2: unknown label 'o' (the labels are 0 1 .)"});
}

TEST_CASE("boards with the wrong colours stay where they are") {
  puzzles::Random random(1, 0);
  std::string text = "2000\n";
  Texts boards;
  for (int board = 0; board < 2000; ++board) {
    std::string rows;
    const std::size_t hole = random.below(25);
    for (std::size_t square = 0; square < 25; ++square) {
      rows += square == hole ? '*' : "01"[random.below(2)];
      if (square % 5 == 4) rows += '\n';
    }
    text += rows;
    boards.push_back(with_separator(replaced(replaced(rows, "\n", ""), "*", ".") + '\n', " "));
    boards.back().pop_back();
  }
  CHECK(boards_of(text).cases == boards);
}

TEST_CASE("a first line is a count or a row, whichever makes boards") {
  const std::string board = boards_of(kEndHole).cases[0];
  for (const std::size_t count : {1, 2, 1000, 11111, 12000}) {
    const ReadCases wanted{.cases = Texts(count, board)};
    CAPTURE(count);
    CHECK(boards_of(repeated(kEndHole, count)) == wanted);
    CHECK(boards_of(std::to_string(count) + '\n' + repeated(kEndHole, count)) == wanted);
  }
  const ReadCases few = boards_of("10000\n" + std::string(kEndHole));
  CHECK(few == ReadCases{{board}, {"in:1: the count is 10000, but 1 case follows"}});
  CHECK(boards_of("0\n") == ReadCases{});
  CHECK(boards_of("Case 1:\n11111\n01101\n01101\n00111\n00001\n 0000\nCase 2:\n" +
                  std::string(kEndHole))
            .cases == Texts{"invalid", board});
}

TEST_CASE("each bad line is one invalid case") {
  const ReadCases read =
      cases_of("msquare", "", "1 2 3\n87654321 -> 1234567\n1234567x\n2,1,3,4;5,6,7,8 # ok\n");
  CHECK(read.cases == Texts{"invalid", "invalid", "invalid", "2 1 3 4 5 6 7 8"});
  CHECK(read.messages ==
        Texts{"in:1: expected 8 labels, found 3",
              "in:2: expected 8 labels, found 7 after the arrow",
              "in:3: unknown label 'x' (the labels are 1 2 3 4 5 6 7 8); --goal can set others"});
  CHECK(cases_of("knights", "", "11111/01111/00.11/00001/00000\nwhat\nnow\n1 1\n").cases.size() ==
        4);

  CHECK(cases_of("msquare", "", "sep=;\n#REF!;2;3;4;5;6;7;8\n").cases == Texts{"invalid"});

  const ReadCases flood = cases_of("msquare", "", repeated("1 2\n", 5000));
  CHECK(flood.cases.size() == 5000);
  CHECK(flood.messages.size() == 21);
  CHECK(flood.messages.back() == "... and 4980 more errors");
}

TEST_CASE("pairs and wrapped states keep their places") {
  const std::string pair = "1 2 . 4 5 3 7 8 6 -> 1 2 3 4 5 6 7 8 .";
  const ReadCases read =
      cases_of("sliding:3x3", "hdu3567",
               "Eight II:\n4\n12X453786\n\n12345678x\n12X45378\n12345678X\n12X453786 "
               "12345678X\n12X453786\n");
  CHECK(read.cases == Texts{pair, "invalid", pair, "invalid"});
  CHECK(read.messages == Texts{"in:6: expected 9 labels, found 8",
                               "in:9: this start has no target on the next line"});
  const std::string state = "1 2 3 . 4 6 7 5 8";
  CHECK(cases_of("sliding:3x3", "eight", "1 2 3\nx 4 6\n7 5 8\n1 2 4\n1 2 3 x 4 6 7 5 8").cases ==
        Texts{state, "invalid", state});
}

TEST_CASE("a lost or an added line shifts no later pair") {
  const std::string lines = "12345678\n87654321\n";
  const std::string pair = "1 2 3 4 5 6 7 8 -> 8 7 6 5 4 3 2 1";
  const auto pairs_of = [](const std::string& text) {
    return cases_of("msquare", "hdu1430", text).cases;
  };
  CHECK(pairs_of("2\n" + replaced(lines + lines, "\n", "\n\n")) == Texts{pair, pair});
  CHECK(pairs_of(repeated("From:\n12345678\nTo:\n87654321\n", 2)) == Texts{pair, pair});
  CHECK(pairs_of("12345678\n\n" + lines + '\n' + lines) == Texts{"invalid", pair, pair});
  CHECK(pairs_of(lines + "Part two\n" + lines) == Texts{pair, pair});
  CHECK(pairs_of(lines + "oops\n87654321\n" + lines) == Texts{pair, "invalid", pair});
}

TEST_CASE("a bad scramble is one invalid case, and so is an illegal state") {
  const puzzles::Puzzle definition = puzzles::parse_definition(
      "Set P 3 1\nSolved\nP\n1 2 3\nEnd\nMove R\nP\n2 3 1\nEnd\nIllegal P 1 3\n", "ring.tws");
  const ReadCases read = cases_of(definition, "",
                                  "ScrambleAlg a\nR\nEnd\n"
                                  "ScrambleAlg b\n\nQ\nEnd\n"
                                  "Scrambel c\nP\n2 1 3\nEnd\n"
                                  "Scramble no-end\nP\n2 1 3\n"
                                  "CPOS 102\n3 2 1\n");
  CHECK(read.cases == Texts{"2 3 1", "invalid", "invalid", "invalid", "2 1 3", "invalid"});
  CHECK(read.messages[0] == "in:6: unknown move 'Q'");
  CHECK(read.messages[3] == "in:16: '3' is illegal in slot 1 of 'P'");
}

}  // namespace strata::testing
