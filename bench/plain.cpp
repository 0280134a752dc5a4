// The baseline as a program, whose output matches strata's.
//   strata_plain PUZZLE                 like explore --format csv
//   strata_plain PUZZLE DEPTH CASES     like solve --no-moves --max-depth DEPTH
//   strata_plain PUZZLE CASES           like solve --no-moves, for a block puzzle
#include <fstream>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "bench/plain_search.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/notation/state_parser.hpp"

namespace strata::bench {
namespace {

void print_census(const puzzles::ModelSpace& space) {
  const PlainResult result = plain_search(space.graph(), *space.root(), space.outward(), {});
  fmt::print("depth,states\n");
  for (std::size_t depth = 0; depth < result.layers.size(); ++depth) {
    fmt::print("{},{}\n", depth, result.layers[depth]);
  }
}

void print_distances(const puzzles::ModelSpace& space, std::size_t max_depth, const char* path) {
  std::ifstream cases(path);
  if (!cases) throw std::runtime_error(fmt::format("cannot read {}", path));
  const puzzles::StateParser parser(space.model());
  puzzles::State state;
  for (std::string line; std::getline(cases, line);) {
    if (const auto fault = parser.parse(line, state)) throw std::runtime_error(*fault);
    const PlainResult result = plain_search(
        space.graph(), space.codec().pack(state)[0], opposite(space.outward()),
        [&](Word key) { return key == *space.root(); }, max_depth);
    fmt::print("{}{}\n", result.distance ? "" : ">", result.distance.value_or(max_depth));
  }
}

void print_block_distances(const puzzles::Puzzle& puzzle, const char* path) {
  std::ifstream cases(path);
  if (!cases || !puzzle.notation.has_free_labels)
    throw std::runtime_error("give a block puzzle and a file of boards");
  detail::MemoryBudget memory;
  const auto router = puzzle.rules->router(puzzle.model, {}, {memory});
  const puzzles::StateParser parser(puzzle.model, puzzle.notation);
  const puzzles::KeyCodec codec(puzzle.model);
  for (std::string line; std::getline(cases, line);) {
    puzzles::State board;
    if (const auto fault = parser.parse(line, board)) throw std::runtime_error(*fault);
    const auto space = router->space_of({codec.pack(board)});
    if (space->graph().width() > 1) throw std::runtime_error("a state must fit in 64 bits");
    const PlainResult result =
        plain_search(space->graph(), *space->root(), detail::Direction::forward,
                     [&](Word key) { return space->is_seed(&key); });
    fmt::print("{}\n", result.distance ? std::to_string(*result.distance) : "unreachable");
  }
}

void run(int argc, char** argv) {
  if (argc < 2 || argc > 4) throw std::runtime_error("give PUZZLE [[DEPTH] CASES]");
  const puzzles::Puzzle puzzle = puzzles::built_in_puzzle(argv[1]);
  if (argc == 3 || puzzle.notation.has_free_labels)
    return print_block_distances(puzzle, argv[argc - 1]);
  const puzzles::ModelSpace space(puzzle.model);
  if (space.codec().width() > 1) throw std::runtime_error("a state must fit in 64 bits");
  if (argc == 2) {
    print_census(space);
  } else {
    print_distances(space, std::stoul(argv[2]), argv[3]);
  }
}

}  // namespace
}  // namespace strata::bench

int main(int argc, char** argv) try {
  strata::bench::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "strata_plain: %s\n", error.what());
  return 2;
}
