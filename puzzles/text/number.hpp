#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace strata::puzzles {

/// Empty unless all of the text is a decimal integer that the type can hold.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace strata::puzzles
