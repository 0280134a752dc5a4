#include "puzzles/rules/blocks/blocks.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/definitions/load.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "strata/puzzles.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/catch.hpp"

namespace strata::puzzles {
namespace {

/// Blocks as letters in a string, moved one square at a time, with none taken for another.
struct PlainBlocks {
  static constexpr std::array<std::pair<int, int>, 4> kWays{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};

  int rows;
  int columns;
  BlockVariant rules;

  /// Empty if the block cannot go that way.
  std::string stepped(const std::string& board, char letter, int down, int right) const {
    const bool is_level = board.find(letter) / columns == board.rfind(letter) / columns;
    if (rules.lengthwise && is_level == (down != 0)) return {};
    std::string next = board;
    std::ranges::replace(next, letter, '.');
    for (int square = 0; square < rows * columns; ++square) {
      if (board[square] != letter) continue;
      const int row = square / columns + down;
      const int column = square % columns + right;
      if (row < 0 || row >= rows || column < 0 || column >= columns) return {};
      if (std::exchange(next[row * columns + column], letter) != '.') return {};
    }
    return next;
  }

  std::map<MoveId, std::string> moves(const std::string& board) const {
    std::map<MoveId, std::string> found;
    for (const char letter : std::set(board.begin(), board.end())) {
      if (letter < 'A') continue;
      std::vector<std::string> reached{board};
      for (std::size_t at = 0; at < (rules.metric == Metric::path ? reached.size() : 1); ++at) {
        for (const auto& [down, right] : kWays) {
          std::string next = stepped(reached[at], letter, down, right);
          while (!next.empty() && std::ranges::count(reached, next) == 0) {
            reached.push_back(next);
            found[static_cast<MoveId>(board.find(letter) * board.size() + next.find(letter))] =
                next;
            next = rules.metric == Metric::slide ? stepped(next, letter, down, right) : "";
          }
        }
      }
    }
    return found;
  }

  /// The first shortest path and how many there are, which may be none.
  std::pair<Path, std::uint64_t> solve(const std::string& start, const std::string& goal) const {
    const auto meets = [](char has, char wanted) { return wanted == '?' || has == wanted; };
    std::map<std::string, std::pair<Path, std::uint64_t>> seen{{start, {{}, 1}}};
    for (std::vector<std::string> layer{start}; !layer.empty();) {
      std::pair<Path, std::uint64_t> answer;
      for (const std::string& board : layer) {
        if (!std::ranges::equal(board, goal, meets)) continue;
        if (answer.second == 0) answer.first = seen[board].first;
        answer.second += seen[board].second;
      }
      if (answer.second > 0) return answer;
      for (const std::string& board : std::exchange(layer, {})) {
        const auto& [path, ways] = seen[board];
        for (const auto& [move, next] : moves(board)) {
          const auto [entry, is_new] = seen.try_emplace(next, path, 0);
          if (is_new) entry->second.first.push_back(move);
          if (is_new) layer.push_back(next);
          if (entry->second.first.size() == path.size() + 1) entry->second.second += ways;
        }
      }
    }
    return {};
  }

  /// All but the bottom right corner is wall, which keeps the space small on any board.
  std::string random_board(std::mt19937& random) const {
    const int height = std::min(rows, rules.lengthwise ? 5 : 3);
    const int width = std::min(columns, rules.lengthwise ? 5 : 4);
    std::string board(static_cast<std::size_t>(rows) * columns, '-');
    for (int row = rows - height; row < rows; ++row) {
      for (int column = columns - width; column < columns; ++column) {
        if (random() % 12 != 0) board[row * columns + column] = '.';
      }
    }
    const char last = rules.lengthwise ? 'G' : 'D';
    for (char letter = 'A', tries = 0; letter <= last && tries < 100; ++tries) {
      std::string next = board;
      int row = rows - 1 - static_cast<int>(random() % height);
      int column = columns - 1 - static_cast<int>(random() % width);
      auto way = kWays[random() % 4];
      bool fits = true;
      for (auto left = rules.lengthwise ? 2 + random() % 2 : 1 + random() % 5; left > 0; --left) {
        fits = fits && row >= 0 && row < rows && column >= 0 && column < columns &&
               board[row * columns + column] == '.';
        if (fits) next[row * columns + column] = letter;
        if (!rules.lengthwise) way = kWays[random() % 4];
        row += way.first;
        column += way.second;
      }
      if (fits) board = next;
      if (fits) ++letter;
    }
    return board;
  }

