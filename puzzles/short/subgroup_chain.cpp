#include "puzzles/short/subgroup_chain.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace strata::puzzles {
namespace {

/// The search keeps at most so many chains of each length, and fewer if its groups would take over
/// so many steps to build, each of which moves one point.
constexpr std::size_t kMostChains = 24;
constexpr double kMostChainWork = 1.5e9;
/// A group takes about this many steps for each point and piece.
constexpr double kGroupWork = 100;
/// Unfinished chains are compared as if their phases were to span so many digits.
constexpr double kUsualDigits = 11;
/// Each digit beyond what a phase should span counts this much more than the last.
constexpr double kCostOfDigit = 1.5;
/// The share of a phase's moves that lead to new states.
constexpr double kUsefulMoves = 0.6;
/// A phase finds a few parities by chance. Each digit beyond them that its tables cannot see costs
/// as much as the phase again.
constexpr double kFreeHiddenDigits = 0.7;
/// What a digit costs in a good chain.
constexpr double kMovesPerDigit = 1.8;

/// Of the ways to exchange identical pieces and turn those whose twist is ignored.
double twin_digits(const PointPuzzle& puzzle, const MoveList& moves) {
  const std::vector<Point> orbits = puzzle.orbits_of(moves);
  std::map<std::pair<Point, Point>, double> twins;
  double digits = 0;
  for (std::size_t piece = 0; piece < puzzle.model.slots(); ++piece) {
    const Point home = puzzle.home_of(piece);
    double turns = 0;
    for (unsigned face = 0; face < puzzle.stickers.twists(piece); ++face) {
      turns += orbits[home + face] == orbits[home] &&
                       puzzle.goal_colours[home + face] == puzzle.goal_colours[home]
                   ? 1
                   : 0;
    }
    digits += std::log10(turns * ++twins[{orbits[home], puzzle.goal_colours[home]}]);
  }
  return digits;
}

/// Of the arrangements that keep each piece in its orbit. An orbit that only mirrors another adds
/// none.
double visible_digits(const PointPuzzle& puzzle, const MoveList& moves) {
  const std::vector<Point> orbits = puzzle.orbits_of(moves);
  // Whether the moves keep some point of b's orbit with each of a's.
  const auto mirrors = [&](Point a, Point b) {
    std::vector<std::optional<Point>> partners(puzzle.points());
    partners[a] = b;
    for (std::vector<Point> queue{a}; !queue.empty();) {
      const Point from = queue.back();
      queue.pop_back();
      for (const std::uint32_t id : moves) {
        const Permutation& move = puzzle.moves[id];
        if (!partners[move[from]]) queue.push_back(move[from]);
        if (std::exchange(partners[move[from]], move[*partners[from]])
                .value_or(move[*partners[from]]) != move[*partners[from]])
          return false;
      }
    }
    return true;
  };
  double digits = 0;
  std::vector<Point> counted;
  for (const Point point : ids_below(puzzle.points())) {
    const Slot slot = puzzle.stickers.slot_of(point);
    const auto faces =
        std::span(orbits).subspan(puzzle.home_of(slot), puzzle.stickers.twists(slot));
    if (orbits[point] != point || point != std::ranges::min(faces)) continue;
    const auto turns = static_cast<double>(std::ranges::count(faces, point));
    const double pieces = static_cast<double>(std::ranges::count(orbits, point)) / turns;
    if (pieces * turns == 1) continue;
    bool is_mirror = false;
    for (Point other = 0; other < puzzle.points() && !is_mirror; ++other) {
      is_mirror = std::ranges::count(counted, orbits[other]) > 0 && mirrors(other, point);
    }
    if (is_mirror) continue;
    counted.push_back(point);
    digits += std::lgamma(pieces + 1) / std::log(10) + pieces * std::log10(turns);
  }
  return digits;
}

/// Tables of a few pieces cannot count how many twins each orbit has, if they belong in several.
double split_digits(const PointPuzzle& puzzle, const MoveList& moves) {
  constexpr double kDigitsPerSplit = 0.5;
  const std::vector<Point> orbits = puzzle.orbits_of(moves);
  std::map<Point, std::set<Point>> colours_in;
  for (const Point point : ids_below(puzzle.points()))
    colours_in[orbits[point]].insert(puzzle.goal_colours[point]);
  std::map<Point, std::set<Point>> orbits_of;
  for (const Point point : ids_below(puzzle.points()))
    orbits_of[puzzle.goal_colours[point]].insert(orbits[point]);
  double digits = 0;
  for (const auto& [colour, its_orbits] : orbits_of) {
    const auto mixed = std::ranges::count_if(
        its_orbits, [&](Point orbit) { return colours_in[orbit].size() > 1; });
    if (its_orbits.size() > 1) digits += kDigitsPerSplit * static_cast<double>(mixed);
  }
  return digits;
}

/// About the moves that a beam takes for it.
double cost_of_step(const Subgroup& from, const Subgroup& to, double digits) {
  const double span = from.digits - to.digits;
  const double depth =
      1 + span / std::log10(1 + kUsefulMoves * static_cast<double>(from.moves.size()));
  const double hidden =
      to.moves.empty() ? 0
                       : std::max(0.0, to.hidden_digits - from.hidden_digits - kFreeHiddenDigits);
  return depth * (1 + std::pow(kCostOfDigit, span - digits) + hidden + to.split_digits);
}

/// A chain from the bottom up to some group.
struct Ascent {
  SubgroupChain chain{1};
  MoveList generators;
  /// Lower is better, among chains that have got about as far.
  double cost = 0;
};

/// The ascent with one more generator.
Ascent extended(const PointPuzzle& puzzle, Ascent ascent, std::uint32_t move,
                const detail::Stop& stop) {
  ascent.generators.push_back(move);
  const RandomChain group = puzzle.group_of(ascent.generators, stop);
  const Subgroup& top = ascent.chain.front();
  Subgroup larger{
      .digits = std::max(top.digits, group.digits() - twin_digits(puzzle, ascent.generators)),
      .hidden_digits = visible_digits(puzzle, ascent.generators) - group.digits(),
      .split_digits = split_digits(puzzle, ascent.generators)};
  std::ranges::copy_if(puzzle.all_moves, std::back_inserter(larger.moves), [&](std::uint32_t each) {
    return each == move || std::ranges::binary_search(top.moves, each) ||
           group.contains(puzzle.moves[each]);
  });
  const double digits = larger.digits;
  ascent.chain.insert(ascent.chain.begin(), std::move(larger));
  ascent.cost = difficulty_of(joined(ascent.chain, kUsualDigits), kUsualDigits) -
                kMovesPerDigit * digits +
                kMovesPerDigit * kUsualDigits * split_digits(puzzle, ascent.generators) / 4;
  return ascent;
}

/// One move of each set that generate the same cyclic group.
MoveList cyclic_generators(const PointPuzzle& puzzle, const detail::Stop& stop) {
  MoveList generators;
  std::vector<RandomChain> groups;
  for (const std::uint32_t move : puzzle.all_moves) {
    RandomChain group = puzzle.group_of({move}, stop);
    const auto is_same = [&](const RandomChain& known) {
      return std::abs(known.digits() - group.digits()) < 1e-6 && known.contains(puzzle.moves[move]);
    };
    if (std::ranges::any_of(groups, is_same)) continue;
    generators.push_back(move);
    groups.push_back(std::move(group));
  }
  return generators;
}

/// The best for each size of group, since those of one size mostly differ by a symmetry. If those
/// are too many, it keeps the best in each of so many ranges of size: a small step now can force a
/// large one later.
std::vector<Ascent> thinned(std::vector<Ascent> ascents, std::size_t most) {
  std::map<std::pair<std::int64_t, std::size_t>, Ascent*> by_size;
  for (Ascent& each : ascents) {
    const Subgroup& top = each.chain.front();
    Ascent*& best = by_size[{std::llround(top.digits * 1e4), top.moves.size()}];
    if (best == nullptr || each.cost < best->cost - 1e-9) best = &each;
  }
  std::vector<Ascent> kept;
  for (std::size_t i = 0; const auto& [size, each] : by_size) {
    if (i++ * std::min(most, by_size.size()) / by_size.size() == kept.size()) {
      kept.push_back(std::move(*each));
    } else if (each->cost < kept.back().cost - 1e-9) {
      kept.back() = std::move(*each);
    }
  }
  return kept;
}

}  // namespace

