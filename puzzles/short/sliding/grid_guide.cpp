#include "puzzles/short/sliding/grid_guide.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <utility>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {

GridGuide::GridGuide(const SlideBoard& board, const GridScore& score, int hole_home,
                     detail::MemoryBudget& memory)
    : board_(board),
      score_(score),
      hole_home_(static_cast<std::uint8_t>(hole_home)),
      cells_(board.cells()),
      node_bytes_(sizeof(Head) + detail::divide_up(2 * cells_, alignof(Head)) * alignof(Head)),
      places_(memory, cells_ * cells_) {
  const Rectangle shape = score.shape;
  Random random(0, 0);
  for (int piece = 0; piece < shape.cells(); ++piece) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      Place& place = places_[piece * cells_ + cell];
      place.cost = place_term(shape, hole_home, piece, cell).cost(score.weights);
      if (piece == hole_home) continue;
      place.key = cell == piece ? 0 : random.next();
      place.code = score.code_of(shape.at(cell) - shape.at(piece));
    }
  }
}

detail::BeamStart GridGuide::start_at(std::span<const std::uint8_t> pieces) const {
  // Only differences of scores matter, so any start will do that leaves them room above 0.
  constexpr std::uint32_t kStartScore = 1 << 27;
  std::vector<std::byte> node(node_bytes_);
  Head head{.score = kStartScore};
  for (std::size_t cell = 0; cell < cells_; ++cell) {
    const Place& place = place_of(pieces[cell], cell);
    pieces_of(node.data())[cell] = pieces[cell];
    pieces_of(node.data())[cells_ + pieces[cell]] = place.code;
    head.hash ^= place.key;
    if (pieces[cell] == hole_home_) head.hole = head.filled = static_cast<std::uint8_t>(cell);
  }
  std::memcpy(node.data(), &head, sizeof head);
  return {std::move(node), head.hash, head.hash == 0 ? 0 : head.score};
}

void GridGuide::prefetch(const std::byte* nodes, std::size_t node) const {
  constexpr std::size_t kLineBytes = 64;
  for (std::size_t byte = 0; byte < node_bytes_; byte += kLineBytes)
    __builtin_prefetch(nodes + node * node_bytes_ + byte, 0, 0);
}

inline GridScore::BySide GridGuide::pull_changes(const std::byte* node) const {
  const std::uint8_t* pieces = pieces_of(node);
  const std::uint8_t* codes = pieces + cells_;
  const GridScore::Square* squares = score_.squares.data();
  const GridScore::BySide* rows =
      &score_.pull_changes[squares[head_of(node).hole].pull_row + score_.middle_pull_row];
  GridScore::BySide sum{};
  for (std::size_t cell = 0; cell < cells_; ++cell)
    sum += rows[std::ptrdiff_t{codes[pieces[cell]]} - squares[cell].pull_row];
  return sum;
}

inline detail::Candidate GridGuide::child_of(const std::byte* nodes, std::uint32_t parent,
                                             const GridScore::Slide& slide,
                                             std::int32_t pull_change) const {
  const std::byte* node = nodes + parent * node_bytes_;
  const std::uint8_t* pieces = pieces_of(node);
  const std::uint8_t* codes = pieces + cells_;
  const std::uint8_t piece = pieces[slide.from];
  const Place& from = place_of(piece, slide.from);
  const Place& to = place_of(piece, slide.to);
  const std::int16_t* hole_row = score_.link_costs.data();
  const std::int16_t* old_row = hole_row + from.code * score_.codes;
  const std::int16_t* new_row = hole_row + to.code * score_.codes;

  std::int32_t change = pull_change + to.cost - from.cost + place_of(hole_home_, slide.from).cost -
                        place_of(hole_home_, slide.to).cost + hole_row[slide.own_table + to.code] -
                        old_row[slide.own_table];
  const auto relink = [&](const std::int16_t* before, const std::int16_t* after,
                          std::size_t column) {
    change += after[column] - before[column];
    asm("" : "+r"(change));  // or g++ gathers the costs into vectors, which is slower
  };
  for (const GridScore::Link& link : score_.squares[piece].partners)
    relink(old_row, new_row, std::size_t{link.table} + codes[link.other]);
  for (const GridScore::Link& link : slide.round_from)
    relink(old_row, hole_row, std::size_t{link.table} + codes[pieces[link.other]]);
  for (const GridScore::Link& link : slide.round_to)
    relink(hole_row, new_row, std::size_t{link.table} + codes[pieces[link.other]]);

  const std::uint64_t hash = head_of(node).hash ^ from.key ^ to.key;
  return {hash, hash == 0 ? 0 : head_of(node).score + change, parent, slide.move};
}

void GridGuide::score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                               std::uint32_t cutoff, std::vector<detail::Candidate>& out) const {
  // The slides that do not undo their node's last are listed first, with no branch to mispredict.
  constexpr std::uint32_t kBatch = 16;
  struct ScoredSlide {
    const GridScore::Slide* slide;
    std::uint32_t parent;
    std::int32_t pull_change;
  };
  std::array<ScoredSlide, kBatch * GridScore::kSides> steps;
  std::array<detail::Candidate, kBatch * GridScore::kSides> children;
  while (begin < end) {
    std::size_t count = 0;
    for (const std::uint32_t last = std::min(end, begin + kBatch); begin < last; ++begin) {
      prefetch(nodes, std::min(begin + kBatch, end - 1));
      const Head& head = head_of(nodes + begin * node_bytes_);
      const GridScore::BySide pulls = pull_changes(nodes + begin * node_bytes_);
      const GridScore::Square& hole = score_.squares[head.hole];
      for (std::size_t i = 0; i < GridScore::kSides; ++i) {
        const GridScore::Slide& slide = hole.slides[i];
        steps[count] = {&slide, begin, pulls[slide.side]};
        count += static_cast<std::size_t>(i < hole.count) &
                 static_cast<std::size_t>(slide.from != head.filled);
      }
    }
    std::size_t kept = 0;
    for (const ScoredSlide& step : std::span(steps).first(count)) {
      children[kept] = child_of(nodes, step.parent, *step.slide, step.pull_change);
      kept += children[kept].score <= cutoff ? 1 : 0;
    }
    out.insert(out.end(), children.data(), children.data() + kept);
  }
}

void GridGuide::make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                              std::byte* children) const {
  constexpr std::size_t kAhead = 12;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    prefetch(parents, chosen[std::min(i + kAhead, chosen.size() - 1)].parent);
    const detail::Candidate& each = chosen[i];
    const SlideBoard::Slide slide = board_.slide_of(each.move);
    const std::byte* parent = parents + each.parent * node_bytes_;
    const std::uint8_t piece = pieces_of(parent)[slide.from];
    std::memcpy(children, parent, node_bytes_);
    new (children) Head{each.hash, each.score, static_cast<std::uint8_t>(slide.from),
                        static_cast<std::uint8_t>(slide.to)};
    pieces_of(children)[slide.from] = hole_home_;
    pieces_of(children)[slide.to] = piece;
    pieces_of(children)[cells_ + piece] = place_of(piece, slide.to).code;
    children += node_bytes_;
  }
}

}  // namespace strata::puzzles
