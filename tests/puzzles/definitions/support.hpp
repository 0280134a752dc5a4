// What the tests of the definition readers share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "puzzles/definitions/load.hpp"
#include "puzzles/model/state_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/text.hpp"

namespace strata::puzzles::definition_tests {

/// A text that must be refused, and part of the message.
struct Refusal {
  std::string text;
  std::string message;
};

inline std::string names_of_moves(const Model& model) {
  std::string names;
  for (const Move& move : model.moves) names += (names.empty() ? "" : " ") + move.name;
  return names;
}

/// The goal after the move at this index.
inline std::string goal_after(const Model& model, std::size_t move) {
  return format_state(model, puzzles::apply(model, model.moves.at(move), model.goal));
}

inline std::string counting_up(std::size_t first, std::size_t last) {
  std::string text;
  for (std::size_t number = first; number <= last; ++number) text += std::to_string(number) + " ";
  return text;
}

inline std::size_t states_reached(const Model& model) {
  return testing::oracle_census(model, model.goal, detail::Direction::forward).depths.size();
}

inline void check_same_puzzle(const Model& a, const Model& b) {
  CHECK(format_state(a, a.goal) == format_state(b, b.goal));
  CHECK(a.goal == b.goal);
  REQUIRE(names_of_moves(a) == names_of_moves(b));
  for (std::size_t move = 0; move < a.moves.size(); ++move) {
    CHECK(same_effect(a.moves[move], b.moves[move]));
  }
}

}  // namespace strata::puzzles::definition_tests
