// Finds the hardest of some cases, and says how hard it is among all the puzzle's states.
//
//   $ hardest pancake:5 '2 3 1 4 5' '5 3 1 4 2'
//   5 3 1 4 2 takes 5 moves: F3 F4 F2 F5 F2
//   100 of 120 states are easier
#include <algorithm>
#include <cstdint>
#include <exception>
#include <iostream>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include <strata/puzzles.hpp>

int main(int argc, char** argv) try {
  if (argc < 3) {
    std::cerr << "usage: hardest PUZZLE CASE...\n";
    return 2;
  }
  const strata::LoadedPuzzle puzzle = strata::load(argv[1]);
  const std::span cases(argv + 2, argv + argc);
  const std::vector<strata::Answer> answers = strata::Solver(puzzle).solve(cases);

  std::size_t hardest = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (answers[i].status != strata::Status::solved) {
      std::cerr << cases[i] << " was not solved. " << answers[i].error << '\n';
      return 1;
    }
    if (answers[i].moves.size() > answers[hardest].moves.size()) hardest = i;
  }
  const std::vector<std::string>& moves = answers[hardest].moves;
  std::cout << cases[hardest] << " takes " << moves.size() << " moves:";
  for (const std::string& move : moves) std::cout << ' ' << move;

  const std::vector<std::uint64_t> layers = strata::explore(puzzle).layers;
  const auto easier = std::span(layers).first(std::min(moves.size(), layers.size()));
  std::cout << '\n'
            << std::reduce(easier.begin(), easier.end()) << " of "
            << std::reduce(layers.begin(), layers.end()) << " states are easier\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
