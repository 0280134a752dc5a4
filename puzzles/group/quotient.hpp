// The pieces of an action, found from its letters alone, and the smaller action that is left when
// some of them are set aside.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/group/action.hpp"

namespace strata::puzzles {

inline constexpr Point kNoPoint = 0xFFFF;

/// The first point goes to the second, that to the third, and that to the first.
using Triple = std::array<Point, 3>;

/// An orbit, split into pieces. A twist is a permutation of the orbit that commutes with every
/// letter, and a piece is the points that twists take to one another.
struct PieceOrbit {
  /// Empty if there are too few pieces for 3-cycles to be of use, or the twists do not commute.
  static std::optional<PieceOrbit> of(const Action& action, std::vector<Point> points,
                                      const detail::Stop& stop);

  std::vector<Point> points;
  /// The identity comes first. Each holds `kNoPoint` outside the orbit.
  std::vector<Permutation> twists;
  /// For each point of the orbit, the least of its piece.
  std::vector<Point> piece_of;
};

/// What the conjugates of one 3-cycle of pieces can do. They keep each point within its *cell*,
/// which is most often the whole orbit. There they make every permutation whose *signature* is
/// zero: it is even, and its twists sum to nothing.
class Cells {
 public:
  /// Empty if the cells are too small for that to hold.
  static std::optional<Cells> of(const Action& action, PieceOrbit orbit, Triple cycle);

  const PieceOrbit& orbit() const { return orbit_; }
  std::size_t size() const { return firsts_.size(); }
  std::size_t cell_of(Point point) const { return places_[point].cell; }
  /// One point of each piece of the cell.
  std::span<const Point> firsts(std::size_t cell) const { return firsts_[cell]; }

  /// Signatures are numbered from 0, and each cell has a point in the quotient for each.
  std::size_t signatures() const { return 2 * sums_.size(); }
  /// What a piece adds to the signature by having its first point taken here.
  std::size_t signature_at(Point point) const { return std::size_t{2} * places_[point].twist; }
  static constexpr std::size_t kSwapSignature = 1;
  std::size_t sum(std::size_t a, std::size_t b) const {
    return std::size_t{2} * sums_[a / 2][b / 2] + (a + b) % 2;
  }
  std::size_t negated(std::size_t signature) const;
  std::size_t signature_of(std::span<const Point> permutation, std::size_t cell) const;

 private:
  struct Place {
    Point cell = kNoPoint;
    Point piece = kNoPoint;
    Point twist = 0;
  };

  PieceOrbit orbit_;
  std::vector<Place> places_;
  std::vector<std::vector<Point>> firsts_;
  /// The addition table of the twists that keep a point in its cell.
  std::vector<std::vector<Point>> sums_;
};

/// Keeps some points of an action, and then only the signatures of some others.
class Quotient {
 public:
  /// Of these orbits only the signatures are left.
  Quotient(std::size_t points, std::vector<Cells> folded);

  /// Drops the orbits that stay still, and those that only copy what another does.
  static Quotient without_copies(const Action& action, const detail::Stop& stop);

  std::size_t points() const { return points_; }
  /// The first points of the quotient are these of the action.
  const std::vector<Point>& kept() const { return kept_; }
  const std::vector<Cells>& folded() const { return folded_; }
  /// For a kept point, those that were dropped for following it. Their order is the same throughout
  /// an orbit.
  std::span<const Point> followers(Point point) const { return followers_[point]; }

  Permutation operator()(std::span<const Point> permutation) const;
  Action operator()(const Action& action) const { return action.mapped(points_, *this); }

 private:
  void keep(const std::vector<bool>& is_dropped);

  std::size_t points_ = 0;
  std::vector<Point> kept_;
  std::vector<Point> numbers_;
  std::vector<Cells> folded_;
  std::vector<std::vector<Point>> followers_;
};

}  // namespace strata::puzzles
