#include "puzzles/model/moves.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {
namespace {

/// Chess names: `a1` is bottom left, and the column after `z` is `aa`.
std::string square_name(const Grid& grid, std::size_t square) {
  std::string file;
  for (std::size_t column = square % grid.columns + 1; column > 0; column = (column - 1) / 26) {
    file.insert(file.begin(), static_cast<char>('a' + (column - 1) % 26));
  }
  return file + std::to_string(grid.rows - square / grid.columns);
}

std::string power_name(const std::string& name, std::uint64_t power, std::uint64_t period) {
  const bool backwards = power > period / 2;
  const std::uint64_t amount = backwards ? period - power : power;
  return fmt::format("{}{}{}", name, amount > 1 ? std::to_string(amount) : "",
                     backwards ? "'" : "");
}

}  // namespace

Move identity_move(std::size_t slots, std::string name) {
  Move move{std::move(name), std::vector<Slot>(slots), std::vector<std::uint8_t>(slots), {}};
  std::iota(move.takes.begin(), move.takes.end(), Slot{0});
  return move;
}

Move slide(std::size_t slots, Slot from, Slot to, std::string name) {
  Move move = identity_move(slots, std::move(name));
  std::swap(move.takes[from], move.takes[to]);
  move.hole = to;
  return move;
}

Move compose(const Model& model, const Move& first, const Move& second) {
  Move both = identity_move(model.slots());
  for (const PieceSet& set : model.sets) {
    for (std::size_t slot = set.first_slot; slot < set.first_slot + set.slots; ++slot) {
      const Slot between = second.takes[slot];
      both.takes[slot] = first.takes[between];
      both.twists[slot] =
          static_cast<std::uint8_t>((first.twists[between] + second.twists[slot]) % set.twists);
    }
  }
  return both;
}

Move inverse(const Model& model, const Move& move) {
  Move back = identity_move(model.slots(), move.name);
  for (const PieceSet& set : model.sets) {
    for (std::size_t slot = set.first_slot; slot < set.first_slot + set.slots; ++slot) {
      back.takes[move.takes[slot]] = static_cast<Slot>(slot);
      back.twists[move.takes[slot]] =
          static_cast<std::uint8_t>((set.twists - move.twists[slot]) % set.twists);
    }
  }
  if (move.hole) back.hole = move.takes[*move.hole];
  return back;
}

bool same_effect(const Move& a, const Move& b) {
  return a.takes == b.takes && a.twists == b.twists && a.hole == b.hole;
}

std::uint64_t order(const Model& model, const Move& move) {
  std::uint64_t period = 1;
  std::vector<bool> seen(model.slots());
  for (std::size_t start = 0; start < model.slots(); ++start) {
    if (seen[start]) continue;
    std::uint64_t length = 0;
    std::uint64_t twist = 0;
    for (std::size_t slot = start; !seen[slot]; slot = move.takes[slot]) {
      seen[slot] = true;
      ++length;
      twist += move.twists[slot];
    }
    const std::uint64_t twists = model.set_of(start).twists;
    const std::uint64_t cycle = length * (twists / std::gcd(twists, twist));
    if (__builtin_mul_overflow(period / std::gcd(period, cycle), cycle, &period)) {
      return std::numeric_limits<std::uint64_t>::max();
    }
  }
  return period;
}

std::vector<Move> powers(const Model& model, const Move& move, Metric metric) {
  const std::uint64_t period = order(model, move);
  std::vector<Move> all{move};
  if (metric == Metric::quarter) {
    if (period > 2) {
      all.push_back(inverse(model, move));
      all.back().name += "'";
    }
    return all;
  }
  for (std::uint64_t power = 2; power < period; ++power) {
    all.push_back(compose(model, all.back(), move));
    all.back().name = power_name(move.name, power, period);
  }
  return all;
}

std::optional<std::uint64_t> longest_undo(const Model& model) {
  const auto before = [](const Move* a, const Move* b) {
    return std::tie(a->hole, a->takes, a->twists) < std::tie(b->hole, b->takes, b->twists);
  };
  std::set<const Move*, decltype(before)> effects(before);
  for (const Move& move : model.moves) effects.insert(&move);

  std::uint64_t longest = 1;
  for (const Move& move : model.moves) {
    const Move back = inverse(model, move);
    if (effects.contains(&back)) continue;
    if (move.hole || !model.bans.empty()) return std::nullopt;
    longest = std::max(longest, order(model, move) - 1);
  }
  return longest;
}

std::vector<std::pair<std::size_t, std::size_t>> jumps_on(
    const Grid& grid, const std::vector<std::pair<int, int>>& offsets) {
  std::set<std::pair<long, long>> steps;
  for (const auto& [down, right] : offsets) {
    for (const long a : {long{down}, -long{down}}) {
      for (const long b : {long{right}, -long{right}}) steps.insert({{a, b}, {b, a}});
    }
  }
  const auto rows = static_cast<long>(grid.rows);
  const auto columns = static_cast<long>(grid.columns);
  std::vector<std::pair<std::size_t, std::size_t>> jumps;
  for (long from = 0; from < rows * columns; ++from) {
    if (!grid.squares[from]) continue;
    for (const auto& [down, right] : steps) {
      const long row = from / columns + down;
      const long column = from % columns + right;
      if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
      const long to = row * columns + column;
      if (to != from && grid.squares[to]) jumps.emplace_back(from, to);
    }
  }
  return jumps;
}

void add_jumps(Model& model, const std::vector<std::pair<int, int>>& offsets) {
  const Grid& grid = *model.grid;
  for (const auto& [from, to] : jumps_on(grid, offsets)) {
    model.moves.push_back(slide(model.slots(), *grid.squares[from], *grid.squares[to],
                                square_name(grid, from) + "-" + square_name(grid, to)));
  }
}

Grid full_grid(std::size_t rows, std::size_t columns) {
  Grid grid{rows, columns, {}};
  for (std::size_t slot = 0; slot < rows * columns; ++slot) {
    grid.squares.emplace_back(static_cast<Slot>(slot));
  }
  return grid;
}

void keep_only(Model& model, const std::vector<std::string>& names) {
  if (names.empty()) return;
  for (const std::string& name : names) {
    if (std::ranges::find(model.moves, name, &Move::name) == model.moves.end()) {
      throw InputError(fmt::format("--moves: {} has no move called '{}'", model.name, name));
    }
  }
  std::erase_if(model.moves, [&](const Move& move) {
    return std::ranges::find(names, move.name) == names.end();
  });
}

}  // namespace strata::puzzles
