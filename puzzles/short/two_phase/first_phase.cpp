#include "puzzles/short/two_phase/first_phase.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace strata::puzzles {
namespace {

/// Enough for their children's cache misses to overlap, and few enough to waste little at the end.
constexpr std::size_t kParentsAtOnce = 16;
constexpr std::size_t kLookUpsBetweenChecks = 1 << 12;
constexpr double kNanosecondsPerLookUp = 5;
constexpr std::size_t kNonePlaced = std::numeric_limits<std::size_t>::max();

}  // namespace

FirstPhaseSearch::FirstPhaseSearch(const Split& split, const ExactPhase& phase,
                                   const detail::Context& context)
    : puzzle_(split.first.puzzle),
      phase_(phase),
      context_(context),
      is_in_subgroup_(puzzle_.moves.size()),
      indices_(std::max(kMostStarts, kParentsAtOnce * puzzle_.moves.size())) {
  for (const std::uint32_t move : split.second_moves) is_in_subgroup_[move] = 1;
}

bool FirstPhaseSearch::list(std::span<const Place> starts, std::uint32_t length,
                            const Visit& visit) {
  tables_ = most_look_ups_ ? phase_.parts() : phase_.best_tables();
  starts_ = starts;
  length_ = length;
  while (levels_.size() <= length)
    levels_.push_back(
        {.nodes = std::vector<Node>(indices_.size()), .places = Places(puzzle_.slots)});
  Level& roots = levels_[length];
  roots.size = 0;
  roots.placed = kNonePlaced;
  for (std::uint16_t start = 0; start * puzzle_.slots < starts.size(); ++start) {
    if (const std::optional<PhaseValues> values = phase_.values_of(&starts[start * puzzle_.slots]))
      roots.nodes[roots.size++] = {*values, MovePruning::kNoMoves, start, 0};
  }
  look_ups_ += roots.size;
  for (const PhaseTable& table : tables_) prune(table, length);
  return may_go_on() && descend(length, visit);
}

detail::Path FirstPhaseSearch::path() const {
  detail::Path moves(length_);
  for (std::uint32_t left = 0; left < length_; ++left)
    moves[length_ - 1 - left] = levels_[left].nodes[levels_[left].placed].move;
  return moves;
}

bool FirstPhaseSearch::descend(std::uint32_t left, const Visit& visit) {
  const std::size_t size = levels_[left].size;
  if (left == 0) {
    for (std::size_t node = 0; node < size; ++node) {
      if (!visit(place(0, node))) return false;
    }
    return true;
  }
  for (std::size_t first = 0; first < size; first += kParentsAtOnce) {
    expand(left, first, std::min(size, first + kParentsAtOnce));
    for (const PhaseTable& table : tables_) prune(table, left - 1);
    if (!may_go_on() || !descend(left - 1, visit)) return false;
  }
  return true;
}

/// Replaces the nodes of the next level by the children of these.
void FirstPhaseSearch::expand(std::uint32_t left, std::size_t first, std::size_t last) {
  Level& children = levels_[left - 1];
  Node* end = children.nodes.data();
  for (std::size_t i = first; i < last; ++i) {
    const Node parent = levels_[left].nodes[i];
    for (const auto [move, history] : phase_.pruning().options(parent.history)) {
      if (left == 1 && is_in_subgroup(move)) continue;
      *end++ = {phase_.after(parent.values, move), history, static_cast<std::uint16_t>(i),
                static_cast<std::uint16_t>(move)};
    }
  }
  children.size = static_cast<std::size_t>(end - children.nodes.data());
  children.placed = kNonePlaced;
  look_ups_ += children.size;
  context_.count_nodes(last - first);
}

/// Drops the nodes of a level that the table puts too far from the subgroup.
void FirstPhaseSearch::prune(const PhaseTable& table, std::uint32_t left) {
  if (left >= table.distances.horizon()) return;
  Node* const nodes = levels_[left].nodes.data();
  const std::size_t size = levels_[left].size;
  std::uint64_t* __restrict indices = indices_.data();
  for (std::size_t i = 0; i < size; ++i) indices[i] = table.index_of(nodes[i].values);
  for (std::size_t i = 0; i < size; ++i) table.distances.prefetch(indices[i]);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < size; ++i) {
    nodes[kept] = nodes[i];
    kept += table.distances.distance(indices[i]) <= left ? 1 : 0;
  }
  levels_[left].size = kept;
}

const Place* FirstPhaseSearch::place(std::uint32_t left, std::size_t node) {
  Level& level = levels_[left];
  if (left == length_) {
    level.placed = node;
    return &starts_[level.nodes[node].parent * puzzle_.slots];
  }
  if (level.placed != node) {
    const Place* before = place(left + 1, level.nodes[node].parent);
    const Sticker* images = puzzle_.moves[level.nodes[node].move].data();
    for (Place& each : level.places) each = static_cast<Place>(images[*before++]);
    level.placed = node;
  }
  return level.places.data();
}

bool FirstPhaseSearch::may_go_on() {
  if (look_ups_ < kLookUpsBetweenChecks) return true;
  const auto done = static_cast<double>(std::exchange(look_ups_, 0));
  context_.throw_if_stopped();
  if (most_look_ups_) return (*most_look_ups_ -= done) > 0;
  phase_.pay_rent(tenant_, done * kNanosecondsPerLookUp, context_);
  tables_ = phase_.best_tables();
  return true;
}

}  // namespace strata::puzzles
