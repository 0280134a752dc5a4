#include "puzzles/short/two_phase/second_phase.hpp"

#include <algorithm>

namespace strata::puzzles {
namespace {

constexpr std::uint64_t kSecondNodesBetweenChecks = 1 << 14;

}  // namespace

std::optional<detail::Path> SecondPhaseSearch::solve(const Place* places, std::uint32_t most,
                                                     double last_node) {
  const std::optional<PhaseValues> values = phase_.values_of(places);
  if (!values) return std::nullopt;
  std::uint32_t length = 0;
  for (const PhaseTable& table : phase_.parts()) length = std::max(length, table.bound(*values));
  last_node_ = last_node;
  path_.clear();
  for (; length <= most && nodes() <= last_node; ++length) {
    if (descend(*values, MovePruning::kNoMoves, length))
      return detail::Path(path_.rbegin(), path_.rend());
  }
  return std::nullopt;
}

bool SecondPhaseSearch::descend(const PhaseValues& values, MovePruning::History history,
                                std::uint32_t left) {
  if (left == 0) return true;
  if (++nodes_ % kSecondNodesBetweenChecks == 0) context_.throw_if_stopped();
  if (nodes() > last_node_) return false;
  for (const auto [move, next] : phase_.pruning().options(history)) {
    const PhaseValues child = phase_.after(values, move);
    const auto is_near = [&](const PhaseTable& table) { return table.bound(child) < left; };
    if (std::ranges::all_of(phase_.parts(), is_near) && descend(child, next, left - 1)) {
      path_.push_back(move);
      return true;
    }
  }
  return false;
}

}  // namespace strata::puzzles
