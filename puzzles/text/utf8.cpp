#include "puzzles/text/utf8.hpp"

#include <cerrno>
#include <cstdint>
#include <span>
#include <system_error>

#include <iconv.h>

namespace strata::puzzles {
namespace {

std::shared_ptr<void> open_converter(const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::system_error(errno, std::generic_category(), "cannot start iconv");
  }
  return {converter, iconv_close};
}

/// Takes whole characters off the front of `text`, and returns how many bytes they became.
std::size_t convert_text(iconv_t converter, std::string_view& text, std::span<char> out) {
  char* from = const_cast<char*>(text.data());
  char* to = out.data();
  std::size_t left = text.size();
  std::size_t room = out.size();
  iconv(converter, &from, &left, &to, &room);
  text = {from, left};
  return out.size() - room;
}

}  // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
  if (text.empty()) return std::nullopt;
  char32_t code = static_cast<unsigned char>(text.front());
  if (code < 0x80) return CodePoint{code, 1};
  thread_local const std::shared_ptr<void> converter = open_converter("UTF-8", "UTF-32LE");
  std::string_view rest = text.substr(0, sizeof code);
  if (convert_text(converter.get(), rest, {reinterpret_cast<char*>(&code), sizeof code}) == 0) {
    return std::nullopt;
  }
  return CodePoint{code, static_cast<std::size_t>(rest.data() - text.data())};
}

std::size_t utf8_length(std::string_view text) {
  const std::optional<CodePoint> point = first_code_point(text);
  return point ? point->bytes : 0;
}

bool is_printable_utf8(std::string_view text) {
  while (const std::optional<CodePoint> point = first_code_point(text)) {
    if (point->code < ' ' || (point->code >= 0x7F && point->code < 0xA0)) return false;
    text.remove_prefix(point->bytes);
  }
  return text.empty();
}

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

Utf16Decoder::Utf16Decoder() : converter_(open_converter("UTF-16", "UTF-8")) {}

bool Utf16Decoder::decode(std::string_view bytes, bool is_last, std::string& out) {
  constexpr std::size_t kLongestCharacter = 4;
  std::string_view text = rest_ += bytes;
  const std::size_t begin = out.size();
  out.resize(begin + 2 * text.size());
  out.resize(begin + convert_text(converter_.get(), text, std::span(out).subspan(begin)));
  rest_.erase(0, rest_.size() - text.size());
  return is_last ? rest_.empty() : rest_.size() < kLongestCharacter;
}

}  // namespace strata::puzzles
