#include "puzzles/short/sliding/slide_guide.hpp"

#include <algorithm>
#include <cstring>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

using detail::Candidate;

/// `Kind` is the narrowest type that holds every kind.
template <class Kind>
class SlideGuide final : public detail::Guide {
 public:
  SlideGuide(const SlideBoard& board, const SlideCosts& costs, std::span<const PieceKind> start)
      : board_(board),
        costs_(costs),
        start_(start),
        has_one_hole_(std::ranges::count(start, kHoleKind) == 1),
        keys_(std::max<std::size_t>(board.cells(), std::ranges::max(start) + 1)) {
    Random random(0, 0);
    for (Keys& each : keys_) each = {random.next() | 1, random.next()};
    keys_[kHoleKind].of_kind = 0;
  }

  detail::BeamResult search(const detail::BeamLimits& limits, const detail::Context& context) {
    detail::BeamStart first{std::vector<std::byte>(node_bytes_), 0, 0 - costs_.least};
    Head head{};
    for (const Slot cell : ids_below(board_.cells())) {
      const PieceKind kind = start_[cell];
      kinds_of(first.node.data())[cell] = static_cast<Kind>(kind);
      first.hash += keys_[kind].of_kind * keys_[cell].of_cell;
      first.score += costs_.table[kind * board_.cells() + cell];
      if (kind == kHoleKind) head.hole = head.filled = cell;
    }
    head.sum = first.hash;
    head.score = first.score;
    first.hash = fold(first.hash);
    std::memcpy(first.node.data(), &head, sizeof head);
    return detail::beam_search(*this, {&first, 1}, limits, context);
  }

  std::size_t node_bytes() const override { return node_bytes_; }

  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<Candidate>& out) const override {
    const std::size_t holes = has_one_hole_ ? 1 : std::ranges::count(start_, kHoleKind);
    std::size_t size = out.size();
    for (; begin < end; ++begin) {
      const std::size_t room = size + holes * board_.most_slides_into_a_cell();
      if (out.size() < room) out.resize(room + 2 * std::size_t{end - begin});
      const std::byte* node = nodes + begin * node_bytes_;
      Head head;
      std::memcpy(&head, node, sizeof head);
      const Kind* kinds = kinds_of(node);
      const auto fill = [&](std::size_t hole) {
        for (const SlideBoard::Slide slide : board_.slides_into(hole)) {
          const Kind kind = kinds[slide.from];
          const std::uint32_t* costs = &costs_.table[kind * board_.cells()];
          const std::uint32_t score = head.score + costs[hole] - costs[slide.from];
          const std::uint64_t sum =
              head.sum + keys_[kind].of_kind * (keys_[hole].of_cell - keys_[slide.from].of_cell);
          const bool undoes = slide.from == head.filled && hole == head.hole;
          out[size] = {fold(sum), score, begin, slide.move};
          size += score <= cutoff && kind != kHoleKind && !undoes ? 1 : 0;
        }
      };
      if (has_one_hole_) {
        fill(head.hole);
        continue;
      }
      for (std::size_t cell = 0; cell < board_.cells(); ++cell) {
        if (kinds[cell] == kHoleKind) fill(cell);
      }
    }
    out.resize(size);
  }

  void make_children(const std::byte* parents, std::span<const Candidate> chosen,
                     std::byte* children) const override {
    for (const Candidate& each : chosen) {
      const SlideBoard::Slide slide = board_.slide_of(each.move);
      const std::byte* parent = parents + each.parent * node_bytes_;
      const Head head{fold(each.hash), each.score, slide.from, slide.to};
      std::memcpy(children, parent, node_bytes_);
      std::memcpy(children, &head, sizeof head);
      kinds_of(children)[slide.to] = kinds_of(parent)[slide.from];
      kinds_of(children)[slide.from] = kHoleKind;
      children += node_bytes_;
    }
  }

 private:
  /// A node is a head, and then the kind in each cell.
  struct Head {
    /// Over the pieces, of the key of the kind times the key of the cell.
    std::uint64_t sum;
    std::uint32_t score;
    /// The cells that the last slide emptied and filled.
    Slot hole;
    Slot filled;
  };
  struct Keys {
    std::uint64_t of_kind;
    std::uint64_t of_cell;
  };

  /// Mixes the low bits of a sum of products, which are poor. It is its own inverse.
  static std::uint64_t fold(std::uint64_t sum) { return sum ^ sum >> 32; }

  static Kind* kinds_of(std::byte* node) { return reinterpret_cast<Kind*>(node + sizeof(Head)); }
  static const Kind* kinds_of(const std::byte* node) {
    return reinterpret_cast<const Kind*>(node + sizeof(Head));
  }

  const SlideBoard& board_;
  const SlideCosts& costs_;
  std::span<const PieceKind> start_;
  bool has_one_hole_;
  std::vector<Keys> keys_;
  std::size_t node_bytes_ = sizeof(Head) + detail::divide_up(board_.cells() * sizeof(Kind), 8) * 8;
};

}  // namespace

detail::BeamResult slide_beam(const SlideBoard& board, const SlideCosts& costs,
                              std::span<const PieceKind> start, const detail::BeamLimits& limits,
                              const detail::Context& context) {
  return std::ranges::max(start) <= UINT8_MAX
             ? SlideGuide<std::uint8_t>(board, costs, start).search(limits, context)
             : SlideGuide<std::uint16_t>(board, costs, start).search(limits, context);
}

double slide_node_nanoseconds(const SlideBoard& board, std::size_t holes) {
  constexpr double kNodeNanoseconds = 20;
  constexpr double kSlideNanoseconds = 5;
  constexpr double kCopiedCellNanoseconds = 0.1;
  constexpr double kScannedCellNanoseconds = 1;
  return kNodeNanoseconds +
         kSlideNanoseconds * static_cast<double>(holes * board.most_slides_into_a_cell()) +
         (holes > 1 ? kScannedCellNanoseconds : kCopiedCellNanoseconds) *
             static_cast<double>(board.cells());
}

}  // namespace strata::puzzles
