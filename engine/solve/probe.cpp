#include "engine/solve/probe.hpp"

#include <algorithm>
#include <mutex>

#include "engine/solve/reader.hpp"

namespace strata::detail {

std::uint64_t Probe::run(const Round& round) {
  std::uint64_t expanded = 0;
  try {
    search(round, expanded);
  } catch (const OutOfMemory&) {
    forget();  // undecided: a layer that was cut short proves nothing
  }
  if (verdict_) forget();
  return expanded;
}

void Probe::search(const Round& round, std::uint64_t& expanded) {
  const Space& space = round.space;
  if (!own_) {
    own_ = std::make_unique<BallMap>(space.graph(), state_, opposite(space.outward()),
                                     round.context.unobserved());
  }
  Ball& ball = own_->ball();
  ball.limit_to(round.most_bytes);
  const std::uint32_t shared_radius = round.shared.ball().radius();
  ruled_out_ = std::max(ruled_out_, shared_radius);
  while (!ball.complete()) {
    const std::uint32_t reach = ball.radius() + shared_radius;
    if (reach > ruled_out_ + 1) {
      // The shared ball has grown by several layers, and the meeting may lie deeper inside it.
      forget();
      search(round, expanded);
      return;
    }
    if (reach > ruled_out_) {
      // Every shorter path is ruled out, so these states are on the rims of both balls.
      const std::vector<Word> middle = states_that_meet(round);
      if (!middle.empty()) {
        trace(
            space.graph(),
            meeting_of(space, {&round.shared, shared_radius}, {own_.get(), ball.radius()}, middle),
            round.question.paths ? &path_ : nullptr, round.visit, place_, round.context);
        verdict_ = {Status::solved, reach};
        return;
      }
      ruled_out_ = reach;
    }
    if (ruled_out_ >= round.question.max_depth.value_or(UINT32_MAX)) break;
    if (static_cast<double>(ball.size()) + ball.expected_next_layer() > round.most_states) return;
    expanded += ball.layer_size(ball.radius());
    run_level(ball, ball.radius() + 1, round.context.unobserved());
  }
  verdict_ = round.question.no_path();
}

std::vector<Word> Probe::states_that_meet(const Round& round) const {
  const std::size_t width = round.space.graph().width();
  std::vector<Word> middle;
  std::mutex mutex;
  own_->ball().visit_states([&](std::span<const Word> states) {
    std::vector<std::uint32_t> depths(states.size() / width);
    round.shared.depths_of(states, depths);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (depths[i] == kOutside) continue;
      const std::span<const Word> state = states.subspan(i * width, width);
      const std::lock_guard lock(mutex);
      middle.insert(middle.end(), state.begin(), state.end());
    }
  });
  return middle;
}

}  // namespace strata::detail
