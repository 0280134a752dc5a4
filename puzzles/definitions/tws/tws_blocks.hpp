// The lines up to an End: for each set, its name, a row of pieces and perhaps a row of twists.
// The same shape spells a goal, a move and a scramble. All of these throw LineFault.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/definitions/tws/tws_lines.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A set as the file speaks of it, beside the model's PieceSet of the same index.
struct TwsSet {
  /// Stands for a `?` among the pieces. It sorts after every number.
  static constexpr unsigned kUnknownPiece = 1'000'000'000;

  std::size_t slots = 0;
  unsigned twists = 1;
  /// The goal's distinct pieces, counted from 0 and ascending.
  std::vector<unsigned> pieces;
  /// The label of each of those. `Illegal` and CPOS name a piece by its place here.
  std::vector<LabelId> labels;
};

struct TwsSets {
  std::vector<TwsSet> all;
  std::map<std::string, std::size_t, std::less<>> index_by_name;

  std::size_t index_of(std::string_view name, std::size_t line) const;
};

/// What the goal has in one slot.
struct GoalPiece {
  /// From 0.
  unsigned piece = 0;
  unsigned twist = 0;
  /// Its twists count modulo this.
  unsigned twists = 1;
};

/// Gives the model a set, whose labels count from `first`, and `set` those labels. Stops at
/// identical pieces that count twists differently, and returns their label.
std::optional<std::string> add_goal_set(const std::string& name, std::span<const GoalPiece> goal,
                                        unsigned first, TwsSet& set, Model& model);

/// Reads `Solved` or `StartState`: gives the model its sets and goal, and `sets` their labels.
void read_tws_goal(TwsLines& lines, const TwsLine& opening, TwsSets& sets, Model& model);

/// Reads `Move` or `MoveTransformation`.
Move read_tws_move(TwsLines& lines, const TwsLine& opening, const TwsSets& sets,
                   const Model& model);

/// Reads `Scramble`, `ScrambleState` or a scramble file's `StartState`.
void read_tws_state(TwsLines& lines, const TwsLine& opening, const TwsSets& sets,
                    const Model& model, State& state);

}  // namespace strata::puzzles
