#include "puzzles/text/utf16.hpp"

#include "tests/support/catch.hpp"

namespace strata::puzzles {
namespace {

std::string utf16_bytes(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

std::string decoded_in_blocks(std::string_view bytes, bool big_endian, std::size_t block) {
  Utf16Decoder decoder(big_endian);
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += block) {
    decoder.decode(bytes.substr(at, block), text);
  }
  decoder.finish(text);
  return text;
}

TEST_CASE("UTF-16 is recognised with or without a byte order mark") {
  const bool big = GENERATE(false, true);
  const Encoding expected = big ? Encoding::utf16_big : Encoding::utf16_little;
  const DetectedEncoding marked = detect_encoding(utf16_bytes(u"\uFEFF1 2 3", big));
  CHECK(marked.encoding == expected);
  CHECK(marked.mark_bytes == 2);
  const DetectedEncoding bare = detect_encoding(utf16_bytes(u"# \u9A6C\n1 2 3", big));
  CHECK(bare.encoding == expected);
  CHECK(bare.mark_bytes == 0);
}

TEST_CASE("UTF-8, empty and binary input are not taken for UTF-16") {
  CHECK(detect_encoding("\xEF\xBB\xBFgoal").mark_bytes == 3);
  CHECK(detect_encoding("").encoding == Encoding::utf8);
  CHECK(detect_encoding("1 2 3\n").encoding == Encoding::utf8);
  CHECK(detect_encoding(std::string(100, '\0')).encoding == Encoding::utf8);
}

TEST_CASE("UTF-16 decodes alike wherever the blocks are cut") {
  const bool big = GENERATE(false, true);
  const std::size_t block = GENERATE(1, 2, 3, 127, 129, 4096);
  const std::size_t run = GENERATE(0, 60, 200);
  const std::u16string wide =
      std::u16string(run, u'a') + u"\u00E9\u0141\u265E\U0001F600" + std::u16string(2 * run, u'b');
  CHECK(decoded_in_blocks(utf16_bytes(wide, big), big, block) ==
        std::string(run, 'a') + "\u00E9\u0141\u265E\U0001F600" + std::string(2 * run, 'b'));
}

TEST_CASE("broken UTF-16 becomes replacement characters") {
  const std::u16string lone{0xD800, u'a', 0xDC00, u'b', 0xD800};
  CHECK(decoded_in_blocks(utf16_bytes(lone, false), false, 64) == "\uFFFDa\uFFFDb\uFFFD");
  CHECK(decoded_in_blocks(utf16_bytes(u"a", false) + "b", false, 64) == "a\uFFFD");
}

}  // namespace
}  // namespace strata::puzzles
