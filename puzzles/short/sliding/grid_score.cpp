// The weights are a conditional logit fit: the one that best tells, in each layer of many beams on
// seeded 7x7 boards, the state that went on to reach the goal from the others.
#include "puzzles/short/sliding/grid_score.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdlib>
#include <map>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// A weight of 1 in the units of the score.
constexpr double kGridUnit = 4096;

/// For the square of a piece's straight-line distance from home.
constexpr double kSquareWeight = 1.59;
/// More of the same, if its home is as far as can be from the hole's, and for each wall by it.
constexpr double kFarSquareWeight = 1.63;
constexpr double kWallSquareWeight = 0.81;
/// For the product of its distances along the two axes.
constexpr double kDiagonalWeight = 2.44;
/// For each of its steps from home, if that is a corner, and for each wall by its present cell.
constexpr double kCornerStepWeight = 2.4;
constexpr double kWallStepWeight = 1.22;
/// For each such wall, if it is not home.
constexpr double kStrayByWallWeight = -0.85;
/// For being away from a wall that it belongs by.
constexpr double kOffItsWallWeight = 4.65;
/// For the hole, as far as can be from its home.
constexpr double kFarHoleWeight = -19.4;
/// For a piece's squared distance from home times that from the hole, on the fitted board.
constexpr double kPullWeight = 0.009;
constexpr double kFittedSide = 7;
/// Smaller boards have the pull of this one.
constexpr int kLeastPullSide = 5;

/// For two pieces in the wrong order in their home line, by how far apart their homes are, and more
/// if the line is by a wall. It fades as they leave the line.
constexpr std::array kConflictWeights{27.9, 8.6, 10.7};
constexpr std::array kWallConflictWeights{7.0, 10.5, 0.0};
/// On boards larger than the fitted one they grow, up to this, or the distances would drown them.
constexpr double kMostConflictGrowth = 1.7;
/// The rest are for pieces whose homes touch. They have yet to pass each other, or are abreast.
constexpr double kPassingWeight = -6.6;
constexpr double kAbreastWeight = -5.0;
constexpr double kAbreastNearHomeWeight = 28.0;
/// For the difference of their ways home, and for the dot product.
constexpr double kShearWeight = 1.19;
constexpr double kSameWayWeight = 0.47;
/// One is home and the other is not, and more if the other belongs in a corner.
constexpr double kOneHomeWeight = 1.56;
constexpr double kShutCornerWeight = 8.06;

/// In a pair, a piece counts as no farther from home along an axis, so that an offset fits a byte.
constexpr int kMostOffset = 7;

struct Vector {
  int x;
  int y;

  int steps() const { return std::abs(x) + std::abs(y); }
  int square() const { return x * x + y * y; }
  Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
};

/// All that a pair's table depends on.
struct PairKind {
  /// From the home of the piece to that of its partner.
  int x;
  int y;
  bool is_by_wall;
  bool is_piece_in_corner;
  bool is_partner_in_corner;

  friend auto operator<=>(const PairKind&, const PairKind&) = default;
};

/// Of two pieces that are so far from their homes. It is the same with their parts exchanged.
double pair_cost(const PairKind& kind, Vector piece, Vector partner, double growth) {
  const int apart = std::abs(kind.x + kind.y);
  const Vector shear = partner - piece;
  const int lead = apart + (shear.x * kind.x + shear.y * kind.y) / apart;
  const int off_line = kind.y == 0 ? std::abs(piece.y) + std::abs(partner.y)
                                   : std::abs(piece.x) + std::abs(partner.x);
  double cost = 0;
  if (lead < 0) {
    cost = kConflictWeights[apart - 1] + (kind.is_by_wall ? kWallConflictWeights[apart - 1] : 0);
    cost *= std::min(growth, kMostConflictGrowth) / (1 + off_line);
  }
  if (apart > 1) return cost;
  if (lead < 0) cost += kPassingWeight;
  if (lead == 0) {
    cost += kAbreastWeight +
            kAbreastNearHomeWeight / (2 + std::max(2, piece.steps() + partner.steps()));
  }
  if ((piece.steps() == 0) != (partner.steps() == 0)) {
    const bool is_shut = piece.steps() == 0 ? kind.is_partner_in_corner : kind.is_piece_in_corner;
    cost += kOneHomeWeight + (is_shut ? kShutCornerWeight : 0);
  }
  return cost + kShearWeight * shear.steps() +
         kSameWayWeight * (piece.x * partner.x + piece.y * partner.y);
}

