#include "puzzles/short/subgroup_chain.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// Chains are tried until this many points have been moved in building their groups, at a guess.
constexpr double kMostChainWork = 3e8;
constexpr std::size_t kMostChains = 24;
/// Every second chain takes a group this many digits larger than the least as readily as that.
constexpr double kNoiseDigits = 2.5;
/// Each digit beyond what a phase should span counts this much more than the last.
constexpr double kCostOfDigit = 2;

/// Of the ways to exchange identical pieces and turn those whose twist is ignored.
double invisible_digits(const PointPuzzle& puzzle, const MoveList& moves) {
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

/// The groups that one more move makes of this one, each once.
std::vector<Subgroup> larger_groups(const PointPuzzle& puzzle, const MoveList& generators,
                                    const MoveList& inside, std::vector<MoveList>& their_generators,
                                    const detail::Stop& stop) {
  std::vector<Subgroup> groups;
  std::vector<Permutation> inverses;
  for (const std::uint32_t move : puzzle.all_moves) {
    if (std::ranges::binary_search(inside, move) ||
        std::ranges::count(inverses, puzzle.moves[move]) > 0)
      continue;
    inverses.push_back(inverse_of(puzzle.moves[move]));
    MoveList& more = their_generators.emplace_back(generators);
    more.push_back(move);
    const RandomChain group = puzzle.group_of(more, stop);
    Subgroup& found = groups.emplace_back(Subgroup{.digits = group.digits()});
    std::ranges::copy_if(
        puzzle.all_moves, std::back_inserter(found.moves), [&](std::uint32_t each) {
          return std::ranges::binary_search(inside, each) || group.contains(puzzle.moves[each]);
        });
  }
  return groups;
}

/// From the bottom, by adding the move that enlarges the group the least. The last phases are the
/// hardest, since the fewest moves are left to them, so their steps are chosen first.
SubgroupChain climb(const PointPuzzle& puzzle, std::uint64_t seed, const detail::Stop& stop) {
  Random random(seed, 0);
  const double noise = seed % 2 == 0 ? 1e-6 : kNoiseDigits;
  SubgroupChain chain(1);
  MoveList generators;
  while (chain.back().moves.size() < puzzle.all_moves.size()) {
    std::vector<MoveList> their_generators;
    std::vector<Subgroup> groups =
        larger_groups(puzzle, generators, chain.back().moves, their_generators, stop);
    std::vector<double> ranks;
    ranks.reserve(groups.size());
    for (const Subgroup& group : groups)
      ranks.push_back(group.digits + noise * static_cast<double>(random.below(1024)) / 1024);
    const auto best = static_cast<std::size_t>(std::ranges::min_element(ranks) - ranks.begin());
    generators = std::move(their_generators[best]);
    groups[best].digits =
        std::max(chain.back().digits, groups[best].digits - invisible_digits(puzzle, generators));
    chain.push_back(std::move(groups[best]));
  }
  std::ranges::reverse(chain);
  return chain;
}

double cost_of_step(const Subgroup& from, const Subgroup& to, double digits) {
  return 1 + std::pow(kCostOfDigit, from.digits - to.digits - digits);
}

}  // namespace

std::vector<SubgroupChain> fine_chains(const PointPuzzle& puzzle, const detail::Context& context) {
  const auto points = static_cast<double>(puzzle.points());
  const auto moves = static_cast<double>(puzzle.all_moves.size());
  const double work_each =
      moves * std::min(moves, points) / 8 * static_cast<double>(puzzle.model.slots()) * points * 64;
  const auto count =
      static_cast<std::size_t>(std::clamp<double>(kMostChainWork / work_each, 0, kMostChains));
  if (count == 0 && work_each > 8 * kMostChainWork) return {};
  std::vector<SubgroupChain> chains(std::max<std::size_t>(count, 1));
  for_each_index(context, {"find phases", chains.size()},
                 [&](std::size_t seed) { chains[seed] = climb(puzzle, seed, context.stop); });
  return chains;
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
