// Goals that more than one state meets: several of them, or with wildcards. `?` is any piece, `?:0`
// any piece with that twist, and `3:?` that piece with any twist.
//
// A pattern is a state in which some cells have `kAnyLabel`, `kAnyTwist` or both. Its matches are
// the arrangements of the puzzle's pieces that agree with it elsewhere.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

inline std::span<const State> goals_of(const Model& model) {
  return model.goals.empty() ? std::span(&model.goal, 1) : model.goals;
}

/// `LABEL:TWIST` in its one form, where either may be a wildcard. With no twists to tell apart,
/// `?:0` is `?` and `3:?` is `3`.
Cell goal_cell(const Model& model, const PieceSet& set, LabelId label, std::uint16_t twist);

bool has_wildcards(const State& pattern);

/// Some cell is `?` or like `?:0`, so the pattern does not show all the pieces.
bool hides_pieces(const State& pattern);

/// The cell is like `?:0`.
inline bool asks_only_twist(Cell cell) { return cell.label == kAnyLabel && cell != kAnyCell; }

/// The cell is like `3:?`.
inline bool asks_only_label(Cell cell) { return cell.twist == kAnyTwist && cell != kAnyCell; }

/// A wanted twist counts modulo the piece's own, so a piece whose twist is ignored meets any `?:1`.
/// Does not count the pieces.
bool meets(const Model& model, const State& state, const State& pattern);

/// Does not count the pieces.
bool meets_a_goal(const Model& model, const State& state);

/// The first label that the pattern holds more often than `pieces` does.
std::optional<LabelId> surplus_label(const Model& model, const State& pattern, const State& pieces);

/// The pattern with the rest of `pieces` under its wildcards, each in its own slot if it can be.
/// If the pattern has a surplus label, the result has other pieces than `pieces`.
/// The twist of a `?:1` stays even on a piece that ignores it, for `KeyCodec::pattern_of` to find.
State filled(const Model& model, State pattern, const State& pieces);

/// At least the number of matches of all the model's goals. It is 1 only if there is no other.
double most_matches(const Model& model);

/// Shows each match that is not banned, for as long as `visit` returns true.
void for_each_match(const Model& model, const State& pattern,
                    const std::function<bool(const State&)>& visit);

/// Makes these the model's goals, over the pieces of its present one. Throws InputError if one
/// has other pieces or no legal match, or if cases are targets and it is not a single state.
void set_goals(Model& model, std::vector<State> patterns);

/// The labels that some goal shows.
std::vector<LabelId> named_labels(const Model& model);

/// For each label, whether the twist of such a piece can decide if a goal is met.
std::vector<bool> twists_that_matter(const Model& model);

/// For each label, the first that can trade places with it in every goal and leave the same goals,
/// as a cube's slice edges can if the goals list all their orders. Only single pieces trade.
std::vector<LabelId> interchangeable_labels(const Model& model);

}  // namespace strata::puzzles
