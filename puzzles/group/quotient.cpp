#include "puzzles/group/quotient.hpp"

#include <algorithm>
#include <utility>

#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

/// With fewer, 3-cycles need not make every twist.
constexpr std::size_t kLeastTwistedPieces = 5;

/// The map of `from`'s orbit that commutes with every letter and takes `from` to `to`.
std::optional<Permutation> commuting_map(const Action& action, Point from, Point to) {
  // Most candidates fail here, before anything is allocated.
  if (std::ranges::any_of(action.letters(), [&](Letter letter) {
        return action[letter][from] == from && action[letter][to] != to;
      }))
    return std::nullopt;
  Permutation map(action.points(), kNoPoint);
  map[from] = to;
  std::vector<Point> reached{from};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Letter letter : action.letters()) {
      const Point next = action[letter][reached[i]];
      const Point image = action[letter][map[reached[i]]];
      if (map[next] == image) continue;
      if (map[next] != kNoPoint) return std::nullopt;
      map[next] = image;
      reached.push_back(next);
    }
  }
  return map;
}

std::optional<Permutation> map_onto(const Action& action, std::span<const Point> leader,
                                    std::span<const Point> orbit) {
  if (leader.size() % orbit.size() != 0) return std::nullopt;
  for (const Point to : orbit) {
    if (auto map = commuting_map(action, leader[0], to)) return map;
  }
  return std::nullopt;
}

/// The finest classes that the letters take to one another and that hold the triple together.
DisjointSets blocks_joining(const Action& action, Triple cycle) {
  DisjointSets blocks(action.points());
  std::vector<std::pair<Point, Point>> joined;
  const auto join = [&](Point a, Point b) {
    if (blocks.find(a) == blocks.find(b)) return;
    blocks.join(a, b);
    joined.emplace_back(a, b);
  };
  join(cycle[0], cycle[1]);
  join(cycle[0], cycle[2]);
  while (!joined.empty()) {
    const auto [a, b] = joined.back();
    joined.pop_back();
    for (const Letter letter : action.letters()) join(action[letter][a], action[letter][b]);
  }
  return blocks;
}

}  // namespace

std::optional<PieceOrbit> PieceOrbit::of(const Action& action, std::vector<Point> points,
                                         const detail::Stop& stop) {
  PieceOrbit orbit{std::move(points), {}, std::vector<Point>(action.points(), kNoPoint)};
  const Point first = orbit.points[0];
  for (const Point to : orbit.points) {
    stop.throw_if_due();
    std::optional<Permutation> twist = commuting_map(action, first, to);
    if (!twist) continue;
    for (const Permutation& other : orbit.twists) {
      if (other[to] != (*twist)[other[first]]) return std::nullopt;
    }
    for (const Point point : orbit.points)
      orbit.piece_of[point] = std::min(orbit.piece_of[point], (*twist)[point]);
    orbit.twists.push_back(std::move(*twist));
    if (orbit.twists.size() * kLeastTwistedPieces > orbit.points.size()) return std::nullopt;
  }
  return orbit;
}

std::optional<Cells> Cells::of(const Action& action, PieceOrbit orbit, Triple cycle) {
  DisjointSets blocks = blocks_joining(action, cycle);
  const Point first = orbit.points[0];
  std::vector<const Permutation*> twists;
  for (const Permutation& twist : orbit.twists) {
    if (blocks.find(twist[first]) == blocks.find(first)) twists.push_back(&twist);
  }
  Cells cells;
  cells.places_.resize(action.points());
  for (const Point point : orbit.points) {
    if (cells.places_[point].cell != kNoPoint) continue;
    const std::size_t least = blocks.find(point);
    const auto cell = least == point ? static_cast<Point>(cells.size()) : cells.places_[least].cell;
    if (least == point) cells.firsts_.emplace_back();
    const auto piece = static_cast<Point>(cells.firsts_[cell].size());
    cells.firsts_[cell].push_back(point);
    for (Point number = 0; const Permutation* twist : twists)
      cells.places_[(*twist)[point]] = {cell, piece, number++};
  }
  if (twists.size() > 1 && cells.firsts_[0].size() < kLeastTwistedPieces) return std::nullopt;
  for (const Permutation* a : twists) {
    std::vector<Point>& row = cells.sums_.emplace_back();
    for (const Permutation* b : twists) row.push_back(cells.places_[(*a)[(*b)[first]]].twist);
  }
  cells.orbit_ = std::move(orbit);
  return cells;
}

