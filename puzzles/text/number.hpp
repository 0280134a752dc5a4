#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace strata::puzzles {

/// Empty unless all of the text is a decimal integer that the type can hold.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  return error == std::errc{} && end == last ? std::optional(value) : std::nullopt;
}

}  // namespace strata::puzzles
