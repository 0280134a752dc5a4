// The array calls that search nothing.
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/core/memory.hpp"
#include "puzzles/api/resources.hpp"
#include "puzzles/api/state_arrays.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "strata/puzzles.hpp"

namespace strata {
namespace {

/// Fills the row of a state that an illegal move would lead to.
constexpr std::int32_t kNoCode = -1;

/// Calls `visit` for each state, which writes `states_each` states.
void visit_rows(const puzzles::StateCodes& codes, const CodeRows& states, std::size_t states_each,
                const Options& options,
                const std::function<void(std::size_t, const puzzles::State&)>& visit) {
  const std::size_t grain =
      detail::divide_up(puzzles::kChunkRows, std::max<std::size_t>(states_each, 1));
  puzzles::Resources resources(options);
  resources.run([&] { for_each_state(codes, states, grain, resources.context(), visit); });
}

void encode_after(const puzzles::StateCodes& codes, const puzzles::Move& move,
                  const puzzles::State& state, std::span<std::int32_t> row) {
  if (is_legal(codes.model(), move, state)) {
    codes.encode(puzzles::apply(codes.model(), move, state), row);
  } else {
    std::ranges::fill(row, kNoCode);
  }
}

void check_move_numbers(std::span<const std::int64_t> moves, std::size_t rows, std::size_t known) {
  if (moves.size() != 1 && moves.size() != rows) {
    throw puzzles::InputError(
        fmt::format("expected one move, or one for each of {} rows, found {}", rows, moves.size()));
  }
  for (const std::int64_t move : moves) {
    if (move >= kNoMove && move < static_cast<std::int64_t>(known)) continue;
    throw puzzles::InputError(fmt::format(
        "{} is no move: the puzzle has {}, counted from 0, and -1 is none", move, known));
  }
}

}  // namespace

detail::ArrayMemory detail::array_memory(std::size_t bytes) { return allocate_zeroed(bytes); }

CodeRows code_rows(const LoadedPuzzle& puzzle, std::span<const std::int32_t> codes) {
  const std::size_t slots = puzzle.slots();
  if (codes.size() % slots != 0)
    throw puzzles::InputError(fmt::format("{} codes do not make rows of {}", codes.size(), slots));
  return {codes.size() / slots, [codes, slots](std::size_t row, std::span<std::int64_t> copy) {
            std::ranges::copy(codes.subspan(row * slots, slots), copy.begin());
          }};
}

Array<std::int32_t> encode(const LoadedPuzzle& puzzle, std::span<const std::string> texts,
                           const Options& options) {
  const puzzles::StateCodes codes(puzzle.definition());
  codes.require_arrays();
  const puzzles::Cases cases = valid_cases(puzzle.definition(), texts, options);
  if (!cases.pairs.empty()) {
    throw puzzles::InputError(
        fmt::format("item {}: a row holds one state, not a pair", cases.pairs.front()));
  }
  const puzzles::KeyCodec codec(codes.model());
  Array<std::int32_t> rows(texts.size(), puzzle.slots());
  const auto encode_some = [&](std::size_t begin, std::size_t end) {
    puzzles::State state;
    for (std::size_t row = begin; row < end; ++row) {
      codec.unpack(&cases.keys[row * codec.width()], state);
      codes.encode(state, rows[row]);
    }
  };
  puzzles::Resources resources(options);
  resources.run([&] {
    for_each_chunk(resources.context(), {"format", texts.size(), puzzles::kChunkRows}, encode_some);
  });
  return rows;
}

std::vector<std::string> decode(const LoadedPuzzle& puzzle, const CodeRows& states,
                                const Options& options) {
  const puzzles::StateCodes codes(puzzle.definition());
  std::vector<std::string> texts(states.rows);
  visit_rows(codes, states, 1, options, [&](std::size_t row, const puzzles::State& state) {
    texts[row] = format_state(codes.model(), state);
  });
  return texts;
}

Array<std::int32_t> apply_moves(const LoadedPuzzle& puzzle, const CodeRows& states,
                                std::span<const std::int64_t> moves, const Options& options) {
  const puzzles::StateCodes codes(puzzle.definition());
  check_move_numbers(moves, states.rows, codes.model().moves.size());
  Array<std::int32_t> next(states.rows, puzzle.slots());
  visit_rows(codes, states, 1, options, [&](std::size_t row, const puzzles::State& state) {
    const std::int64_t move = moves[moves.size() == 1 ? 0 : row];
    if (move == kNoMove) return codes.encode(state, next[row]);
    encode_after(codes, codes.model().moves[move], state, next[row]);
  });
  return next;
}

Array<std::int32_t> neighbours(const LoadedPuzzle& puzzle, const CodeRows& states,
                               const Options& options) {
  const puzzles::StateCodes codes(puzzle.definition());
  codes.require_arrays();
  const std::span moves(codes.model().moves);
  Array<std::int32_t> next(states.rows * moves.size(), puzzle.slots());
  visit_rows(codes, states, moves.size(), options,
             [&](std::size_t row, const puzzles::State& state) {
               for (std::size_t move = 0; move < moves.size(); ++move)
                 encode_after(codes, moves[move], state, next[row * moves.size() + move]);
             });
  return next;
}

}  // namespace strata
