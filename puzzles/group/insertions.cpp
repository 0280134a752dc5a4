#include "puzzles/group/insertions.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

namespace strata::puzzles {
namespace {

/// A cycle is put no further than this from the end of the word.
constexpr std::size_t kMostLettersBack = 1 << 16;

struct WantedCycle {
  Triple points;
  /// How many pieces it takes home.
  float gain;
};

/// `unsolved` has a point of each piece of a cell that is not home.
std::vector<WantedCycle> wanted_cycles(const Cells& cells, const std::vector<Point>& unsolved,
                                       const Permutation& rest) {
  const std::vector<Point>& piece_of = cells.orbit().piece_of;
  const auto third = [&](std::span<const Point> points, Point a, Point b) {
    const auto found = std::ranges::find_if(
        points, [&](Point c) { return piece_of[c] != piece_of[a] && piece_of[c] != piece_of[b]; });
    return found == points.end() ? kNoPoint : *found;
  };
  std::vector<WantedCycle> wanted;
  for (const Point a : unsolved) {
    const Point b = rest[a];
    const Point c = rest[b];
    if (piece_of[b] == piece_of[a]) continue;
    wanted.push_back(piece_of[c] == piece_of[a]
                         ? WantedCycle{{a, b, third(unsolved, a, b)}, 1}
                         : WantedCycle{{a, b, c}, rest[c] == a ? 3.0F : 2.0F});
  }
  if (!wanted.empty()) return wanted;
  // Pieces that are only twisted are taken out of their places first.
  const Point a = unsolved[0];
  const Point b = unsolved[1];
  const Point c = third(unsolved.size() > 2 ? unsolved : cells.firsts(cells.cell_of(a)), a, b);
  return {{{a, b, c}, 1}};
}

struct Insertion {
  float cost_per_piece = std::numeric_limits<float>::infinity();
  std::size_t place = 0;
  /// Where the pieces are at that place, and at the end of the word.
  Triple there{};
  Triple at_end{};
};

void weigh_places(const Action& action, const SetUps& set_ups, const Letters& word,
                  WantedCycle wanted, Insertion& best) {
  Triple there = wanted.points;
  const std::size_t first = word.size() - std::min(word.size(), kMostLettersBack);
  bool has_moved = true;
  for (std::size_t place = word.size();; --place) {
    if (has_moved) {
      const float cost = set_ups.estimate(there) / wanted.gain;
      if (cost < best.cost_per_piece) best = {cost, place, there, wanted.points};
    }
    if (place == first) return;
    const Point* back = action[action.alphabet().inverses[word[place - 1]]].data();
    const Triple before{back[there[0]], back[there[1]], back[there[2]]};
    has_moved = before[0] != there[0] || before[1] != there[1] || before[2] != there[2];
    there = before;
  }
}

}  // namespace

bool insert_cycles(const Action& action, const Cells& cells, const SetUps& set_ups,
                   Permutation rest, double lookups, Letters& word,
                   const detail::Context& context) {
  const std::size_t pieces = cells.size() * cells.firsts(0).size();
  const auto lookups_each = static_cast<std::size_t>(2 * lookups) / pieces;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    while (true) {
      std::vector<Point> unsolved;
      for (const Point point : cells.firsts(cell)) {
        if (rest[point] != point) unsolved.push_back(point);
      }
      if (unsolved.empty()) break;
      std::vector<WantedCycle> wanted = wanted_cycles(cells, unsolved, rest);
      std::ranges::sort(wanted, {}, [](const WantedCycle& each) {
        return std::pair(-each.gain, each.points[0]);
      });
      wanted.resize(std::min(wanted.size(), 1 + lookups_each / (word.size() + 1)));
      Insertion best;
      for (const WantedCycle& each : wanted) {
        context.throw_if_stopped();
        weigh_places(action, set_ups, word, each, best);
      }
      const Letters cycle = set_ups.word_for(best.there, context);
      if (static_cast<double>(word.size() + cycle.size()) > kMostWordMoves) return false;
      word.insert(word.begin() + static_cast<std::ptrdiff_t>(best.place), cycle.begin(),
                  cycle.end());
      for (const Permutation& twist : cells.orbit().twists) {
        std::swap(rest[twist[best.at_end[0]]], rest[twist[best.at_end[1]]]);
        std::swap(rest[twist[best.at_end[0]]], rest[twist[best.at_end[2]]]);
      }
    }
  }
  return true;
}

}  // namespace strata::puzzles
