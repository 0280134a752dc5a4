#include "tools/render/plain_text.hpp"

#include "tests/support/catch.hpp"

namespace strata::cli {
namespace {

TEST_CASE("ordinary text of any script is printable as it is") {
  const std::string text = GENERATE("", "R2'", "é♞", "王将", "🟥", R"(\x1b)");
  CHECK(printable(text) == text);
}

TEST_CASE("control characters are spelled out") {
  CHECK(printable("a\x1b[2J\r\n\x7f") == R"(a\x1b[2J\x0d\x0a\x7f)");
  CHECK(printable("\xc2\x9b") == R"(\x9b)");
  CHECK(printable("\xe2\x80\xa8") == "\\u2028");
  CHECK(printable("\xef\xbf\xbf") == "\\uffff");
}

TEST_CASE("ill-formed UTF-8 is spelled out byte by byte") {
  CHECK(printable("\x80z") == R"(\x80z)");
  CHECK(printable("\xe7\x8e") == R"(\xe7\x8e)");
  CHECK(printable("\xe7zz") == R"(\xe7zz)");
  CHECK(printable("\xc0\xbc") == R"(\xc0\xbc)");
  CHECK(printable("\xed\xa0\x80") == R"(\xed\xa0\x80)");
  CHECK(printable("\xf4\x90\x80\x80") == R"(\xf4\x90\x80\x80)");
}

TEST_CASE("markup characters become entities") {
  CHECK(markup_escaped("<a b=\"c\">&'\x01") == R"(&lt;a b=&quot;c&quot;&gt;&amp;&#39;\x01)");
}

TEST_CASE("width is counted in terminal columns") {
  CHECK(display_width("♞é") == 2);
  CHECK(display_width("e\xcc\x81") == 1);
  CHECK(display_width("王🟥") == 4);
  CHECK(display_width("\x1b") == 4);
}

TEST_CASE("shortening keeps both ends and never splits a character") {
  CHECK(shortened("abcde", 5) == "abcde");
  CHECK(shortened("abcdef", 5) == "ab…ef");
  CHECK(shortened("一二三四五", 6) == "一…五");
  CHECK(shortened("abcde\xcc\x81xy", 5) == "ab…xy");
  for (std::size_t width = 0; width < 14; ++width) {
    CHECK(display_width(shortened("a王\xff王b王c", width)) <= width);
  }
}

TEST_CASE("a table aligns by columns, not bytes") {
  CHECK(aligned_table({{"n", "name", "z"}, {"100", "王"}, {"7", "é", "z"}}, 1) ==
        "  n  name  z\n"
        "100  王\n"
        "  7  é     z\n");
}

}  // namespace
}  // namespace strata::cli
