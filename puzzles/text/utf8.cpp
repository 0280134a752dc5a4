#include "puzzles/text/utf8.hpp"

#include <array>
#include <bit>

namespace strata::puzzles {

std::optional<CodePoint> first_code_point(std::string_view text) {
  constexpr std::array<char32_t, 5> kLeastOfLength = {0, 0, 0x80, 0x800, 0x10000};
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return CodePoint{lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;

  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = (code << 6) | (byte & 0x3F);
  }
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLeastOfLength[bytes] || code > 0x10FFFF || surrogate) return std::nullopt;
  return CodePoint{code, bytes};
}

std::size_t utf8_length(std::string_view text) {
  const std::optional<CodePoint> point = first_code_point(text);
  return point ? point->bytes : 0;
}

bool is_printable_utf8(std::string_view text) {
  while (const std::size_t length = utf8_length(text)) {
    const std::string_view character = text.substr(0, length);
    if (character < " " || (character >= "\x7F" && character < "\xC2\xA0")) return false;
    text.remove_prefix(length);
  }
  return text.empty();
}

}  // namespace strata::puzzles
