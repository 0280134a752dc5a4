#include "strata/puzzles.hpp"

#include "puzzles/api/exploration.hpp"
#include "puzzles/api/resources.hpp"
#include "puzzles/api/state_codes.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata {

LoadedPuzzle::LoadedPuzzle(puzzles::Puzzle definition)
    : definition_(std::make_shared<const puzzles::Puzzle>(std::move(definition))) {}

const std::string& LoadedPuzzle::name() const { return definition_->model.name; }

std::string LoadedPuzzle::goal() const {
  return format_state(definition_->model, definition_->model.goal);
}

const std::vector<std::string>& LoadedPuzzle::notes() const { return definition_->notes; }

std::vector<std::string> LoadedPuzzle::moves() const {
  std::vector<std::string> names;
  for (const auto& move : definition_->model.moves) names.push_back(move.name);
  return names;
}

std::size_t LoadedPuzzle::slots() const { return definition_->model.slots(); }

std::vector<std::string> LoadedPuzzle::labels() const {
  return puzzles::StateCodes(*definition_).texts();
}

LoadedPuzzle load(const std::string& name_or_path, const LoadOptions& options) {
  return LoadedPuzzle(puzzles::load_definition(name_or_path, options));
}

LoadedPuzzle permutations(const std::vector<NamedPermutation>& moves,
                          const std::vector<std::string>& goal) {
  return LoadedPuzzle({.model = puzzles::read_permutation_lists(moves, goal)});
}

Census explore(const LoadedPuzzle& puzzle, const Options& options) {
  puzzles::Resources resources(options);
  Census census;
  resources.run([&] {
    census = puzzles::take_census(puzzle.definition(), options, {}, resources.context());
  });
  return census;
}

}  // namespace strata
