// The gap bound for moves that part two pairs. A reversal closes at most two gaps, so a row needs
// half as many reversals as it has gaps. Few reversals do close two, and the cycles of the
// breakpoint graph count how few.
#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/breakpoint_graph.hpp"
#include "puzzles/bounds/reversal_row.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {
namespace {

class ReversalBound final : public detail::Heuristic {
 public:
  ReversalBound(const Model& model, ReversalRow row) : codec_(model), row_(std::move(row)) {}

  std::size_t node_bytes() const override {
    return detail::divide_up(sizeof(Head) + row_.length * sizeof(Piece), sizeof(Head)) *
           sizeof(Head);
  }

  std::uint32_t start(const Word* state, std::byte* node) const override {
    const Head head{kMostSteps, kNoReversal};
    std::memcpy(node, &head, sizeof head);
    row_.read(codec_, state, pieces_of(node));
    BreakpointGraph graph(row_of(node), row_.turn != 0);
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
      BreakpointGraph graph(row_of(node), row_.turn != 0);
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
    return {reinterpret_cast<const Piece*>(node + sizeof(Head)), row_.length};
  }

  /// Replaces `kept` with the reversals that leave at most two gaps for each move that is left.
  void keep_by_gaps(std::span<const Piece> row, MoveId last_move, std::uint32_t left,
                    std::vector<const Reversal*>& kept) const {
    const std::uint32_t gaps = row_.gaps(row.data());
    kept.clear();
    for (const Reversal& reversal : row_.reversals) {
      if ((row_.gaps_after(row.data(), gaps, reversal) + 1) / 2 <= left &&
          reversal.move != last_move)
        kept.push_back(&reversal);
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
    row_.reverse(row_of(node).data(), reversal, pieces_of(child));
  }

  KeyCodec codec_;
  ReversalRow row_;
};

}  // namespace

HeuristicOffers offer_reversal_bound(const std::shared_ptr<const Model>& model) {
  const std::optional<ReversalRow> row = ReversalRow::of(*model);
  // With only a few, such as the swaps of neighbours, pattern tables give far higher bounds.
  if (!row || 2 * row->reversals.size() <= row->runs()) return {};
  constexpr double kReversalNanoseconds = 100;
  const auto build = [model, found = *row](const detail::Context& /*context*/) {
    return std::make_unique<ReversalBound>(*model, found);
  };
  return {{.build = build,
           .node_nanoseconds = kReversalNanoseconds * static_cast<double>(row->reversals.size())}};
}

}  // namespace strata::puzzles
