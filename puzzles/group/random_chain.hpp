// A stabiliser chain by the random Schreier-Sims algorithm, along a base that is given.
//
// It is far quicker to build than the one that proofs use, and may, very rarely, hold only a
// subgroup. So a member that it finds is one, but it proves nothing by finding none.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/stop.hpp"

namespace strata::puzzles {

using Point = std::uint16_t;
/// Where each point goes.
using Permutation = std::vector<Point>;

/// `first` and then `second`.
Permutation product(std::span<const Point> first, std::span<const Point> second);
Permutation inverse_of(std::span<const Point> permutation);

class RandomChain {
 public:
  /// Only the identity of the whole group may fix every point of the base.
  RandomChain(std::size_t points, std::span<const Point> base,
              std::span<const Permutation> generators, const detail::Stop& stop = {});

  /// The logarithm of the group's order, to base 10.
  double digits() const;
  bool contains(Permutation element) const;

  /// A member that takes each point to one whose colour in `to` is the point's own in `from`. The
  /// search is quickest if the base starts with the points whose colours are rarest.
  std::optional<Permutation> find_colour_map(std::span<const Point> from,
                                             std::span<const Point> to) const;
  /// A member that takes each point to one that it may go to. The base must hold every point. It
  /// searches until it has tried them all, or for some seconds' worth of steps.
  std::optional<Permutation> find_member(const std::function<bool(Point, Point)>& may_go,
                                         const detail::Stop& stop) const;

 private:
  class MemberSearch;

  static constexpr Point kAbsent = 0xFFFF;

  struct Level {
    Point base;
    /// Where the level's stabiliser takes the base point, and each one's place in that list.
    std::vector<Point> orbit;
    std::vector<Point> places;
    /// For each of those, a member that takes the base point there, and its inverse.
    std::vector<Permutation> forth;
    std::vector<Permutation> back;
  };
  struct Generator {
    Permutation element;
    /// It fixes the base points of the levels above this.
    std::size_t depth;
  };

  std::size_t sift(Permutation& element) const;
  void add(Permutation element, std::size_t depth);
  bool extend_colour_map(std::size_t depth, std::span<const Point> from, std::span<const Point> to,
                         Permutation& member, std::int64_t& tries) const;

  std::size_t points_;
  std::vector<Level> levels_;
  std::vector<Generator> generators_;
};

}  // namespace strata::puzzles
