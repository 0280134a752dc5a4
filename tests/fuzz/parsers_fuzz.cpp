// Feeds the same bytes to the TOML, .tws, KPuzzle, scramble and state parsers. Each must refuse
// them, or give a value that keeps the model's promises. docs/contributing.md says how to run it.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "puzzles/definitions/load.hpp"
#include "puzzles/definitions/scramble.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "puzzles/text/utf8.hpp"

namespace strata::puzzles {
namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

void check_state(const Model& model, const State& state) {
  require(state.size() == model.slots(), "a state fills every slot");
  State again;
  require(!StateParser(model).parse(format_state(model, state), again) && again == state,
          "a printed state reads back");
}

void check_model(const Model& model) {
  require(model.slots() <= kMaxSlots && model.moves.size() <= kMaxMoves &&
              model.slots() * model.moves.size() <= kMaxSlotsTimesMoves,
          "the limits hold");
  if (!model.moves.empty() && model.moves[0].takes.empty())
    return;  // its moves are only names, and its goals are drawings
  check_state(model, model.goal);
  require(!is_banned(model, model.goal), "the goal is legal");
  const Move identity = identity_move(model.slots());
  for (std::size_t index = 0; index < std::min<std::size_t>(model.moves.size(), 16); ++index) {
    const Move& move = model.moves[index];
    require(is_printable_utf8(move.name), "names are printable");
    require(same_effect(compose(model, inverse(model, move), move), identity),
            "a move is a permutation");
  }
}

void try_definition(std::string_view bytes, const std::string& path, const MoveChoice& choice) {
  try {
    check_model(parse_definition(bytes, path, choice).model);
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal has a cause");
  }
}

void try_case(std::string_view bytes) {
  static const Puzzle puzzle = parse_definition(
      "Set ring 4 3\nSet tips 2 40\nSolved\nring\n1 1 5 ?\n0 1 ? 0\nEnd\n"
      "Move R\nring\n2 3 4 1\n1 0 0 0\nEnd\nMove x\ntips\n2 1\nEnd\nMoveAlias S R,x\n",
      "cases.tws");
  static const Model board = parse_definition("jumps = 'king'\ngoal = 'ab-/.ab'", "b.toml").model;

  const std::vector<std::string_view> lines = split_at(bytes, "\n");
  State state;
  if (const auto fault = read_scramble(puzzle.model, *puzzle.notation.scrambles, lines, state)) {
    require(fault->line < lines.size(), "a fault names a line of the entry");
  } else {
    require(std::ranges::any_of(lines, starts_scramble), "an entry has a start");
    require(std::ranges::any_of(lines, ends_scramble), "an entry has an end");
    check_state(puzzle.model, state);
  }
  for (const Model* model : {&puzzle.model, &board}) {
    if (!StateParser(*model).parse(lines.front(), state)) check_state(*model, state);
  }
}

}  // namespace
}  // namespace strata::puzzles

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace strata::puzzles;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try_definition(bytes, "fuzz.toml", {});
  try_definition(bytes, "fuzz.tws",
                 size % 2 == 0 ? MoveChoice{} : MoveChoice{strata::Metric::quarter});
  try_definition(bytes, "fuzz.json", {});
  try_case(bytes);
  return 0;
}
