// States as people write them: `3:1 1 2 | 1 2`, `11111/01111/00.11/00001/00000`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// Takes the next label off the front, with its twist. Empty at the end of the text.
std::string_view take_token(std::string_view& text, bool one_character);

std::size_t count_tokens(std::string_view text, bool one_character);

class StateParser {
 public:
  /// Each of `hole_aliases` is read as `.`.
  explicit StateParser(const Model& model, std::string_view hole_aliases = {});

  /// Fills `state`, or returns what is wrong with the text. Does not count the pieces.
  std::optional<std::string> parse(std::string_view text, State& state) const;

 private:
  struct Name {
    std::string text;
    std::size_t set = 0;
    LabelId label = 0;
  };

  std::size_t places() const;
  std::size_t find_name(std::string_view text, std::size_t set) const;
  std::optional<std::string> parse_cells(std::string_view text, bool by_character,
                                         State& state) const;
  std::optional<std::string> parse_twisted(std::string_view token, std::size_t set,
                                           Cell& cell) const;

  const Model& model_;
  /// Open addressing; a free entry has no text.
  std::vector<Name> names_;
  bool labels_are_characters_ = true;
};

}  // namespace strata::puzzles