class GridTabulator {
 public:
  GridTabulator(Rectangle shape, int hole_home)
      : shape_(shape),
        hole_(at(hole_home)),
        reach_{std::min(shape.columns - 1, kMostOffset), std::min(shape.rows - 1, kMostOffset)} {}

  std::size_t offsets() const { return offset_of(reach_) + std::size_t{1}; }

  GridScore::Square square(int cell) const {
    const Vector here = at(cell);
    return {here.x, here.y, static_cast<std::int32_t>(kGridUnit * kFarHoleWeight * farness(here))};
  }

  GridScore::Place place(int piece, int cell, std::uint64_t key) const {
    const Vector home = at(piece);
    const Vector here = at(cell);
    const Vector way = here - home;
    if (way.steps() == 0) return {key, 0, 0, offset_of(way)};
    const bool is_off_wall = (is_by_side(home) && way.x != 0) || (is_by_end(home) && way.y != 0);
    const double cost =
        way.square() * (kSquareWeight + kFarSquareWeight * growth_ * growth_ * farness(home) +
                        kWallSquareWeight * walls(home)) +
        kDiagonalWeight * std::abs(way.x * way.y) +
        way.steps() * ((walls(home) == 2 ? kCornerStepWeight : 0) + kWallStepWeight * walls(here)) +
        kStrayByWallWeight * walls(here) + (is_off_wall ? kOffItsWallWeight : 0);
    const int pull = way.square() * pull_unit();
    // The part of the pull's term that does not depend on where the hole is.
    const int own_part = pull * here.square();
    return {key, static_cast<std::int32_t>(kGridUnit * cost) + own_part,
            static_cast<std::int16_t>(pull), offset_of(way)};
  }

  /// Appends its table to `costs`, if that is new.
  GridScore::Partner partner(int piece, Vector step, std::vector<std::int8_t>& costs) {
    const Vector home = at(piece);
    const Vector other{home.x + step.x, home.y + step.y};
    if (other.x < 0 || other.x >= shape_.columns || other.y < 0 || other.y >= shape_.rows ||
        (other - hole_).steps() == 0) {
      return {0, 0};
    }
    const bool do_touch = step.steps() == 1;
    const PairKind kind{step.x, step.y, step.y == 0 ? is_by_end(home) : is_by_side(home),
                        do_touch && walls(home) == 2, do_touch && walls(other) == 2};
    const auto [table, is_new] = tables_.emplace(kind, static_cast<std::uint32_t>(costs.size()));
    if (is_new) tabulate(kind, costs);
    return {table->second, static_cast<std::uint8_t>(other.y * shape_.columns + other.x)};
  }

 private:
  Vector at(int cell) const { return {cell % shape_.columns, cell / shape_.columns}; }
  bool is_by_side(Vector cell) const { return cell.x == 0 || cell.x == shape_.columns - 1; }
  bool is_by_end(Vector cell) const { return cell.y == 0 || cell.y == shape_.rows - 1; }
  int walls(Vector cell) const { return (is_by_side(cell) ? 1 : 0) + (is_by_end(cell) ? 1 : 0); }

  /// The pieces and their distances both grow with the board, and a pull that grew with them would
  /// pin the hole to the middle.
  int pull_unit() const {
    const double shrink = kFittedSide / std::max({shape_.rows, shape_.columns, kLeastPullSide});
    const double weight = kPullWeight * (shrink * shrink) * (shrink * shrink);
    return std::max(1, static_cast<int>(kGridUnit * weight));
  }

