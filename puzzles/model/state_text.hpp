// States as people write them: `3:1 1 2 | 1 2`, `11111/01111/00.11/00001/00000`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Single spaces, no `/` and no `:0`.
std::string format_state(const Model& model, const State& state);

/// A user's text in quotes, shortened and with control characters escaped, fit for a message.
/// It is an object because a function would lose to `std::quoted` for a `std::string`.
inline constexpr struct Quoter {
  std::string operator()(std::string_view text) const;
} quoted;

/// The length of the space, comma or other separator at the front, or 0. `text` is not empty.
inline std::size_t separator_length(std::string_view text) {
  switch (text.front()) {
    case ' ':
    case '\t':
    case ',':
    case ';':
    case '/':
    case '|':
    case '"':
      return 1;
    case '\xC2':
      return text.starts_with("\xC2\xA0") ? 2 : 0;  // a no-break space
    default:
      return 0;
  }
}

/// Takes the next stretch between separators off the front. Empty at the end of the text.
std::string_view take_word(std::string_view& text);

}  // namespace strata::puzzles
