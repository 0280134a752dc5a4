// Goals that more than one state meets: several of them, or with `?` for any piece.
//
// A pattern is a state in which some cells are `kAnyCell`. Its matches are the arrangements of the
// puzzle's pieces that agree with it elsewhere.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

inline std::span<const State> goals_of(const Model& model) {
  return model.goals.empty() ? std::span(&model.goal, 1) : model.goals;
}

bool has_wildcards(const State& pattern);

/// Does not count the pieces.
bool meets_a_goal(const Model& model, const State& state);

/// The first label that the pattern holds more often than `pieces` does.
std::optional<LabelId> surplus_label(const Model& model, const State& pattern, const State& pieces);

/// The pattern with the rest of `pieces` under its wildcards, each in its own slot if it can be.
/// If the pattern has a surplus label, the result has other pieces than `pieces`.
State filled(const Model& model, State pattern, const State& pieces);

/// The matches of all the model's goals, counting banned and shared ones too.
double most_matches(const Model& model);

/// Shows each match that is not banned, for as long as `visit` returns true.
void for_each_match(const Model& model, const State& pattern,
                    const std::function<bool(const State&)>& visit);

/// Makes these the model's goals, over the pieces of its present one. Throws InputError if one
/// has other pieces or no legal match, or if cases are targets and it is not a single state.
void set_goals(Model& model, std::vector<State> patterns);

/// The labels that some goal shows. A projection onto these has exactly the puzzle's paths.
std::vector<LabelId> named_labels(const Model& model);

}  // namespace strata::puzzles