  /// From 0 at the hole's home to 1 in the farthest corner.
  double farness(Vector cell) const {
    const double most = std::max(hole_.x, shape_.columns - 1 - hole_.x) +
                        std::max(hole_.y, shape_.rows - 1 - hole_.y);
    return (cell - hole_).steps() / most;
  }

  std::uint8_t offset_of(Vector way) const {
    return static_cast<std::uint8_t>((std::clamp(way.y, -reach_.y, reach_.y) + reach_.y) *
                                         (2 * reach_.x + 1) +
                                     std::clamp(way.x, -reach_.x, reach_.x) + reach_.x);
  }

  void tabulate(const PairKind& kind, std::vector<std::int8_t>& costs) const {
    std::vector<Vector> ways;
    for (int y = -reach_.y; y <= reach_.y; ++y) {
      for (int x = -reach_.x; x <= reach_.x; ++x) ways.push_back({x, y});
    }
    for (const Vector piece : ways) {
      for (const Vector partner : ways) {
        const double cost =
            pair_cost(kind, piece, partner, growth_) * (kGridUnit / GridScore::kPairUnit);
        costs.push_back(static_cast<std::int8_t>(std::clamp<double>(cost, INT8_MIN, INT8_MAX)));
      }
    }
  }

  Rectangle shape_;
  Vector hole_;
  Vector reach_;
  /// How many times as long as the fitted board it is, and at least 1.
  double growth_ = std::max(1.0, std::max(shape_.rows, shape_.columns) / kFittedSide);
  std::map<PairKind, std::uint32_t> tables_;
};

bool has_rectangles_slides(const SlideBoard& board, int columns) {
  const auto cells = static_cast<int>(board.cells());
  for (int cell = 0; cell < cells; ++cell) {
    std::vector<Slot> beside;
    const auto add_if = [&](bool exists, int other) {
      if (exists) beside.push_back(static_cast<Slot>(other));
    };
    add_if(cell >= columns, cell - columns);
    add_if(cell % columns > 0, cell - 1);
    add_if((cell + 1) % columns > 0, cell + 1);
    add_if(cell + columns < cells, cell + columns);
    if (!std::ranges::equal(board.slides_into(cell), beside, {}, &SlideBoard::Slide::from))
      return false;
  }
  return true;
}

}  // namespace

std::optional<Rectangle> Rectangle::of(const SlideBoard& board) {
  const auto cells = static_cast<int>(board.cells());
  for (int columns = 2; columns <= kMostSide; ++columns) {
    const int rows = cells / columns;
    if (rows * columns == cells && rows > 1 && rows <= kMostSide &&
        has_rectangles_slides(board, columns)) {
      return Rectangle{rows, columns};
    }
  }
  return std::nullopt;
}

GridScore::GridScore(Rectangle shape, int hole_home, detail::MemoryBudget& memory)
    : cells(static_cast<std::size_t>(shape.rows) * shape.columns),
      offsets(GridTabulator(shape, hole_home).offsets()),
      places(memory, cells * cells),
      partners(cells),
      pair_costs(offsets * offsets) {
  GridTabulator tabulator(shape, hole_home);
  Random random(0, 0);
  for (int piece = 0; piece < shape.rows * shape.columns; ++piece) {
    squares.push_back(tabulator.square(piece));
    if (piece == hole_home) continue;
    for (int cell = 0; cell < shape.rows * shape.columns; ++cell)
      places[piece * cells + cell] = tabulator.place(piece, cell, random.next());
    std::size_t next = 0;
    for (int apart = 1; apart <= kPartnersEachWay; ++apart) {
      for (const Vector step : {Vector{apart, 0}, {-apart, 0}, {0, apart}, {0, -apart}})
        partners[piece][next++] = tabulator.partner(piece, step, pair_costs);
    }
  }
  lease = {memory, pair_costs.size()};
}

}  // namespace strata::puzzles
