#include "puzzles/rules/blocks/blocks.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/rules/blocks/block_case.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kRushHourSide = 6;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kNumberGaps = " \t,;|\"[]()";

/// Databases have the number of moves before each board, and of positions after it. Empty if there
/// is no such number, or if it could be a part of the board.
std::optional<std::string> board_between_numbers(std::string_view text, std::size_t squares) {
  constexpr std::size_t kMostDigits = 12;
  std::string_view board;
  std::size_t words = 0;
  std::size_t board_words = 0;
  std::size_t words_before = 0;
  for (std::size_t at = 0;
       (at = text.find_first_not_of(kNumberGaps, at)) != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(kNumberGaps, at) - at);
    at += word.size();
    ++words;
    if (word.size() <= kMostDigits && word.find_first_not_of(kDigits) == std::string_view::npos)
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

}  // namespace

Model block_model(BlockRules rules, const Grid& grid, const MoveChoice& choice) {
  const std::size_t squares = grid.squares.size();
  if (!choice.only.empty()) refuse_for_blocks("--moves");
  rules.metric = choice.metric.value_or(rules.metric);
  if (rules.metric < Metric::step) throw InputError("--metric for blocks is step, slide or path");

  Model model{.labels = {{"."}, {{rules.wall}}, {"?"}},
              .goal = State(squares, {kAnySquare}),
              .grid = full_grid(grid.rows, grid.columns)};
  for (const char letter :
       std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz123456789")) {
    if (letter != rules.wall && rules.empty_aliases.find(letter) == std::string_view::npos) {
      model.labels.push_back({{letter}});
    }
  }
  model.sets = {{.name = "board", .slots = squares, .labels = model.labels.size()}};
  model.moves.reserve(squares * squares);
  for (std::size_t move = 0; move < squares * squares; ++move) {
    model.moves.push_back(
        {square_name(grid, move / squares) + '-' + square_name(grid, move % squares)});
  }
  model.blocks = std::make_shared<BlockRules>(std::move(rules));
  return model;
}

Model rush_hour_model(std::string_view /*size*/, const MoveChoice& choice) {
  Model model = block_model({.lengthwise = true,
                             .metric = Metric::slide,
                             .goal = BlockRules::Goal::red_car_at_right_edge,
                             .wall = 'x',
                             .empty_aliases = "o"},
                            full_grid(kRushHourSide, kRushHourSide), choice);
  model.goal[16] = model.goal[17] = {kLetterA};
  model.respell = [](std::string_view text) {
    return board_between_numbers(text, kRushHourSide * kRushHourSide);
  };
  return model;
}

Model klotski_model(std::string_view /*size*/, const MoveChoice& choice) {
  Model model = block_model(
      {.metric = Metric::path, .goal = BlockRules::Goal::square_at_bottom, .empty_aliases = "@"},
      full_grid(5, 4), choice);
  model.goal[13] = model.goal[14] = model.goal[17] = model.goal[18] = {kLetterA};
  return model;
}

State read_block_board(const Model& model, std::string_view text) {
  State board;
  if (const auto cause = StateParser(model, model.blocks->empty_aliases).parse(text, board)) {
    throw InputError(*cause);
  }
  return board;
}

void set_block_goals(Model& model, std::span<const std::string> drawings) {
  auto rules = std::make_shared<BlockRules>(*model.blocks);
  rules->goal = BlockRules::Goal::as_drawn;
  rules->drawings.clear();
  for (const std::string& text : drawings) {
    find_blocks(model, rules->drawings.emplace_back(read_block_board(model, text)));  // checks them
  }
  model.goal = rules->drawings.front();
  model.blocks = std::move(rules);
}

void check_board_is_whole(const Model& model, std::string_view text) {
  const std::optional<std::string> board = board_between_numbers(text, model.slots());
  if (!board || board->find_first_of(kNumberGaps) != std::string::npos) return;
  const std::size_t squares = board->size() - std::ranges::count(*board, '/');
  if (squares % model.grid->columns == 0) return;
  throw InputError(
      fmt::format("expected {} labels, found {} and a number beside them", model.slots(), squares));
}

bool is_prose(const Grid& grid, std::string_view word) {
  // Boards are drawn in capitals as a rule, but for `o` and `x`.
  constexpr std::string_view kSmallLetters = "abcdefghijklmnpqrstuvwyz";
  return word.find_first_of(kSmallLetters, 1) != std::string_view::npos &&
         word.find_first_of(".@") >= word.size() - 1 && 2 * word.size() < grid.squares.size();
}

State apply_block_move(const State& board, std::size_t move) {
  const std::size_t from = move / board.size();
  const std::size_t to = move % board.size();
  State next = board;
  std::ranges::replace(next, board[from], Cell{kEmptySquare});
  for (std::size_t square = from; square < board.size(); ++square) {
    if (board[square] == board[from]) next[square - from + to] = board[from];
  }
  return next;
}

void refuse_for_blocks(std::string_view what) {
  throw InputError(
      fmt::format("{} is not for block puzzles, where each case brings its own blocks", what));
}

}  // namespace strata::puzzles
