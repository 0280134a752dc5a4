// Which powers of which moves are searched, under `--metric` and `--moves`.
#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/tws/tws_puzzle.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

/// For each base move, the amounts whose multiples are searched: 1 for `U`, 2 for `U2` or `U2'`.
std::vector<std::set<std::uint64_t>> chosen_amounts(const MoveNames& named,
                                                    const MoveChoice& choice,
                                                    const std::string& puzzle) {
  std::vector<std::set<std::uint64_t>> amounts(named.bases().size());
  for (std::size_t base = 0; choice.only.empty() && base < amounts.size(); ++base) {
    if (named.bases()[base].role == BaseMove::Role::searched) amounts[base].insert(1);
  }
  for (const std::string& name : choice.only) {
    const std::optional<MovePower> power = named.find(name);
    if (!power || power->amount == 0) {
      throw InputError(
          fmt::format("--moves: {} has no move called {}", puzzle, puzzles::quoted(name)));
    }
    if (named.bases()[power->base].role == BaseMove::Role::alias) {
      throw InputError(fmt::format("--moves: {} is an alias; name the move that it stands for",
                                   puzzles::quoted(name)));
    }
    amounts[power->base].insert(power->amount);
  }
  return amounts;
}

/// Each is from 1 to the period less one.
std::set<std::uint64_t> exponents_within_limit(const BaseMove& base,
                                               const std::set<std::uint64_t>& amounts,
                                               Metric metric, std::size_t most) {
  std::set<std::uint64_t> exponents;
  for (const std::uint64_t amount : amounts) {
    const bool saturated = base.period == std::numeric_limits<std::uint64_t>::max();
    if (metric == Metric::half &&
        (saturated || base.period / std::gcd(amount, base.period) - 1 > most)) {
      throw LineFault(base.line,
                      "{} has too many powers: the limit is {} moves; try --metric quarter",
                      puzzles::quoted(base.move.name), most);
    }
    exponents.merge(searched_exponents(amount, base.period, metric));
  }
  return exponents;
}

std::string some_names(const std::vector<std::string>& names) {
  constexpr std::size_t kShown = 8;
  const std::span shown(names.data(), std::min(names.size(), kShown));
  return fmt::format("{}{}", fmt::join(shown, " "), names.size() > kShown ? " ..." : "");
}

std::vector<std::string> ambiguous_names(const std::vector<Move>& moves) {
  std::map<std::string_view, const Move*> first_with_name;
  std::set<std::string> ambiguous;
  for (const Move& move : moves) {
    const Move* first = first_with_name.emplace(move.name, &move).first->second;
    if (!same_effect(move, *first)) ambiguous.insert(move.name);
  }
  return {ambiguous.begin(), ambiguous.end()};
}

/// The listed moves and their inverses, as seen through every product of the file's rotations.
std::set<Move, ByEffect> rotated_moves(const Model& model, const MoveNames& named) {
  // No puzzle comes near this, but moves that only have the names of rotations might.
  constexpr std::size_t kMostSlotsTurned = std::size_t{1} << 23;
  std::set<Move, ByEffect> moves;
  std::vector<const Move*> found;
  const auto add = [&](Move move) {
    const auto [place, is_new] = moves.insert(std::move(move));
    if (is_new) found.push_back(&*place);
  };
  std::vector<const Move*> rotations;
  for (const BaseMove& base : named.bases()) {
    if (is_rotation_name(base.move.name)) rotations.push_back(&base.move);
    if (base.role != BaseMove::Role::searched) continue;
    add(base.move);
    add(inverse(model, base.move));
  }
  constexpr std::size_t kSlotsOfUpkeep = 64;
  const std::size_t cost = rotations.size() * (model.slots() + kSlotsOfUpkeep);
  for (std::size_t next = 0; next < found.size() && (next + 1) * cost <= kMostSlotsTurned; ++next) {
    for (const Move* rotation : rotations) {
      add(compose(model, compose(model, *rotation, *found[next]), inverse(model, *rotation)));
    }
  }
  return moves;
}

void add_searched_moves(const MoveNames& named, const MoveChoice& choice, Puzzle& puzzle) {
  Model& model = puzzle.model;
  auto amounts = chosen_amounts(named, choice, model.name);
  const auto is_optional = [&](const BaseMove& base) {
    return base.role == BaseMove::Role::on_request && choice.only.empty();
  };
  // Those that no searched move does yet.
  std::set<Move, ByEffect> rotated;
  if (std::ranges::any_of(named.bases(), is_optional)) rotated = rotated_moves(model, named);
  std::vector<std::string> rotations;
  std::vector<std::string> derived;
  for (std::size_t index = 0; index < amounts.size(); ++index) {
    const BaseMove& base = named.bases()[index];
    if (base.role == BaseMove::Role::rotation && amounts[index].empty()) {
      rotations.push_back(base.move.name);
    }
    if (is_optional(base) && !is_rotation_name(base.move.name) && rotated.contains(base.move)) {
      amounts[index].insert(1);
    } else if (is_optional(base)) {
      derived.push_back(base.move.name);
    }
    const std::set<std::uint64_t> exponents = exponents_within_limit(
        base, amounts[index], choice.metric.value_or(Metric::half), most_moves(model.slots()));
    check_move_count(model.moves.size() + exponents.size(), model.slots(), base.line);
    for (const std::uint64_t exponent : exponents) {
      const bool backwards = exponent > base.period / 2;
      model.moves.push_back(
          named.move(model, {index, backwards ? base.period - exponent : exponent, backwards}));
      rotated.erase(model.moves.back());
    }
  }

  if (!rotations.empty()) {
    puzzle.notes.push_back("rotations are read but not searched, unless --moves names them: " +
                           some_names(rotations));
  }
  if (!derived.empty()) {
    puzzle.notes.push_back(
        "these derivedMoves are read but not searched, unless --moves names them: " +
        some_names(derived));
  }
  if (const auto names = ambiguous_names(model.moves); !names.empty()) {
    puzzle.notes.push_back("different moves share a name, so answers may be ambiguous: " +
                           some_names(names));
  }
}

}  // namespace

Puzzle finish_definition(Model model, ScrambleNotation notation, const MoveChoice& choice) {
  notation.moves.resolve(model);
  Puzzle puzzle{.model = std::move(model)};
  add_searched_moves(notation.moves, choice, puzzle);
  if (puzzle.model.moves.empty()) {
    throw LineFault(notation.moves.bases().front().line,
                    "nothing to search: names such as x and Uv are rotations");
  }
  puzzle.notation.scrambles = std::make_shared<ScrambleNotation>(std::move(notation));
  return puzzle;
}

}  // namespace strata::puzzles
