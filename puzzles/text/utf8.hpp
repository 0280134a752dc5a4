#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace strata::puzzles {

struct CodePoint {
  char32_t code;
  std::size_t bytes;
};

/// Empty unless the text starts with well-formed UTF-8: no overlong form and no surrogate.
std::optional<CodePoint> first_code_point(std::string_view text);

/// The length of that character, or 0 if there is none.
std::size_t utf8_length(std::string_view text);

bool is_printable_utf8(std::string_view text);

}  // namespace strata::puzzles
