#include "puzzles/short/piece_table.hpp"

#include <algorithm>
#include <array>

namespace strata::puzzles {
namespace {

constexpr std::uint8_t kUnreached = 255;

/// Numbers the tuples of some pieces' points in mixed radix, with a digit for each piece.
class Tuples {
 public:
  Tuples(const PointPuzzle& puzzle, std::span<const Point> orbits, std::span<const Slot> pieces)
      : puzzle_(puzzle), pieces_(pieces) {
    for (const Slot piece : pieces) {
      Digit& digit =
          digits_.emplace_back(Digit{.values = std::vector<std::uint32_t>(puzzle.points())});
      for (const Point point : ids_below(puzzle.points())) {
        if (orbits[point] != orbits[puzzle.home_of(piece)]) continue;
        digit.values[point] = size_ * static_cast<std::uint32_t>(digit.points.size());
        digit.points.push_back(point);
      }
      size_ *= static_cast<std::uint32_t>(digit.points.size());
    }
  }

  std::uint32_t size() const { return size_; }
  std::span<const std::uint32_t> values_of(std::size_t digit) const {
    return digits_[digit].values;
  }

  /// For each digit, each of its values and each of these moves: its value after the move.
  std::vector<std::vector<std::uint32_t>> tabulate(std::span<const Permutation> moves) const {
    std::vector<std::vector<std::uint32_t>> tables;
    for (const Digit& digit : digits_) {
      std::vector<std::uint32_t>& table = tables.emplace_back();
      for (const Point point : digit.points) {
        for (const Permutation& move : moves) table.push_back(digit.values[move[point]]);
      }
    }
    return tables;
  }

  /// Writes the tuple after each of the moves that were tabulated.
  void move(std::uint32_t tuple, const std::vector<std::vector<std::uint32_t>>& tables,
            std::span<std::uint32_t> after) const {
    std::ranges::fill(after, 0);
    for (std::size_t i = 0; i < digits_.size(); ++i) {
      const auto radix = static_cast<std::uint32_t>(digits_[i].points.size());
      const std::uint32_t* values = tables[i].data() + tuple % radix * after.size();
      for (std::size_t move = 0; move < after.size(); ++move) after[move] += values[move];
      tuple /= radix;
    }
  }

  /// Those in which each piece looks as it does in the goal, whichever of its twins' homes it has.
  std::vector<std::uint32_t> solved() const {
    std::vector<std::uint32_t> tuples;
    std::vector<Slot> taken;
    add_solved(0, taken, tuples);
    return tuples;
  }

 private:
  struct Digit {
    std::vector<Point> points;
    /// By point.
    std::vector<std::uint32_t> values;
  };

  void add_solved(std::uint32_t tuple, std::vector<Slot>& taken,
                  std::vector<std::uint32_t>& tuples) const {
    const std::size_t i = taken.size();
    if (i == digits_.size()) return tuples.push_back(tuple);
    for (const Point point : digits_[i].points) {
      const Slot slot = puzzle_.stickers.slot_of(point);
      if (puzzle_.goal_colours[point] != puzzle_.goal_colours[puzzle_.home_of(pieces_[i])] ||
          std::ranges::count(taken, slot) > 0)
        continue;
      taken.push_back(slot);
      add_solved(tuple + digits_[i].values[point], taken, tuples);
      taken.pop_back();
    }
  }

  const PointPuzzle& puzzle_;
  std::span<const Slot> pieces_;
  std::vector<Digit> digits_;
  std::uint32_t size_ = 1;
};

/// A breadth-first search from the goal, in which some moves cost nothing.
std::vector<std::uint8_t> distances_of(const PointPuzzle& puzzle, const Phase& phase,
                                       const Tuples& tuples, const detail::Context& context) {
  std::vector<std::uint8_t> distances(tuples.size(), kUnreached);
  std::vector<std::uint32_t> queue = tuples.solved();
  for (const std::uint32_t tuple : queue) distances[tuple] = 0;
  const auto spreader = [&](const MoveList& moves) {
    std::vector<Permutation> inverses;
    for (const std::uint32_t move : moves) inverses.push_back(inverse_of(puzzle.moves[move]));
    return
        [&, tables = tuples.tabulate(inverses), before = std::vector<std::uint32_t>(moves.size())](
            std::uint32_t tuple, std::uint8_t distance) mutable {
          tuples.move(tuple, tables, before);
          for (const std::uint32_t other : before) {
            if (distances[other] != kUnreached) continue;
            distances[other] = distance;
            queue.push_back(other);
          }
        };
  };
  MoveList free_moves;
  for (const std::uint32_t move : phase.moves) {
    if (phase.has_free_shifts && shifts_every_piece(puzzle, move)) free_moves.push_back(move);
  }
  auto by_next_phase = spreader(phase.next_moves);
  auto by_free_moves = spreader(free_moves);
  auto by_all_moves = spreader(phase.moves);

  for (std::size_t done = 0; done < queue.size();) by_next_phase(queue[done++], 0);  // it grows
  std::uint8_t distance = 0;
  for (std::size_t begin = 0; begin < queue.size();) {
    context.throw_if_stopped();
    for (std::size_t i = begin; i < queue.size() && !free_moves.empty(); ++i)
      by_free_moves(queue[i], distance);
    distance = std::min<std::uint8_t>(distance + 1, kUnreached - 1);
    for (const std::size_t end = queue.size(); begin < end; ++begin)
      by_all_moves(queue[begin], distance);
  }
  return distances;
}

}  // namespace

bool shifts_every_piece(const PointPuzzle& puzzle, std::uint32_t move) {
  const std::vector<Slot>& takes = puzzle.model.moves[move].takes;
  for (std::size_t slot = 0; slot < takes.size(); ++slot) {
    if (takes[slot] == slot && puzzle.model.set_of(slot).slots > 1) return false;
  }
  return true;
}

PieceTable::PieceTable(const PointPuzzle& puzzle, const Phase& phase, std::span<const Point> orbits,
                       std::vector<Slot> pieces, const detail::Context& context)
    : pieces_(std::move(pieces)), points_(puzzle.points()) {
  const Tuples tuples(puzzle, orbits, pieces_);
  const auto stride = static_cast<std::uint32_t>(phase.moves.size() + 1);
  for (std::size_t digit = 0; digit < pieces_.size(); ++digit) {
    for (const std::uint32_t value : tuples.values_of(digit)) offsets_.push_back(value * stride);
  }
  rows_ = {context.memory, std::size_t{tuples.size()} * stride + kSpareBytes};
  const detail::Lease for_search(context.memory,
                                 std::size_t{tuples.size()} * (1 + 2 * sizeof(std::uint32_t)));
  const std::vector<std::uint8_t> distances = distances_of(puzzle, phase, tuples, context);

  std::vector<Permutation> moves;
  for (const std::uint32_t move : phase.moves) moves.push_back(puzzle.moves[move]);
  const auto tables = tuples.tabulate(moves);
  std::vector<std::uint32_t> after(moves.size());
  for (std::uint32_t tuple = 0; tuple < tuples.size(); ++tuple) {
    if (distances[tuple] == kUnreached) continue;
    tuples.move(tuple, tables, after);
    std::uint8_t* row = &rows_[std::size_t{tuple} * stride];
    for (const std::uint32_t other : after) *row++ = distances[other];
    *row = distances[tuple];
  }
}

}  // namespace strata::puzzles
