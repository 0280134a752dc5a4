#include "puzzles/model/moves.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {

/// Chess names: `a1` is bottom left.
std::string square_name(const Grid& grid, std::size_t square) {
  return column_name(square % grid.columns) + std::to_string(grid.rows - square / grid.columns);
}

std::string column_name(std::size_t column) {
  std::string name;
  for (++column; column > 0; column = (column - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('a' + (column - 1) % 26));
  }
  return name;
}

Move identity_move(std::size_t slots, std::string name) {
  Move move{std::move(name), std::vector<Slot>(slots), std::vector<std::uint8_t>(slots), {}};
  std::iota(move.takes.begin(), move.takes.end(), Slot{0});
  return move;
}

Move permutation_move(std::string name, std::vector<Slot> takes, std::vector<std::uint8_t> twists) {
  twists.resize(takes.size());
  return {std::move(name), std::move(takes), std::move(twists), {}};
}

Move slide(std::size_t slots, Slot from, Slot to, std::string name) {
  Move move = identity_move(slots, std::move(name));
  std::swap(move.takes[from], move.takes[to]);
  move.hole = to;
  return move;
}

Move compose(const Model& model, const Move& first, const Move& second) {
  Move both = permutation_move({}, second.takes, second.twists);
  prepend_permutation(model.sets, first, both);
  return both;
}

Move inverse(const Model& model, const Move& move) {
  Move back = inverse_permutation(model.sets, move);
  if (move.hole) back.hole = move.takes[*move.hole];
  return back;
}

bool same_effect(const Move& a, const Move& b) {
  return a.takes == b.takes && a.twists == b.twists && a.hole == b.hole;
}

std::vector<std::uint32_t> distinct_moves(const Model& model) {
  const Move nothing = identity_move(model.slots());
  std::set<const Move*, ByEffect> effects{&nothing};
  std::vector<std::uint32_t> ids;
  for (std::uint32_t id = 0; id < model.moves.size(); ++id) {
    if (effects.insert(&model.moves[id]).second) ids.push_back(id);
  }
  return ids;
}

bool only_twists(const Model& model) {
  const auto permutes = [](const Move& move) { return !std::ranges::is_sorted(move.takes); };
  return std::ranges::none_of(model.moves, permutes) && !distinct_moves(model).empty();
}

std::uint64_t order(const Model& model, const Move& move) {
  std::uint64_t period = 1;
  bool saturated = false;
  for (const PieceSet& set : model.sets) {
    for_each_cycle(set, move, [&](std::span<const Slot> cycle, unsigned twist) {
      const std::uint64_t own = cycle.size() * (set.twists / std::gcd(set.twists, twist));
      saturated |= __builtin_mul_overflow(period / std::gcd(period, own), own, &period);
    });
  }
  return saturated ? std::numeric_limits<std::uint64_t>::max() : period;
}

Move power(const Model& model, const Move& move, std::uint64_t exponent, std::uint64_t period) {
  Move result = move;
  if (exponent == 1) return result;
  const bool backwards = exponent > period / 2;
  const std::uint64_t times = backwards ? period - exponent : exponent;
  result.name += fmt::format("{}{}", times > 1 ? std::to_string(times) : "", backwards ? "'" : "");
  std::vector<std::uint64_t> twist_before;
  for (const PieceSet& set : model.sets) {
    for_each_cycle(set, move, [&](std::span<const Slot> cycle, unsigned twist_per_lap) {
      twist_before.assign(1, 0);
      for (const Slot slot : cycle) twist_before.push_back(twist_before.back() + move.twists[slot]);
      for (std::size_t from = 0; from < cycle.size(); ++from) {
        const std::uint64_t reach = from + times % (cycle.size() * set.twists);
        const std::size_t to = reach % cycle.size();
        const std::uint64_t twist =
            reach / cycle.size() * twist_per_lap + twist_before[to] - twist_before[from];
        set_origin(result, cycle[from], cycle[to], static_cast<unsigned>(twist % set.twists));
      }
    });
  }
  return backwards ? inverse(model, result) : result;
}

std::set<std::uint64_t> searched_exponents(std::uint64_t chosen, std::uint64_t period,
                                           Metric metric) {
  if (metric == Metric::quarter) return {chosen, period - chosen};
  std::set<std::uint64_t> exponents;
  const std::uint64_t step = std::gcd(chosen, period);
  for (std::uint64_t index = 1; index < period / step; ++index) exponents.insert(index * step);
  return exponents;
}

void add_powers(Model& model, std::span<const Move> turns, const MoveChoice& choice) {
  std::vector<std::string> names = choice.only;
  for (const Move& turn : turns) {
    const std::uint64_t period = order(model, turn);
    std::set<std::uint64_t> exponents;
    const std::size_t first = model.moves.size();
    for (std::uint64_t exponent = 1; exponent < period; ++exponent) {
      const Move& move = model.moves.emplace_back(power(model, turn, exponent, period));
      if (choice.only.empty() ? exponent == 1 : std::ranges::count(choice.only, move.name) > 0) {
        exponents.merge(searched_exponents(exponent, period, choice.metric.value_or(Metric::half)));
      }
    }
    for (const std::uint64_t each : exponents) names.push_back(model.moves[first + each - 1].name);
  }
  keep_only(model, names);
}

std::optional<std::uint64_t> longest_undo(const Model& model) {
  std::set<const Move*, ByEffect> effects;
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
