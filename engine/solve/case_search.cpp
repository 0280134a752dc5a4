#include "engine/solve/case_search.hpp"

#include <algorithm>
#include <mutex>

#include "engine/solve/table_lookup.hpp"

namespace strata::detail {
namespace {

/// The states inside `shared` among those on the rim of `own`, or one step beyond that.
std::vector<Word> states_that_meet(const Space& space, Ball& own, bool beyond,
                                   const DepthMap& shared) {
  constexpr std::size_t kBatch = 1024;
  const std::size_t width = space.graph().width();
  std::vector<Word> middle;
  std::mutex mutex;
  const auto keep_those_inside = [&](std::span<const Word> states) {
    std::vector<std::uint32_t> depths(states.size() / width);
    shared.depths_of(states, depths);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (depths[i] == kOutside) continue;
      const std::lock_guard lock(mutex);
      middle.insert(middle.end(), &states[i * width], &states[i * width] + width);
    }
  };
  const auto step_and_keep = [&](std::span<const Word> states) {
    Neighbours neighbours(width);
    for (std::size_t word = 0; word < states.size(); word += width) {
      space.graph().neighbours(&states[word], opposite(space.outward()), neighbours);
      if (neighbours.size() < kBatch && word + width < states.size()) continue;
      keep_those_inside(neighbours.states());
      neighbours.clear();
    }
  };
  own.visit_states(beyond ? StatesVisitor(step_and_keep) : StatesVisitor(keep_those_inside));
  return middle;
}

}  // namespace

std::uint64_t CaseSearch::run(const CaseSearchRound& round) {
  std::uint64_t expanded = 0;
  try {
    search(round, expanded);
  } catch (const OutOfMemory&) {
    forget();  // undecided: a layer that was cut short proves nothing
  }
  if (verdict_ || !round.keeps_probes) forget();
  return expanded;
}

void CaseSearch::search(const CaseSearchRound& round, std::uint64_t& expanded) {
  const Space& space = round.space;
  const std::uint32_t shared_radius = round.shared.ball().radius();
  const std::uint32_t limit = round.question.max_depth.value_or(UINT32_MAX);
  ruled_out_ = std::max(ruled_out_, shared_radius);
  // If the shared ball has grown by several layers, the meeting may lie deep inside it.
  if (!own_ || own_->ball().radius() + shared_radius > ruled_out_ + 1) {
    own_ = std::make_unique<BallMap>(space.graph(), state_, opposite(space.outward()),
                                     round.context.unobserved());
  }
  Ball& ball = own_->ball();
  ball.limit_to(round.most_bytes);
  while (!ball.complete() && ruled_out_ < limit) {
    const std::uint32_t radius = ball.radius();
    if (radius + shared_radius > ruled_out_) {
      look_for_meeting(round, radius);
    } else if (static_cast<double>(ball.size()) + ball.expected_next_layer() > round.most_states) {
      return;
    } else {
      expanded += ball.layer_size(radius);
      // A probe's last layer is its largest, and need not be stored.
      const bool is_last =
          radius + shared_radius == ruled_out_ &&
          (ruled_out_ + 1 == limit ||
           (!round.keeps_probes && ball.expected_size(radius + 2) > round.most_states));
      if (is_last) {
        look_for_meeting(round, radius + 1);
        if (ruled_out_ < limit) return;
      } else {
        run_level(ball, radius + 1, round.context.unobserved());
      }
    }
    if (verdict_) return;
  }
  verdict_ = round.question.no_path();
}

/// Every shorter path is ruled out, so a state at this depth that is in the shared ball is on its
/// rim.
void CaseSearch::look_for_meeting(const CaseSearchRound& round, std::uint32_t depth) {
  Ball& ball = own_->ball();
  const std::vector<Word> middle =
      states_that_meet(round.space, ball, depth > ball.radius(), round.shared);
  const Meeting meeting = meeting_of(round.space, {&round.shared, round.shared.ball().radius()},
                                     {own_.get(), depth}, middle);
  if (middle.empty()) {
    ruled_out_ = meeting.distance();
    return;
  }
  trace(round.space.graph(), meeting, round.question.paths ? &path_ : nullptr, round.visit, place_,
        round.context);
  verdict_ = {Status::solved, meeting.distance()};
}

}  // namespace strata::detail
