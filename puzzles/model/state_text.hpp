// States as people write them: `3:1 1 2 | 1 2`, `11111/01111/00.11/00001/00000`.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Single spaces, no `/` and no `:0`.
std::string format_state(const Model& model, const State& state);

/// A user's text in quotes, shortened and with control characters escaped, fit for a message.
std::string quoted(std::string_view text);

class StateParser {
 public:
  /// Each of `hole_aliases` is read as `.`.
  explicit StateParser(const Model& model, std::string_view hole_aliases = {});

  /// Fills `state`, or returns what is wrong with the text. Does not count the pieces.
  std::optional<std::string> parse(std::string_view text, State& state) const;

 private:
  std::optional<std::string> parse_cell(std::string_view token, std::size_t set, Cell& cell) const;

  const Model& model_;
  std::vector<std::map<std::string, LabelId, std::less<>>> labels_by_set_;
  bool labels_are_characters_ = true;
};

}  // namespace strata::puzzles
