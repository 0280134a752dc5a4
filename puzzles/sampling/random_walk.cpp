#include "puzzles/sampling/random_walk.hpp"

#include <numeric>
#include <optional>
#include <utility>

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

RandomWalker::RandomWalker(const Model& model, DepthRange lengths, detail::Stop stop)
    : model_(model), lengths_(lengths), stop_(std::move(stop)), outward_(model.moves) {
  if (model.cases_are_targets) return;
  for (Move& move : outward_) move = inverse(model, move);
}

State RandomWalker::walk(State state, Random& random) const {
  constexpr std::uint64_t kStepsBetweenChecks = 1024;
  std::vector<std::uint32_t> order(outward_.size());
  std::iota(order.begin(), order.end(), 0);
  State before;
  // Shuffles the moves only as far as the first that will do.
  const auto next_state = [&]() -> std::optional<State> {
    std::optional<State> way_back;
    for (std::size_t tried = 0; tried < order.size(); ++tried) {
      std::swap(order[tried], order[tried + random.below(order.size() - tried)]);
      const Move& move = outward_[order[tried]];
      if (!is_legal(model_, move, state)) continue;
      State next = apply(model_, move, state);
      if (next == state) continue;
      if (next != before) return next;
      way_back = std::move(next);
    }
    return way_back;
  };
  const std::uint64_t lengths = std::uint64_t{lengths_.most} - lengths_.least + 1;
  for (std::uint64_t left = lengths_.least + random.below(lengths); left > 0; --left) {
    if (left % kStepsBetweenChecks == 0) stop_.throw_if_due();
    std::optional<State> next = next_state();
    if (!next) break;
    before = std::exchange(state, std::move(*next));
  }
  return state;
}

}  // namespace strata::puzzles
