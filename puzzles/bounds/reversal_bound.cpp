// The gap bound for moves that part two pairs. A reversal closes at most two gaps, so a row needs
// half as many reversals as it has gaps. Few reversals do close two, and the cycles of the
// breakpoint graph count how few.
#include <algorithm>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/breakpoint_graph.hpp"
#include "puzzles/bounds/pancake_stack.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

/// Places count from 1, as in a framed row.
struct Reversal {
  std::size_t first = 0;
  std::size_t last = 0;
  MoveId move = 0;
};

/// The first move of each effect. Empty unless each move reverses a run or does nothing, and turns
/// over the pieces of that run if they have two sides.
std::vector<Reversal> reversals_of(const Model& model) {
  const unsigned turn = model.sets[0].twists - 1;
  std::vector<Reversal> reversals;
  for (const MoveId id : distinct_moves(model)) {
    const Move& move = model.moves[id];
    const auto is_still = [&](std::size_t slot) {
      return move.takes[slot] == slot && move.twists[slot] == 0;
    };
    std::size_t begin = 0;
    std::size_t end = model.slots();
    while (is_still(begin)) ++begin;
    while (is_still(end - 1)) --end;
    for (std::size_t slot = begin; slot < end; ++slot) {
      if (move.takes[slot] != begin + end - 1 - slot || move.twists[slot] != turn) return {};
    }
    reversals.push_back({begin + 1, end, id});
  }
  return reversals;
}

class ReversalBound final : public detail::Heuristic {
 public:
  ReversalBound(const Model& model, std::vector<Reversal> reversals)
      : codec_(model),
        reversals_(std::move(reversals)),
        length_(model.slots() + 2),
        turn_(model.sets[0].twists - 1),
        homes_(model.labels.size()) {
    for (std::size_t slot = 0; slot < model.slots(); ++slot)
      homes_[model.goal[slot].label] = static_cast<Piece>(2 * (slot + 1) + model.goal[slot].twist);
  }

  std::size_t node_bytes() const override {
    return detail::divide_up(sizeof(Head) + length_ * sizeof(Piece), sizeof(Head)) * sizeof(Head);
  }