  /// Names A, and perhaps B, where some moves take them, or where only A alone could go.
  std::string random_goal(std::string board, std::mt19937& random) const {
    if (random() % 3 == 0) std::ranges::replace_if(board, [](char c) { return c != 'A'; }, '.');
    for (int left = 40; left > 0; --left) {
      const auto choices = moves(board);
      if (!choices.empty()) {
        board = std::next(choices.begin(), static_cast<long>(random() % choices.size()))->second;
      }
    }
    const char last = random() % 2 == 0 ? 'A' : 'B';
    std::ranges::replace_if(board, [&](char c) { return c < 'A' || c > last; }, '?');
    return board;
  }
};

TEST_CASE("blocks: paths and counts are those of a plain search on random boards") {
  constexpr std::array<std::pair<int, int>, 8> kSizes{
      {{5, 5}, {3, 4}, {6, 2}, {1, 9}, {7, 1}, {8, 8}, {9, 8}, {8, 16}}};
  const Metric metric = GENERATE(Metric::step, Metric::slide, Metric::path);
  const bool lengthwise = GENERATE(false, true);
  std::mt19937 random(static_cast<unsigned>(metric));
  detail::MemoryBudget memory;
  for (const auto& [rows, columns] : kSizes) {
    const PlainBlocks plain{rows, columns, {lengthwise, metric}};
    const Puzzle puzzle = block_puzzle(plain.rules, full_grid(rows, columns), {});
    const auto key_of = [&](const std::string& text) {
      State board;
      REQUIRE_FALSE(StateParser(puzzle.model).parse(text, board));
      return KeyCodec(puzzle.model).pack(board);
    };
    Cases cases;
    Path paths;
    std::vector<std::string> counts;
    for (std::uint32_t place = 0; place < (rows * columns < 64 ? 8U : 3U); ++place) {
      const std::string board = plain.random_board(random);
      const std::string goal = plain.random_goal(board, random);
      std::ranges::copy(key_of(board), std::back_inserter(cases.keys));
      std::ranges::copy(key_of(goal), std::back_inserter(cases.ends));
      cases.pairs.push_back(place);
      const auto [path, count] = plain.solve(board, goal);
      paths.insert(paths.end(), path.begin(), path.end());
      counts.push_back(count == 0 ? "" : std::to_string(count));
    }
    for (const bool count : {false, true}) {
      CAPTURE(rows, columns, metric, lengthwise, count);
      Answers answers;
      detail::with_threads(count ? 1 : 3, [&] {
        CaseSolver(puzzle, {.count = count}, {memory}).solve(cases, 0, answers);
      });
      REQUIRE(answers.moves == paths);
      if (count) REQUIRE(testing::column_of(answers, &detail::Details::count) == counts);
      for (std::size_t i = 0; i < counts.size(); ++i) {
        REQUIRE(answers.verdicts[i].status ==
                (counts[i].empty() ? Status::unreachable : Status::solved));
      }
    }
  }
}

TEST_CASE("blocks: the classic Klotski has its known lengths and positions") {
  const std::string classic = "HAAI/HAAI/JBBK/JNOK/P..Q";
  const auto [metric, moves] = GENERATE(
      table<Metric, std::size_t>({{Metric::path, 81}, {Metric::slide, 90}, {Metric::step, 116}}));
  const LoadedPuzzle puzzle = load("klotski", {.metric = metric});
  CHECK(Solver(puzzle).solve(classic).moves.size() == moves);
  const std::vector<std::uint64_t> layers =
      explore(load("klotski", {.metric = metric, .goals = {classic}})).layers;
  CHECK(std::reduce(layers.begin(), layers.end()) == 25'955);
}

TEST_CASE("blocks: any 2x2 block solves Klotski, and any goal of several") {
  CHECK(Solver(load("klotski")).solve("AA../AA../..../..Zz/....").status == Status::solved);
  CHECK(Solver(load("klotski")).solve("AA../AA../..../..ZZ/..ZZ").moves ==
        std::vector<std::string>{"c2-b2"});
  const LoadedPuzzle either =
      load("klotski", {.goals = {"A??? ???? ???? ???? ????", "???? ???? ???? ???? ???B"}});
  CHECK(Solver(either).solve("C.../..../..../..AB/....").moves ==
        std::vector<std::string>{"d2-d1"});
}

TEST_CASE("blocks: the red car lies along the third row") {
  const auto [third_row, is_free] = GENERATE(table<std::string, bool>({
      {"oooQQo", true},
      {"AAoXXo", true},
      {"XXoAAo", false},
      {"XXoRRo", false},
      {"RRoAAo", false},
      {"AAorro", true},
      {"rroAAo", false},
      {"AAoBBo", false},
      {"BBoCCo", true},
      {"CCoBBo", true},
      {"220110", true},
  }));
  const Answer answer =
      Solver(load("rushhour")).solve("oooooo/oooooo/" + third_row + "/oooooo/oooooo/oooooo");
  CHECK(answer.status == (is_free ? Status::solved : Status::unreachable));
  if (is_free) CHECK(answer.moves == std::vector<std::string>{"d4-e4"});
}

TEST_CASE("blocks: a fingerprint covers the rules and the goals") {
  const auto print = [](const std::string& puzzle, const LoadOptions& options = {}) {
    const Puzzle loaded = load_definition(puzzle, options);
    return loaded.rules->fingerprint(loaded.model);
  };
  const auto own = [](const std::string& kind, const std::string& goal) {
    const Puzzle loaded =
        parse_definition("blocks = '" + kind + "'\ngoal = '" + goal + "'", "p.toml");
    return loaded.rules->fingerprint(loaded.model);
  };
  const std::string left = "AA.. .... .... .... ....";
  const std::string right = "..AA .... .... .... ....";
  const std::vector prints{print("rushhour"),
                           print("klotski"),
                           print("klotski", {.metric = Metric::step}),
                           print("klotski", {.goals = {left}}),
                           print("klotski", {.goals = {right}}),
                           print("klotski", {.goals = {left, right}}),
                           own("free", "AA./..."),
                           own("lengthwise", "AA./..."),
                           own("free", "AA/../.."),
                           own("free", "AA./..-")};
  CHECK(std::set(prints.begin(), prints.end()).size() == prints.size());
  CHECK(print("klotski", {.goals = {right, left}}) == print("klotski", {.goals = {left, right}}));
}

TEST_CASE("blocks: a bad board's message names the block") {
  const auto [puzzle, board, message] = GENERATE(table<std::string, std::string, std::string>({
      {"rushhour", "BBoooo/oooooo/AAoooo/oooooo/oooooo/ooooBB",
       "car 'B' is in two places, at a6 and at e1"},
      {"rushhour", "oooooB/Booooo/AAoooo/oooooo/oooooo/oooooo", "car 'B' is in two places"},
      {"rushhour", "BBoooo/oBoooo/AAoooo/oooooo/oooooo/oooooo", "car 'B' is bent"},
      {"rushhour", "Booooo/oooooo/AAoooo/oooooo/oooooo/oooooo", "car 'B' has only one square"},
      {"rushhour", "AAoooo/ooBooo/ooBooo/oooooo/oooooo/oooooo", "--goal"},
      {"rushhour", "oooooo/oooooA/oooooA/oooooo/oooooo/oooooo", "no car lies along the third row"},
      {"rushhour", "oooooo/oooooo/AAooo7/oooooo/oooooo/oooooo", "car '7' has only one square"},
      {"rushhour", "oooooooooooo7AAoooooooooooooooooooooo", "found 37"},
      {"rushhour", "22 ooooooooooooAAoooooooooooooooooooo", "found 34 and a number"},
      {"rushhour", "ooooooooooooAAooooooooooooooooooooo,0", "found 35 and a number"},
      {"rushhour", "3 ooooooooooooAAooooooooooooooooooooo 120", "found 35"},
      {"rushhour", "000000 000000 AA2200 000000 000000 000000 120", "found 39"},
      {"klotski", "AA../A.../..../..../....", "there is no 2x2 block"},
      {"klotski", "AA../AA../..../..../...?", "only a goal may hold '?'"},
      {"klotski", "AA../AA../..../..../.... -> AA?? ???? ???? ???? ????",
       "block 'A' has another shape"},
  }));
  const Answer answer = Solver(load(puzzle)).solve(board);
  CHECK(answer.status == Status::invalid);
  CHECK_THAT(answer.error, ContainsSubstring(message));
}

}  // namespace
}  // namespace strata::puzzles
