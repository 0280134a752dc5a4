// Windows programs often save text as UTF-16. Everything past this file reads UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace strata::puzzles {

enum class Encoding { utf8, utf16_little, utf16_big };

struct DetectedEncoding {
  Encoding encoding = Encoding::utf8;
  /// The length of the byte order mark, which the caller skips.
  std::size_t mark_bytes = 0;
};

/// Goes by the byte order mark or, with none, by where the zero bytes fall.
DetectedEncoding detect_encoding(std::string_view first_bytes);

/// Turns UTF-16 into UTF-8, block by block. A surrogate with no partner becomes U+FFFD.
class Utf16Decoder {
 public:
  explicit Utf16Decoder(bool big_endian) : big_endian_(big_endian) {}

  /// Appends to `out`. A character that the block cuts short is finished by the next call.
  void decode(std::string_view bytes, std::string& out);

  /// Appends U+FFFD if the input ended within a character.
  void finish(std::string& out);

 private:
  char32_t unit(char first, char second) const;
  void decode_unit(char32_t code, std::string& out);

  bool big_endian_;
  std::optional<char> split_byte_;
  std::optional<char32_t> high_surrogate_;
};

}  // namespace strata::puzzles
