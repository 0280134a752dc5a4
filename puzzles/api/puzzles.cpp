#include "strata/puzzles.hpp"

#include "puzzles/api/exploration.hpp"
#include "puzzles/api/resources.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/definitions/permutation_lists.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata {

const std::string& LoadedPuzzle::name() const { return definition_->model.name; }

std::string LoadedPuzzle::goal() const {
  return format_state(definition_->model, definition_->model.goal);
}

const std::vector<std::string>& LoadedPuzzle::notes() const { return definition_->notes; }

LoadedPuzzle load(const std::string& name_or_path, const LoadOptions& options) {
  LoadedPuzzle puzzle;
  puzzle.definition_ =
      std::make_shared<const puzzles::Definition>(puzzles::load_definition(name_or_path, options));
  return puzzle;
}

LoadedPuzzle permutations(const std::vector<NamedPermutation>& moves,
                          const std::vector<std::string>& goal) {
  LoadedPuzzle puzzle;
  puzzle.definition_ = std::make_shared<const puzzles::Definition>(
      puzzles::Definition{.model = puzzles::read_permutation_lists(moves, goal)});
  return puzzle;
}

Census explore(const LoadedPuzzle& puzzle, const Options& options) {
  puzzles::Resources resources(options);
  Census census;
  resources.run([&] {
    census = puzzles::take_census(definition_of(puzzle).model, options, {}, resources.context());
  });
  return census;
}

}  // namespace strata