  std::uint32_t start(const Word* state, std::byte* node) const override {
    const Head head{kMostSteps, kNoReversal};
    std::memcpy(node, &head, sizeof head);
    Piece* piece = pieces_of(node);
    *piece++ = 0;
    for (const Field& field : codec_.fields()) {
      const Cell cell = field.cell_in(state);
      *piece++ = homes_[cell.label] ^ cell.twist;
    }
    *piece = static_cast<Piece>(2 * (length_ - 1));

    BreakpointGraph graph(row_of(node), turn_ != 0);
    for (std::uint32_t bound = graph.quick_bound();; ++bound) {
      bool is_met = false;
      const bool has_ended = graph.for_each_signing(bound, kMostSteps, [&] {
        is_met = graph.missing_cycles() + graph.hurdles_after(1, 0) <= bound;
        return !is_met;
      });
      if (is_met || !has_ended) return bound;
    }
  }

  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              detail::NodeList& children) const override {
    std::vector<const Reversal*> doubtful;
    std::vector<const Reversal*> kept;
    std::size_t size = 0;
    for (std::uint32_t parent = 0; parent < count; ++parent) {
      const std::byte* node = parents + parent * node_bytes();
      Head head;
      std::memcpy(&head, node, sizeof head);
      BreakpointGraph graph(row_of(node), turn_ != 0);
      keep_by_gaps(row_of(node), head.last_move, left, doubtful);
      kept.clear();
      if (!keep_by_cycles(graph, head.steps, left, doubtful, kept)) {
        kept.insert(kept.end(), doubtful.begin(), doubtful.end());
        head.steps /= kStepsLostOnFailure;
      }
      std::ranges::sort(kept);
      children.reserve(size + kept.size());
      for (const Reversal* reversal : kept) {
        write_child(node, {head.steps, reversal->move}, *reversal, children.node(size));
        children.branches()[size++] = {parent, reversal->move};
      }
    }
    children.set_size(size);
  }

 private:
  using Piece = BreakpointGraph::Piece;

  /// A few milliseconds, which is enough for a random row of some 35 pieces.
  static constexpr std::uint32_t kMostSteps = 1 << 20;
  /// Where they are not enough, the nodes below are many, and must be cheap.
  static constexpr std::uint32_t kStepsLostOnFailure = 16;
  static constexpr MoveId kNoReversal = ~MoveId{0};

  /// A node is a head and a framed row.
  struct Head {
    /// The most that the search for its signings may take.
    std::uint32_t steps;
    MoveId last_move;
  };

  static Piece* pieces_of(std::byte* node) { return reinterpret_cast<Piece*>(node + sizeof(Head)); }
  std::span<const Piece> row_of(const std::byte* node) const {
    return {reinterpret_cast<const Piece*>(node + sizeof(Head)), length_};
  }

  unsigned gap(unsigned before, unsigned after) const {
    return turn_ == 0 ? pancake_gap(0, before / 2, after / 2) : pancake_gap(1, before, after);
  }

  /// Replaces `kept` with the reversals that leave at most two gaps for each move that is left.
  void keep_by_gaps(std::span<const Piece> row, MoveId last_move, std::uint32_t left,
                    std::vector<const Reversal*>& kept) const {
    std::uint32_t gaps = 0;
    for (std::size_t place = 1; place < length_; ++place) gaps += gap(row[place - 1], row[place]);
    kept.clear();
    for (const Reversal& reversal : reversals_) {
      const auto [first, last, move] = reversal;
      const unsigned parted = gap(row[first - 1], row[first]) + gap(row[last], row[last + 1]);
      const unsigned joined =
          gap(row[first - 1], row[last] ^ turn_) + gap(row[first] ^ turn_, row[last + 1]);
      if ((gaps + joined - parted + 1) / 2 <= left && move != last_move) kept.push_back(&reversal);
    }
  }

  /// Moves to `kept` the reversals after which some signing may be within `left` moves. Before the
  /// reversal it is within one more, so one search of the parent's signings serves all its
  /// children. Returns false if the steps ran out.
  static bool keep_by_cycles(BreakpointGraph& graph, std::uint32_t steps, std::uint32_t left,
                             std::vector<const Reversal*>& doubtful,
                             std::vector<const Reversal*>& kept) {
    // Testing so many reversals takes about as long as one step.
    constexpr std::size_t kTestsPerStep = 4;
    const auto keeps = [&](const Reversal* reversal) {
      const std::uint32_t missing = graph.missing_cycles_after(reversal->first, reversal->last);
      if (missing > left || missing + graph.hurdles_after(reversal->first, reversal->last) > left)
        return false;
      kept.push_back(reversal);
      return true;
    };
    return doubtful.empty() || graph.for_each_signing(left + 1, steps, [&] {
      graph.spend(doubtful.size() / kTestsPerStep);
      std::erase_if(doubtful, keeps);
      return !doubtful.empty();
    });
  }

  void write_child(const std::byte* node, Head head, const Reversal& reversal,
                   std::byte* child) const {
    std::memcpy(child, node, node_bytes());
    std::memcpy(child, &head, sizeof head);
    const std::span<const Piece> row = row_of(node);
    for (std::size_t place = reversal.first; place <= reversal.last; ++place)
      pieces_of(child)[place] =
          static_cast<Piece>(row[reversal.first + reversal.last - place] ^ turn_);
  }

  KeyCodec codec_;
  /// In move order.
  std::vector<Reversal> reversals_;
  /// Of a framed row.
  std::size_t length_;
  /// 1 if pieces have signs, and else 0.
  unsigned turn_;
  /// The piece that each label is, when it is untwisted.
  std::vector<Piece> homes_;
};

}  // namespace

HeuristicOffers offer_reversal_bound(const std::shared_ptr<const Model>& model) {
  const std::size_t slots = model->slots();
  if (slots + 2 > BreakpointGraph::kMostPieces || !is_row_of_different_pieces(*model)) return {};
  const std::vector<Reversal> reversals = reversals_of(*model);
  // With only a few, such as the swaps of neighbours, pattern tables give far higher bounds.
  const std::size_t runs = slots * (slots - 1) / 2;
  if (2 * reversals.size() <= runs) return {};
  constexpr double kReversalNanoseconds = 100;
  const auto build = [model, reversals](const detail::Context& /*context*/) {
    return std::make_unique<ReversalBound>(*model, reversals);
  };
  return {{.build = build,
           .node_nanoseconds = kReversalNanoseconds * static_cast<double>(reversals.size())}};
}

}  // namespace strata::puzzles
