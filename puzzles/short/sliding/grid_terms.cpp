#include "puzzles/short/sliding/grid_terms.hpp"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <utility>

namespace strata::puzzles {
namespace {

// The fixed parts carry the score beyond the distances that the weights tell apart.

/// For the square of a piece's straight-line distance from home.
constexpr double kSquareCost = 0.095;
/// More of the same, if its home is as far as can be from the hole's, and for each wall by it.
constexpr double kFarSquareCost = 0.098;
constexpr double kWallSquareCost = 0.049;
/// For the product of its distances along the two axes.
constexpr double kDiagonalCost = 0.146;
/// For the hole, as far as can be from its home.
constexpr double kFarHoleCost = -1.16;
/// For a piece's squared distance from home times that from the hole.
constexpr double kPullCost = 0.00054;
/// Those are for a board of this side. Boards smaller than the second have its pull.
constexpr double kUsualSide = 7;
constexpr int kLeastPullSide = 5;

/// What a term looks at.
using GridFeatures = std::array<GridVector, 4>;
using FeatureSymmetry = GridFeatures (*)(GridFeatures);

GridFeatures mirrored_features(GridFeatures features) {
  for (GridVector& each : features) each.y = -each.y;
  return features;
}

GridFeatures transposed_features(GridFeatures features) {
  for (GridVector& each : features) std::swap(each.x, each.y);
  return features;
}

/// A link's features, as they look from its other end.
GridFeatures reversed_features(GridFeatures link) {
  return {-link[1], -link[0], link[2], -link[3]};
}

/// A weight for each value of the features, once they are clamped. Symmetric values share one.
class WeightTable {
 public:
  /// A feature with a radius of 0 is ignored. It numbers its weights from `count` on.
  WeightTable(const GridFeatures& radii, std::initializer_list<FeatureSymmetry> symmetries,
              std::uint16_t& count)
      : radii_(lanes_of(radii)) {
    std::size_t size = 1;
    for (std::size_t i = 0; i < radii_.size(); ++i) {
      strides_[i] = static_cast<std::int16_t>(size);
      size *= 2 * radii_[i] + 1;
    }
    weights_.resize(size);
    for (std::size_t index = 0; index < size; ++index) {
      if (weights_[index] == 0) share(count++, features_at(index), symmetries);
    }
  }

  std::uint16_t operator[](const GridFeatures& features) const {
    return weights_[index_of(features)];
  }

 private:
  /// Flat, so that the compiler makes vector code of `index_of`.
  using Lanes = std::array<std::int16_t, 2 * std::tuple_size_v<GridFeatures>>;

  static Lanes lanes_of(const GridFeatures& features) {
    Lanes lanes{};
    for (std::size_t i = 0; i < features.size(); ++i) {
      lanes[2 * i] = static_cast<std::int16_t>(features[i].x);
      lanes[2 * i + 1] = static_cast<std::int16_t>(features[i].y);
    }
    return lanes;
  }

  std::size_t index_of(const GridFeatures& features) const {
    const Lanes lanes = lanes_of(features);
    int index = 0;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      const auto least = static_cast<std::int16_t>(-radii_[i]);
      const std::int16_t value = std::min(std::max(lanes[i], least), radii_[i]);
      index += static_cast<std::int16_t>(value - least) * strides_[i];
    }
    return static_cast<std::size_t>(index);
  }

  GridFeatures features_at(std::size_t index) const {
    const auto lane = [&](std::size_t i) {
      return static_cast<int>(index) / strides_[i] % (2 * radii_[i] + 1) - radii_[i];
    };
    GridFeatures features;
    for (std::size_t i = 0; i < features.size(); ++i) features[i] = {lane(2 * i), lane(2 * i + 1)};
    return features;
  }

  void share(std::uint16_t weight, const GridFeatures& features,
             std::initializer_list<FeatureSymmetry> symmetries) {
    if (std::exchange(weights_[index_of(features)], weight) == weight) return;
    for (const FeatureSymmetry image_of : symmetries) share(weight, image_of(features), symmetries);
  }

  Lanes radii_;
  Lanes strides_{};
  std::vector<std::uint16_t> weights_;
};

/// A change to any of these tables renumbers the weights, which must then be fitted again.
struct WeightTables {
  static const WeightTables& get() {
    static const WeightTables tables;
    return tables;
  }

  static constexpr GridVector kUnseen{0, 0};
  static constexpr GridVector kSigns{1, 1};
  static constexpr GridVector kUpTo2{2, 2};
  static constexpr GridVector kUpTo3{3, 3};
  static constexpr GridVector kUpTo4{4, 4};
  static constexpr GridVector kUpTo7{7, 7};