std::size_t Cells::negated(std::size_t signature) const {
  const std::vector<Point>& row = sums_[signature / 2];
  return 2 * static_cast<std::size_t>(std::ranges::find(row, 0) - row.begin()) + signature % 2;
}

std::size_t Cells::signature_of(std::span<const Point> permutation, std::size_t cell) const {
  const std::vector<Point>& pieces = firsts_[cell];
  std::size_t signature = 0;
  std::vector<std::uint8_t> seen(pieces.size());
  for (std::size_t start = 0; start < pieces.size(); ++start) {
    for (std::size_t piece = start; seen[piece] == 0;) {
      seen[piece] = 1;
      const Point image = permutation[pieces[piece]];
      signature = sum(signature, signature_at(image) + (piece == start ? 0 : kSwapSignature));
      piece = places_[image].piece;
    }
  }
  return signature;
}

Quotient::Quotient(std::size_t points, std::vector<Cells> folded)
    : numbers_(points), folded_(std::move(folded)), followers_(points) {
  std::vector<bool> is_dropped(points);
  for (const Cells& cells : folded_) {
    for (const Point point : cells.orbit().points) is_dropped[point] = true;
  }
  keep(is_dropped);
  for (const Cells& cells : folded_) points_ += cells.size() * cells.signatures();
}

void Quotient::keep(const std::vector<bool>& is_dropped) {
  kept_.clear();
  for (std::size_t point = 0; point < is_dropped.size(); ++point) {
    numbers_[point] = static_cast<Point>(kept_.size());
    if (!is_dropped[point]) kept_.push_back(static_cast<Point>(point));
  }
  points_ = kept_.size();
}

Quotient Quotient::without_copies(const Action& action, const detail::Stop& stop) {
  Quotient quotient(action.points(), {});
  std::vector<std::vector<Point>> orbits = action.orbits();
  std::ranges::sort(orbits, {},
                    [](const auto& orbit) { return std::pair(-std::ssize(orbit), orbit[0]); });
  std::vector<bool> is_dropped(action.points());
  std::vector<std::span<const Point>> leaders;
  for (const std::vector<Point>& orbit : orbits) {
    stop.throw_if_due();
    bool is_copy = orbit.size() == 1;
    for (std::size_t i = 0; i < leaders.size() && !is_copy; ++i) {
      const std::optional<Permutation> map = map_onto(action, leaders[i], orbit);
      if (!map) continue;
      for (const Point point : leaders[i]) quotient.followers_[point].push_back((*map)[point]);
      is_copy = true;
    }
    for (const Point point : orbit) is_dropped[point] = is_copy;
    if (!is_copy) leaders.emplace_back(orbit);
  }
  quotient.keep(is_dropped);
  return quotient;
}

Permutation Quotient::operator()(std::span<const Point> permutation) const {
  Permutation image;
  image.reserve(points_);
  for (const Point point : kept_) image.push_back(numbers_[permutation[point]]);
  for (const Cells& cells : folded_) {
    const std::size_t first = image.size();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const std::size_t to =
          first + cells.cell_of(permutation[cells.firsts(cell)[0]]) * cells.signatures();
      const std::size_t added = cells.signature_of(permutation, cell);
      for (std::size_t signature = 0; signature < cells.signatures(); ++signature)
        image.push_back(static_cast<Point>(to + cells.sum(signature, added)));
    }
  }
  return image;
}

}  // namespace strata::puzzles
