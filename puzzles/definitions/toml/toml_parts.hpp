// Reading the parts of a definition from toml++'s tree. All of these throw LineFault.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <toml++/toml.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

inline std::size_t line_of(const toml::node& node) { return node.source().begin.line; }

[[noreturn]] inline void refuse(const toml::node& node, std::string_view cause) {
  throw LineFault(line_of(node), "{}", cause);
}

/// `demand` is the cause if the node is of another kind.
template <class Kind>
const Kind& expect(const toml::node& node, std::string_view demand) {
  if (!node.is<Kind>()) refuse(node, demand);
  if constexpr (toml::is_container<Kind>) {
    return *node.as<Kind>();
  } else {
    return node.as<Kind>()->get();
  }
}

inline void allow_only(const toml::table& table, std::initializer_list<std::string_view> keys,
                       std::string_view advice) {
  for (const auto& [key, value] : table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    throw LineFault(line_of(value), "unknown key {}: {}", quoted(key.str()), advice);
  }
}

/// The user counts slots from 1, and the model from 0.
inline Slot numbered_slot(std::int64_t number, std::size_t slots, std::size_t line) {
  if (number < 1 || number > static_cast<std::int64_t>(slots)) {
    throw LineFault(line, "there is no slot {}: the goal has slots 1 to {}", number, slots);
  }
  return static_cast<Slot>(number - 1);
}

inline Slot numbered_slot(const toml::node& node, std::size_t slots) {
  return numbered_slot(expect<std::int64_t>(node, "a slot must be a number"), slots, line_of(node));
}

/// A model with one set and no moves; with a grid if `is_board`. It has the `pieces`, or if that is
/// null those of the first goal.
Model read_toml_goal(const toml::node& goal, const toml::node* pieces, bool is_board);
/// Takes the same `goal` again, which may be a list or hold wildcards.
void add_toml_goals(Model& model, const toml::node& goal, bool has_wildcards);

/// The `[[move]]` tables. With `inverses`, X' follows each move X that does not undo itself.
void add_toml_permutations(Model& model, const toml::node& moves, bool inverses);
void add_toml_jumps(Model& model, const toml::node& jumps);
void add_toml_edges(Model& model, const toml::node& edges);

/// A whole definition that has the key `blocks`, but for its name.
Puzzle read_toml_blocks(const toml::table& root, const MoveChoice& choice);

}  // namespace strata::puzzles
