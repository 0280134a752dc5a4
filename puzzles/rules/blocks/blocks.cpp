#include "puzzles/rules/blocks/blocks.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kNumberGaps = " \t,;|\"[]()";

bool is_prose(const Grid& grid, std::string_view word) {
  // Boards are drawn in capitals as a rule, but for `o` and `x`.
  constexpr std::string_view kSmallLetters = "abcdefghijklmnpqrstuvwyz";
  return word.find_first_of(kSmallLetters, 1) != std::string_view::npos &&
         word.find_first_of(".@") >= word.size() - 1 && 2 * word.size() < grid.squares.size();
}

}  // namespace

std::optional<std::string> board_between_numbers(std::string_view text, std::size_t squares) {
  constexpr std::size_t kLongestNumber = 12;
  std::string_view board;
  std::size_t words = 0;
  std::size_t board_words = 0;
  std::size_t words_before = 0;
  for (std::size_t at = 0;
       (at = text.find_first_not_of(kNumberGaps, at)) != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(kNumberGaps, at) - at);
    at += word.size();
    ++words;
    if (word.size() <= kLongestNumber && word.find_first_not_of(kDigits) == std::string_view::npos)
      continue;
    if (board.empty()) words_before = words - 1;
    board = {board.empty() ? word.begin() : board.begin(), word.end()};
    board_words = words - words_before;
  }
  const bool is_clear = board_words == 1 || board.find_first_of(kDigits) == std::string_view::npos;
  const bool is_long = 2 * board.size() > squares;
  if (board_words == words || !is_clear || !is_long) return std::nullopt;
  return std::string(board);
}

Puzzle block_puzzle(BlockVariant variant, const Grid& grid, const MoveChoice& choice) {
  const std::size_t squares = grid.squares.size();
  if (!choice.only.empty()) refuse_for_blocks("--moves");
  variant.metric = choice.metric.value_or(variant.metric);
  if (variant.metric < Metric::step) throw InputError("--metric for blocks is step, slide or path");

  Model model{.labels = {{"."}, {{variant.wall}}, {"?"}},
              .goal = State(squares, {kAnySquare}),
              .grid = full_grid(grid.rows, grid.columns)};
  for (const char letter :
       std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz123456789")) {
    if (letter != variant.wall && variant.empty_aliases.find(letter) == std::string_view::npos) {
      model.labels.push_back({{letter}});
    }
  }
  model.sets = {{.name = "board", .slots = squares, .labels = model.labels.size()}};
  model.moves.reserve(squares * squares);
  for (std::size_t move = 0; move < squares * squares; ++move) {
    model.moves.push_back(
        {square_name(grid, move / squares) + '-' + square_name(grid, move % squares)});
  }
  return {std::move(model),
          {.hole_aliases = variant.empty_aliases,
           .is_prose = is_prose,
           .has_free_labels = true,
           .moves_name_squares = true},
          block_rules(variant)};
}

void check_board_is_whole(const Model& model, std::string_view text) {
  const std::optional<std::string> board = board_between_numbers(text, model.slots());
  if (!board || board->find_first_of(kNumberGaps) != std::string::npos) return;
  const std::size_t squares = board->size() - std::ranges::count(*board, '/');
  if (squares % model.grid->columns == 0) return;
  throw InputError(
      fmt::format("expected {} labels, found {} and a number beside them", model.slots(), squares));
}

void refuse_for_blocks(std::string_view what) {
  throw InputError(
      fmt::format("{} is not for block puzzles, where each case brings its own blocks", what));
}

}  // namespace strata::puzzles