  WeightTable on_board(const GridFeatures& radii) {
    return {radii, {mirrored_features, transposed_features}, count};
  }
  WeightTable along_line(const GridFeatures& radii) {
    return {radii, {mirrored_features, reversed_features}, count};
  }
  WeightTable along_diagonal(const GridFeatures& radii) {
    return {radii, {transposed_features, reversed_features}, count};
  }

  /// A link is turned so that its step points along x. Its features are the two offsets, the vector
  /// between the pieces' other ends (their cells, if it joins homes), and the walls. The last table
  /// sees conflicts: which piece leads, and how far each is from the line.
  std::vector<WeightTable> for_line(GridVector offsets) {
    return {along_line({kUnseen, kUnseen, kUpTo4, kUnseen}),
            along_line({offsets, offsets, kUnseen, kUnseen}),
            along_line({kSigns, kSigns, kSigns, offsets == kUpTo3 ? kSigns : GridVector{0, 1}}),
            along_line({{{0, 2}, {0, 2}, {1, 0}, kUnseen}})};
  }

  std::uint16_t count = 1;

  /// Of a piece's offset, the walls by its home and by its cell, and from its home to the hole's.
  std::array<WeightTable, 3> place{on_board({kUpTo7, kUnseen, kUnseen, kUnseen}),
                                   on_board({kUpTo4, kSigns, kSigns, kUnseen}),
                                   on_board({kUpTo2, kUnseen, kUnseen, kUpTo3})};
  std::array<WeightTable, 2> hole_place{on_board({kUpTo7, kUnseen, kUnseen, kUnseen}),
                                        on_board({kUnseen, kSigns, kSigns, kUnseen})};
  /// Of a piece's offset, and the vectors to the hole from its cell and from its home.
  std::array<WeightTable, 2> pull{on_board({kUpTo2, kUpTo3, kUnseen, kUnseen}),
                                  on_board({kSigns, kUnseen, kUpTo2, kUnseen})};
  /// Of a piece's distance from home, and of half that between its home and the hole's, or of that
  /// from the hole. Each is given less the middle of the range that its table tells apart.
  WeightTable place_distances{{GridVector{3, 4}}, {}, count};
  WeightTable pull_distances{{GridVector{3, 5}}, {}, count};

  /// By how far apart the homes are.
  std::array<std::vector<WeightTable>, 3> homes_in_line{for_line(kUpTo3), for_line(kUpTo2),
                                                        for_line(kUpTo2)};
  std::vector<WeightTable> homes_on_diagonal{along_diagonal({kUnseen, kUnseen, kUpTo4, kUnseen}),
                                             along_diagonal({kUpTo2, kUpTo2, kUnseen, kUnseen}),
                                             along_diagonal({kSigns, kSigns, kSigns, kUnseen})};
  std::vector<WeightTable> cells = for_line(kUpTo3);
  /// Of the offset of the hole's neighbour, and the walls.
  std::array<WeightTable, 2> beside_hole{WeightTable({kUpTo4}, {mirrored_features}, count),
                                         WeightTable({kUpTo2, kSigns}, {mirrored_features}, count)};
};

GridTerm term_of(double fixed, std::span<const WeightTable> tables, const GridFeatures& features) {
  GridTerm term{static_cast<std::int32_t>(fixed * GridTerm::kUnit)};
  for (std::size_t i = 0; i < tables.size(); ++i) term.weights[i] = tables[i][features];
  return term;
}

/// The image of a vector under the symmetry that takes `step` between the x axis and the diagonal.
GridVector turned_with(GridVector step, GridVector vector) {
  if (step.x < 0) vector.x = -vector.x;
  if (step.y < 0) vector.y = -vector.y;
  return step.x == 0 ? GridVector{vector.y, vector.x} : vector;
}

/// The offsets on a board, by piece and by cell.
struct BoardOffsets {
  BoardOffsets(Rectangle shape, int hole_home, std::span<const std::uint8_t> board)
      : by_home(board.size()), by_cell(board.size()) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      if (board[cell] == hole_home) {
        hole = shape.at(cell);
      } else {
        by_cell[cell] = (shape.at(cell) - shape.at(board[cell])).clamped(kMostOffset);
        by_home[board[cell]] = by_cell[cell];
      }
    }
  }

  std::vector<GridOffset> by_home;
  std::vector<GridOffset> by_cell;
  GridVector hole;
};

void list_differing_links(Rectangle shape, GridLink::Joins joins, std::span<const GridVector> steps,
                          std::span<const GridOffset> offsets, std::span<const GridOffset> others,
                          std::vector<GridTerm>& terms) {
  for (int first = 0; first < shape.cells(); ++first) {
    const GridVector here = shape.at(first);
    for (const GridVector step : steps) {
      if (!shape.contains(here + step)) continue;
      const int second = shape.cell_at(here + step);
      if (offsets[first] == others[first] && offsets[second] == others[second]) continue;
      terms.push_back(
          link_term(*GridLink::from(shape, joins, first, step), offsets[first], offsets[second]));
    }
  }
}

}  // namespace

