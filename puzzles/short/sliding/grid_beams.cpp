// The guide for a GridScore. A slide changes one piece's own cost and those of its few pairs. The
// pull on the hole is a sum of squared distances, which three running sums give for any cell.
#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <utility>

#include "puzzles/short/sliding/grid_score.hpp"
#include "puzzles/short/sliding/slide_beams.hpp"

namespace strata::puzzles {
namespace {

class GridBeams final : public SlideBeams, private detail::Guide {
 public:
  GridBeams(const Model& model, const SlideBoard& board, Rectangle shape,
            const detail::Context& context)
      : board_(board),
        hole_(*model.hole),
        homes_(homes_of(model)),
        score_(shape, homes_[hole_], context.memory) {}

  detail::BeamResult search(const State& state, const detail::BeamLimits& limits,
                            const detail::Context& context) const override {
    std::vector<std::byte> node(node_bytes_);
    std::uint8_t* pieces = pieces_of(node.data());
    std::uint8_t* offsets = pieces + cells_;
    Head head{.score = kScoreBias};
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      const std::uint8_t piece = pieces[cell] = homes_[state[cell].label];
      const GridScore::Place& place = place_of(piece, cell);
      offsets[piece] = place.offset;
      head.hash ^= place.key;
      head.score += place.cost;
      head.pulls.add(place.pull, score_.squares[cell]);
      if (state[cell].label == hole_) head.hole = head.filled = static_cast<std::uint8_t>(cell);
    }
    // Each pair is counted from both its ends.
    for (std::size_t piece = 0; piece < cells_; ++piece) {
      for (const GridScore::Partner partner : score_.partners[piece])
        head.score +=
            row_of(offsets[piece])[column_of(partner, offsets)] * GridScore::kPairUnit / 2;
    }
    head.score += head.pulls.cost_at(score_.squares[head.hole]);
    std::memcpy(node.data(), &head, sizeof head);
    const detail::BeamStart start{std::move(node), head.hash,
                                  head.pulls.total == 0 ? 0 : head.score};
    return detail::beam_search(*this, {&start, 1}, limits, context);
  }

  double node_nanoseconds() const override {
    constexpr double kFixedNanoseconds = 75;
    constexpr double kCellNanoseconds = 0.7;
    return kFixedNanoseconds + kCellNanoseconds * static_cast<double>(cells_);
  }

 private:
  /// Some terms are negative, and only the goal may score 0.
  static constexpr std::uint32_t kScoreBias = 1 << 27;

  /// The pieces' pulls, and their moments about the two axes.
  struct Pulls {
    std::int32_t total;
    std::int32_t x;
    std::int32_t y;

    void add(std::int32_t pull, const GridScore::Square& at) {
      total += pull;
      x += pull * at.x;
      y += pull * at.y;
    }
    /// The part of the score that depends on where the hole is.
    std::int32_t cost_at(const GridScore::Square& hole) const {
      return hole.hole_cost + hole.x * (total * hole.x - 2 * x) + hole.y * (total * hole.y - 2 * y);
    }
  };
  /// A node is a head, the piece in each cell, and each piece's offset.
  struct Head {
    std::uint64_t hash;
    std::uint32_t score;
    Pulls pulls;
    /// The cells that the last slide emptied and filled.
    std::uint8_t hole;
    std::uint8_t filled;
  };

  static std::vector<std::uint8_t> homes_of(const Model& model) {
    std::vector<std::uint8_t> homes(model.labels.size());
    for (std::size_t cell = 0; cell < model.slots(); ++cell)
      homes[model.goal[cell].label] = static_cast<std::uint8_t>(cell);
    return homes;
  }

  static std::uint8_t* pieces_of(std::byte* node) {
    return reinterpret_cast<std::uint8_t*>(node + sizeof(Head));
  }
  static const std::uint8_t* pieces_of(const std::byte* node) {
    return reinterpret_cast<const std::uint8_t*>(node + sizeof(Head));
  }
  const GridScore::Place& place_of(std::size_t piece, std::size_t cell) const {
    return score_.places[piece * cells_ + cell];
  }
  const std::int8_t* row_of(std::size_t offset) const {
    return &score_.pair_costs[offset * score_.offsets];
  }
  static std::size_t column_of(GridScore::Partner partner, const std::uint8_t* offsets) {
    return std::size_t{partner.table} + offsets[partner.piece];
  }

  Pulls after(Pulls pulls, std::size_t piece, SlideBoard::Slide slide) const {
    pulls.add(-place_of(piece, slide.from).pull, score_.squares[slide.from]);
    pulls.add(place_of(piece, slide.to).pull, score_.squares[slide.to]);
    return pulls;
  }