std::vector<SubgroupChain> fine_chains(const PointPuzzle& puzzle, const detail::Context& context) {
  const MoveList generators = cyclic_generators(puzzle, context.stop);
  const auto groups_each = static_cast<double>(generators.size() * generators.size()) / 3;
  const double work_each =
      groups_each * kGroupWork * static_cast<double>(puzzle.model.slots() * puzzle.points());
  const auto most =
      static_cast<std::size_t>(std::min<double>(kMostChainWork / work_each, kMostChains));

  std::vector<SubgroupChain> finished;
  for (std::vector<Ascent> ascents(most > 0 ? 1 : 0); !ascents.empty();) {
    std::vector<std::pair<const Ascent*, std::uint32_t>> steps;
    for (const Ascent& each : ascents) {
      for (const std::uint32_t move : generators) {
        if (!std::ranges::binary_search(each.chain.front().moves, move))
          steps.emplace_back(&each, move);
      }
    }
    std::vector<Ascent> higher(steps.size());
    for_each_index(context, {"find phases", steps.size()}, [&](std::size_t i) {
      higher[i] = extended(puzzle, *steps[i].first, steps[i].second, context.stop);
    });
    const auto is_finished = [&](const Ascent& each) {
      return each.chain.front().moves.size() == puzzle.all_moves.size();
    };
    for (const Ascent& each : higher) {
      if (is_finished(each)) finished.push_back(each.chain);
    }
    std::erase_if(higher, is_finished);
    ascents = thinned(std::move(higher), most);
  }
  return finished;
}

SubgroupChain joined(const SubgroupChain& chain, double digits) {
  // For each group, the least cost of the way down from it, and the next group on that way.
  std::vector<std::pair<double, std::size_t>> best(chain.size(), {HUGE_VAL, 0});
  best.back().first = 0;
  for (std::size_t from = chain.size() - 1; from-- > 0;) {
    for (std::size_t to = from + 1; to < chain.size(); ++to) {
      // A step to a tiny group gains nothing, and hides the goal from the score.
      if (to + 1 < chain.size() && chain[to].digits < digits / 3) continue;
      best[from] =
          std::min(best[from], {best[to].first + cost_of_step(chain[from], chain[to], digits), to});
    }
  }
  SubgroupChain coarse{chain.front()};
  for (std::size_t at = 0; at + 1 < chain.size();) coarse.push_back(chain[at = best[at].second]);
  return coarse;
}

double difficulty_of(const SubgroupChain& chain, double digits) {
  double cost = 0;
  for (std::size_t i = 0; i + 1 < chain.size(); ++i)
    cost += cost_of_step(chain[i], chain[i + 1], digits);
  return cost;
}

}  // namespace strata::puzzles
