// A path finder with all that it needs, whose paths are replayed.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/short/finders.hpp"
#include "tests/support/catch.hpp"

namespace strata::testing {

class FinderSubject {
 public:
  explicit FinderSubject(puzzles::Model its_model) : model(towards_goal(std::move(its_model))) {}

  /// Fails the test unless the path is legal and reaches a goal.
  std::optional<detail::Path> find(puzzles::State state, const detail::PathRequest& request) const {
    auto path = finder->find(space.codec().pack(state).data(), request, context);
    if (!path) return path;
    for (const detail::MoveId move : *path) {
      if (!is_legal(model, model.moves[move], state)) FAIL("an illegal move in " << model.name);
      state = apply(model, model.moves[move], state);
    }
    if (!meets_a_goal(model, state)) FAIL("the path does not solve " << model.name);
    return path;
  }

  /// Fails the test if there is no path.
  std::size_t length(const puzzles::State& state, const detail::PathRequest& request) const {
    const std::optional<detail::Path> path = find(state, request);
    if (!path) FAIL("no path in " << model.name);
    return path->size();
  }

  detail::MemoryBudget memory;
  detail::Context context{memory};
  puzzles::Model model;
  puzzles::ModelSpace space{model};
  puzzles::Finder finder = path_finder_for(space, context);

 private:
  static puzzles::Model towards_goal(puzzles::Model given) {
    given.cases_are_targets = false;
    return given;
  }
};

}  // namespace strata::testing
