#include "puzzles/short/phase_pieces.hpp"

#include <algorithm>
#include <set>

#include "puzzles/group/random.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kMostPiecesInTable = 8;
constexpr std::size_t kMostParities = 2;
/// A piece tells something if no more than this share of its places are good for the next phase.
constexpr double kMostGoodShare = 0.7;
/// Two pieces are a pair if they are well placed together this much more rarely than each alone.
constexpr double kPairRarity = 0.3;

}  // namespace

PhasePieces::PhasePieces(const PointPuzzle& puzzle, const Phase& phase)
    : orbits(puzzle.orbits_of(phase.moves)),
      classes(puzzle.orbits_of(phase.next_moves)),
      puzzle_(puzzle) {
  DisjointSets alike(puzzle.points());
  for (const Point point : ids_below(puzzle.points())) {
    alike.join(point, classes[point]);
    alike.join(point, puzzle.goal_colours[point]);
  }
  for (const Point point : ids_below(puzzle.points()))
    classes[point] = static_cast<Point>(alike.find(point));

  std::vector<double> good_shares(puzzle.model.slots(), 1);
  for (const Slot piece : ids_below(puzzle.model.slots())) {
    if (places_of(piece) == 1) continue;
    moving.push_back(piece);
    const Point home = puzzle.home_of(piece);
    double good = 0;
    for (const Point point : ids_below(puzzle.points()))
      good += orbits[point] == orbits[home] && classes[point] == classes[home] ? 1 : 0;
    good_shares[piece] = good / places_of(piece);
  }
  if (!phase.next_moves.empty()) find_pairs(phase, good_shares);
  for (const Slot piece : moving) {
    const auto has_piece = [&](const auto& pair) {
      return pair.first == piece || pair.second == piece;
    };
    if (good_shares[piece] <= kMostGoodShare || std::ranges::any_of(pairs, has_piece))
      pool_.push_back(piece);
  }
  for (const Slot piece : pool_) {
    const bool is_parity = puzzle.model.set_of(piece).slots == 1 && places_of(piece) == 2;
    if (is_parity && !phase.next_moves.empty() && parities_.size() < kMostParities)
      parities_.push_back(piece);
  }
  if (pool_.size() == parities_.size()) pool_ = moving;
}

double PhasePieces::places_of(Slot piece) const {
  return static_cast<double>(std::ranges::count(orbits, orbits[puzzle_.home_of(piece)]));
}

void PhasePieces::find_pairs(const Phase& phase, const std::vector<double>& good_shares) {
  const std::size_t points = puzzle_.points();
  // For each two points, how many places the moves can take them to together.
  const auto orbit_sizes = [&](const MoveList& moves) {
    DisjointSets connected(points * points);
    for (const std::uint32_t id : moves) {
      const Permutation& move = puzzle_.moves[id];
      for (std::size_t both = 0; both < points * points; ++both)
        connected.join(both, move[both / points] * points + move[both % points]);
    }
    std::vector<std::uint32_t> sizes(points * points);
    for (std::size_t both = 0; both < sizes.size(); ++both) ++sizes[connected.find(both)];
    for (std::size_t both = 0; both < sizes.size(); ++both)
      sizes[both] = sizes[connected.find(both)];
    return sizes;
  };
  const std::vector<std::uint32_t> all = orbit_sizes(phase.moves);
  const std::vector<std::uint32_t> good = orbit_sizes(phase.next_moves);
  const auto has_twin = [&](Slot piece) {
    return std::ranges::count(puzzle_.goal_colours, puzzle_.goal_colours[puzzle_.home_of(piece)]) >
           1;
  };
  for (const Slot a : moving) {
    for (const Slot b : moving) {
      const std::size_t both = puzzle_.home_of(a) * points + puzzle_.home_of(b);
      if (a < b && good[both] < kPairRarity * good_shares[a] * good_shares[b] * all[both] &&
          !has_twin(a) && !has_twin(b))
        pairs.emplace_back(a, b);
    }
  }
}

std::vector<std::vector<Slot>> PhasePieces::patterns(std::size_t count, double most_entries) const {
  Random random(2, 0);
  std::vector<Slot> pool = pool_;
  std::vector<std::size_t> uses(puzzle_.model.slots());
  std::vector<std::pair<std::size_t, std::uint64_t>> ranks(uses.size());
  const auto is_unused = [&](Slot piece) { return uses[piece] == 0; };
  const auto orbit_of = [&](Slot piece) {
    return std::ranges::min(
        std::span(orbits).subspan(puzzle_.home_of(piece), puzzle_.stickers.twists(piece)));
  };
  std::set<std::vector<Slot>> chosen;
  for (std::size_t tried = 0;
       (chosen.size() < count && tried < 2 * count) || std::ranges::any_of(pool, is_unused);
       ++tried) {
    for (const Slot piece : pool) ranks[piece] = {(uses[piece] + 1) / 2, random.next()};
    std::ranges::sort(pool, {}, [&](Slot piece) { return ranks[piece]; });
    std::vector<Slot> pieces;
    double entries = 1;
    const auto add = [&](Slot piece) {
      const bool fits =
          entries * places_of(piece) <= most_entries && pieces.size() < kMostPiecesInTable;
      if ((!fits && piece != pool[0]) || std::ranges::count(pieces, piece) > 0) return false;
      entries *= places_of(piece);
      pieces.push_back(piece);
      return true;
    };
    // A parity is in every pattern, since putting it right disturbs all the rest.
    for (const Slot piece : parities_) add(piece);
    add(pool[0]);
    for (const Slot piece : pool) {
      // Every second pattern keeps to one orbit.
      if ((tried % 2 != 0 && orbit_of(piece) != orbit_of(pool[0])) ||
          (piece != pool[0] && !add(piece)))
        continue;
      const auto is_partner = [&](Slot other) {
        return std::ranges::binary_search(
            pairs, std::pair(std::min(piece, other), std::max(piece, other)));
      };
      if (const auto partner = std::ranges::find_if(pool, is_partner); partner != pool.end())
        add(*partner);
    }
    std::ranges::sort(pieces);
    if (!chosen.insert(pieces).second) continue;
    for (const Slot piece : pieces) ++uses[piece];
  }
  return {chosen.begin(), chosen.end()};
}

}  // namespace strata::puzzles
