#include "puzzles/short/two_phase/second_phase.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace strata::puzzles {
namespace {

constexpr double kNanosecondsPerSecondNode = 150;
constexpr double kNanosecondsPerFilterLookUp = 30;
constexpr std::uint64_t kSecondNodesBetweenChecks = 1 << 14;

}  // namespace

std::optional<detail::Path> SecondPhaseSearch::solve(const Place* places, std::uint32_t most,
                                                     double nanoseconds) {
  last_node_ = static_cast<double>(nodes_) + nanoseconds / kNanosecondsPerSecondNode;
  std::optional<detail::Path> best = through_ball(places, std::min(most, ball_.reach()));
  if (!best && most > ball_.reach()) return deepen(places, ball_.reach() + 1, most);
  while (best && !best->empty()) {
    std::optional<detail::Path> shorter =
        through_ball(places, static_cast<std::uint32_t>(best->size() - 1));
    if (!shorter) break;
    best = std::move(shorter);
  }
  return best;
}

double SecondPhaseSearch::nanoseconds() const {
  return static_cast<double>(nodes_) * kNanosecondsPerSecondNode +
         static_cast<double>(look_ups_) * kNanosecondsPerFilterLookUp;
}

std::optional<detail::Path> SecondPhaseSearch::through_ball(const Place* places,
                                                            std::uint32_t most) {
  std::optional<detail::Path> path;
  const auto confirm = [&](const Place* hit, const detail::Path& moves) {
    path = deepen(hit, 0, std::min(most, ball_.radius()));
    if (path) path->insert(path->begin(), moves.begin(), moves.end());
    return path.has_value();
  };
  ball_.walk_into(places, most, steps_, std::ref(confirm));
  look_ups_ += steps_.size();
  return path;
}

std::optional<detail::Path> SecondPhaseSearch::deepen(const Place* places, std::uint32_t least,
                                                      std::uint32_t most) {
  const std::optional<PhaseValues> values = phase_.values_of(places);
  if (!values) return std::nullopt;
  std::uint32_t length = least;
  for (const PhaseTable& table : phase_.parts()) length = std::max(length, table.bound(*values));
  path_.clear();
  for (; length <= most && static_cast<double>(nodes_) <= last_node_; ++length) {
    if (descend(*values, MovePruning::kNoMoves, length))
      return detail::Path(path_.rbegin(), path_.rend());
  }
  return std::nullopt;
}

bool SecondPhaseSearch::descend(const PhaseValues& values, MovePruning::History history,
                                std::uint32_t left) {
  if (left == 0) return true;
  if (++nodes_ % kSecondNodesBetweenChecks == 0) context_.throw_if_stopped();
  if (static_cast<double>(nodes_) > last_node_) return false;
  context_.count_nodes(1);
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
