#include "puzzles/definitions/load.hpp"

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/text/utf8.hpp"
#include "tests/puzzles/definitions/support.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::puzzles::definition_tests {
namespace {

std::string example_path(const std::string& file) {
  return STRATA_SOURCE_DIR "/examples/puzzles/" + file;
}

std::string widened(std::string_view ascii, bool big_endian) {
  std::string bytes;
  for (const char letter : ascii)
    bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

TEST_CASE("a name that is no definition file is a built-in puzzle") {
  const Puzzle definition = load_puzzle("pancake:4", {.only = {"F2", "F4"}});
  CHECK(names_of_moves(definition.model) == "F2 F4");
  CHECK(definition.notation.scrambles == nullptr);
  CHECK_THROWS_WITH(load_puzzle("cube.txt"), ContainsSubstring("give a .toml, .tws or .json file"));
}

TEST_CASE("the knights written as TOML are the built-in knights") {
  check_same_puzzle(load_puzzle(example_path("knights.toml")).model, load_puzzle("knights").model);
}

TEST_CASE("the example puzzles reach the states that they should") {
  const auto reached = [](const std::string& file) {
    return states_reached(load_puzzle(example_path(file)).model);
  };
  CHECK(reached("floppy.tws") == 192);
  CHECK(reached("hungarian-rings.toml") == 3150);  // 10! / (2! 4! 4!)
  CHECK(reached("siding.toml") == 1680);           // 8 * 7 * 6 * 5
  CHECK(load_puzzle(example_path("shuffles.toml")).model.cases_are_targets);
  CHECK(load_puzzle(example_path("petersen.toml")).model.moves.size() == 30);
}

TEST_CASE("a definition loads alike however it was saved") {
  const std::string path = example_path(GENERATE("floppy.tws", "knights.toml", "siding.toml"));
  const std::string clean = read_definition_file(path);
  const std::string windows = testing::replaced(clean, "\n", "\r\n");
  for (const std::string& saved :
       {windows, testing::replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + windows,
        "\xFF\xFE" + widened(windows, false), "\xFE\xFF" + widened(clean, true),
        testing::replaced(clean, " ", "\xC2\xA0"), testing::replaced(clean, "\n", " \t\n"),
        clean.substr(0, clean.size() - 1), "# Latin-1: caf\xE9\n" + clean}) {
    check_same_puzzle(parse_definition(saved, path).model, load_puzzle(path).model);
  }
}

TEST_CASE("line numbers do not depend on the line endings") {
  const std::string text =
      testing::replaced("Set P 2 1\n\nSolved\nQ\n", "\n", GENERATE("\n", "\r\n", "\r"));
  CHECK_THROWS_WITH(parse_definition(text, "P.TWS"), "P.TWS:4: unknown set 'Q'");
}

TEST_CASE("a missing, binary or oversized file is refused by name") {
  CHECK_THROWS_WITH(load_puzzle(example_path("none.toml")),
                    ContainsSubstring("none.toml: No such"));
  CHECK_THROWS_WITH(parse_definition(std::string(64, '\0'), "zeros.tws"),
                    "zeros.tws:1: a zero byte: this is not a text file");

  const testing::ScratchFolder folder;
  folder.write("large.tws", std::string(kMaxDefinitionBytes + 1, '\n'));
  CHECK_THROWS_WITH(load_puzzle(folder.path() / "large.tws"),
                    ContainsSubstring("the limit is 4 MiB"));
}

TEST_CASE("only well-formed UTF-8 without control characters is printable") {
  CHECK(is_printable_utf8("R\u00E9 \u265E \U0001F600"));
  CHECK_FALSE(is_printable_utf8(GENERATE("\x1B[0m", "\x7F", "\xC2\x9B", "\xE9", "\x80", "\xC0\xAF",
                                         "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x99")));
}

}  // namespace
}  // namespace strata::puzzles::definition_tests