  std::size_t node_bytes() const override { return node_bytes_; }

  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<detail::Candidate>& out) const override {
    // The slides that do not undo their node's last are listed first, with no branch to mispredict.
    constexpr std::uint32_t kBatch = 16;
    constexpr std::size_t kSides = 4;
    std::array<std::pair<std::uint32_t, SlideBoard::Slide>, kBatch * kSides> slides;
    std::array<detail::Candidate, kBatch * kSides> children;
    while (begin < end) {
      std::size_t count = 0;
      for (const std::uint32_t last = std::min(end, begin + kBatch); begin < last; ++begin) {
        prefetch(nodes, std::min(begin + kBatch, end - 1));
        const Head& head = head_of(nodes + begin * node_bytes_);
        const std::span<const SlideBoard::Slide> into = board_.slides_into(head.hole);
        for (std::size_t side = 0; side < kSides; ++side) {
          const SlideBoard::Slide slide = into[std::min(side, into.size() - 1)];
          slides[count] = {begin, slide};
          count += static_cast<std::size_t>(side < into.size()) &
                   static_cast<std::size_t>(slide.from != head.filled);
        }
      }
      std::size_t kept = 0;
      for (const auto& [parent, slide] : std::span(slides).first(count)) {
        children[kept] = child_of(nodes, parent, slide);
        kept += children[kept].score <= cutoff ? 1 : 0;
      }
      out.insert(out.end(), children.data(), children.data() + kept);
    }
  }

  void prefetch(const std::byte* nodes, std::size_t node) const {
    constexpr std::size_t kLineBytes = 64;
    for (std::size_t byte = 0; byte < node_bytes_; byte += kLineBytes)
      __builtin_prefetch(nodes + node * node_bytes_ + byte, 0, 0);
  }

  static const Head& head_of(const std::byte* node) { return *reinterpret_cast<const Head*>(node); }

  detail::Candidate child_of(const std::byte* nodes, std::uint32_t parent,
                             SlideBoard::Slide slide) const {
    const std::byte* node = nodes + parent * node_bytes_;
    const Head& head = head_of(node);
    const std::uint8_t piece = pieces_of(node)[slide.from];
    const GridScore::Place& from = place_of(piece, slide.from);
    const GridScore::Place& to = place_of(piece, slide.to);
    const std::int8_t* old_row = row_of(from.offset);
    const std::int8_t* new_row = row_of(to.offset);
    std::int32_t pairs = 0;
    for (const GridScore::Partner partner : score_.partners[piece]) {
      const std::size_t column = column_of(partner, pieces_of(node) + cells_);
      pairs += new_row[column] - old_row[column];
      asm("" : "+r"(pairs));  // or g++ gathers the bytes into vectors, which is slower
    }
    const Pulls pulls = after(head.pulls, piece, slide);
    const std::uint32_t score = head.score + to.cost - from.cost + pairs * GridScore::kPairUnit +
                                pulls.cost_at(score_.squares[slide.from]) -
                                head.pulls.cost_at(score_.squares[slide.to]);
    return {head.hash ^ from.key ^ to.key, pulls.total == 0 ? 0 : score, parent, slide.move};
  }

  void make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                     std::byte* children) const override {
    constexpr std::size_t kAhead = 12;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      prefetch(parents, chosen[std::min(i + kAhead, chosen.size() - 1)].parent);
      const detail::Candidate& each = chosen[i];
      const SlideBoard::Slide slide = board_.slide_of(each.move);
      const std::byte* parent = parents + each.parent * node_bytes_;
      const std::uint8_t piece = pieces_of(parent)[slide.from];
      std::memcpy(children, parent, node_bytes_);
      new (children)
          Head{each.hash, each.score, after(head_of(parent).pulls, piece, slide),
               static_cast<std::uint8_t>(slide.from), static_cast<std::uint8_t>(slide.to)};
      pieces_of(children)[slide.to] = piece;
      pieces_of(children)[cells_ + piece] = place_of(piece, slide.to).offset;
      children += node_bytes_;
    }
  }

  const SlideBoard& board_;
  LabelId hole_;
  /// By label.
  std::vector<std::uint8_t> homes_;
  GridScore score_;
  std::size_t cells_ = board_.cells();
  std::size_t node_bytes_ = sizeof(Head) + detail::divide_up(2 * cells_, 8) * 8;
};

}  // namespace

std::unique_ptr<SlideBeams> grid_beams(const Model& model, const SlideBoard& board,
                                       const detail::Context& context) {
  const std::optional<Rectangle> shape = Rectangle::of(board);
  if (!shape || !pieces_all_differ(model, model.goal)) return nullptr;
  return std::make_unique<GridBeams>(model, board, *shape, context);
}

}  // namespace strata::puzzles
