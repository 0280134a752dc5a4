#include "puzzles/text/utf8.hpp"

#include "tests/support/catch.hpp"

namespace strata::puzzles {
namespace {

std::string marked_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u'\uFEFF' + std::u16string(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

std::string decoded_in_blocks(std::string_view bytes, std::size_t block) {
  REQUIRE(has_utf16_mark(bytes));
  Utf16Decoder decoder;
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += block) {
    if (!decoder.decode(bytes.substr(at, block), at + block >= bytes.size(), text)) return "broken";
  }
  return text;
}

TEST_CASE("UTF-16 decodes alike wherever the blocks are cut") {
  const bool big = GENERATE(false, true);
  const std::size_t block = GENERATE(1, 2, 3, 4096);
  CHECK(decoded_in_blocks(marked_utf16(u"a\u00E9\u265E\U0001F600b", big), block) ==
        "a\u00E9\u265E\U0001F600b");
  CHECK(decoded_in_blocks(marked_utf16(u"a", big) + "b", block) == "broken");
  for (const std::u16string& lone :
       {std::u16string{0xD800, u'a', u'b'}, std::u16string{u'a', 0xD800}}) {
    CHECK(decoded_in_blocks(marked_utf16(lone, big), block) == "broken");
  }
}

TEST_CASE("only well-formed UTF-8 has a first character") {
  CHECK(first_code_point("\u265Ex").value().code == 0x265E);
  CHECK(utf8_length("\u00E9\u00E9") == 2);
  CHECK(utf8_length("\U0001F600") == 4);
  for (const char* text :
       {"", "\xE2\x99", "\x80", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    CHECK(utf8_length(text) == 0);
  }
}

}  // namespace
}  // namespace strata::puzzles