GridWeights fitted_grid_weights() {
  static constexpr std::int16_t kWeights[]{
#include "puzzles/short/sliding/grid_weights.inc"
  };
  return kWeights;
}

std::size_t grid_weight_count() { return WeightTables::get().count; }

std::optional<GridLink> GridLink::from(Rectangle shape, Joins joins, int cell, GridVector step) {
  const GridVector here = shape.at(cell);
  if (!shape.contains(here + step)) return std::nullopt;
  GridVector walls = (shape.walls_by(here) + shape.walls_by(here + step)).clamped({1, 1});
  // Pieces that do not touch heed only a wall that runs along their line.
  if (step.steps() > 1) walls = {step.x == 0 ? walls.x : 0, step.y == 0 ? walls.y : 0};
  return GridLink{joins, step, walls};
}

GridTerm place_term(Rectangle shape, int hole_home, int piece, int cell) {
  const WeightTables& tables = WeightTables::get();
  const GridVector home = shape.at(piece);
  const GridVector offset = shape.at(cell) - home;
  const GridVector last = shape.at(hole_home);
  const double farthest =
      std::max(last.x, shape.columns - 1 - last.x) + std::max(last.y, shape.rows - 1 - last.y);
  const GridFeatures features{offset, shape.walls_by(home), shape.walls_by(shape.at(cell)),
                              last - home};
  if (piece == hole_home)
    return term_of(kFarHoleCost * offset.steps() / farthest, tables.hole_place, features);

  const double growth = std::max(1.0, std::max(shape.rows, shape.columns) / kUsualSide);
  const int apart = (last - home).steps();
  const double square_cost = kSquareCost + kFarSquareCost * growth * growth * apart / farthest +
                             kWallSquareCost * shape.walls_by(home).steps();
  GridTerm term =
      term_of(square_cost * offset.square() + kDiagonalCost * std::abs(offset.x * offset.y),
              tables.place, features);
  term.weights.back() = tables.place_distances[{GridVector{offset.steps() - 3, apart / 2 - 4}}];
  return term;
}

GridTerm pull_term(Rectangle shape, GridOffset piece, GridVector to_hole) {
  if (!piece || to_hole.steps() <= 1) return {};
  const WeightTables& tables = WeightTables::get();
  // The pieces and their distances both grow with the board, and a pull that grew with them would
  // pin the hole to the middle.
  const double shrink = kUsualSide / std::max({shape.rows, shape.columns, kLeastPullSide});
  const double cost = kPullCost * (shrink * shrink) * (shrink * shrink);
  GridTerm term = term_of(cost * piece->square() * to_hole.square(), tables.pull,
                          {*piece, to_hole, *piece + to_hole});
  term.weights.back() =
      tables.pull_distances[{GridVector{piece->steps() - 3, to_hole.steps() - 7}}];
  return term;
}

GridTerm link_term(const GridLink& link, GridOffset first, GridOffset second) {
  const WeightTables& tables = WeightTables::get();
  const bool joins_homes = link.joins == GridLink::Joins::homes;
  if (!first || !second) {
    if (joins_homes || first == second) return {};
    const GridVector from_hole = first ? -link.step : link.step;
    return term_of(
        0, tables.beside_hole,
        {turned_with(from_hole, first ? *first : *second), turned_with(from_hole, link.walls)});
  }
  const GridVector shear = *second - *first;
  GridFeatures features{*first, *second, joins_homes ? link.step + shear : link.step - shear,
                        link.walls};
  for (GridVector& each : features) each = turned_with(link.step, each);
  if (!joins_homes) return term_of(0, tables.cells, features);
  const bool is_in_line = link.step.x == 0 || link.step.y == 0;
  return term_of(
      0, is_in_line ? tables.homes_in_line[link.step.steps() - 1] : tables.homes_on_diagonal,
      features);
}

void list_differing_terms(Rectangle shape, int hole_home, std::span<const std::uint8_t> board,
                          std::span<const std::uint8_t> other, std::vector<GridTerm>& terms) {
  const BoardOffsets own(shape, hole_home, board);
  const BoardOffsets others(shape, hole_home, other);
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (board[cell] != other[cell])
      terms.push_back(place_term(shape, hole_home, board[cell], cell));
    terms.push_back(pull_term(shape, own.by_cell[cell], own.hole - shape.at(cell)));
  }
  list_differing_links(shape, GridLink::Joins::homes, GridLink::kHomeSteps, own.by_home,
                       others.by_home, terms);
  list_differing_links(shape, GridLink::Joins::cells, GridLink::kCellSteps, own.by_cell,
                       others.by_cell, terms);
}

}  // namespace strata::puzzles
