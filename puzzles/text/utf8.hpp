// Everything in strata is UTF-8. The C library's iconv does all the decoding.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace strata::puzzles {

struct CodePoint {
  char32_t code;
  std::size_t bytes;
};

/// Empty unless the text starts with well-formed UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);

/// The length of that character, or 0 if there is none.
std::size_t utf8_length(std::string_view text);

bool is_printable_utf8(std::string_view text);

/// The text begins with the byte order mark of UTF-16, as Windows programs write it.
bool has_utf16_mark(std::string_view bytes);

/// Turns UTF-16 that begins with its mark into UTF-8, chunk by chunk.
class Utf16Decoder {
 public:
  Utf16Decoder();

  /// Appends to `out`. A character that the chunk cuts short is finished by the next call.
  /// Returns false at a broken character, which a cut one in the last chunk is too.
  bool decode(std::string_view bytes, bool is_last, std::string& out);

 private:
  std::shared_ptr<void> converter_;
  std::string rest_;
};

}  // namespace strata::puzzles
