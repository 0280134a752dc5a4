#include "engine/solve/case_search.hpp"

#include <algorithm>
#include <mutex>

#include "engine/core/invariant.hpp"
#include "engine/solve/table_lookup.hpp"

namespace strata::detail {
namespace {

/// The states inside `shared` among those on the rim of `own`, or one step beyond that.
std::vector<Word> states_that_meet(const Space& space, Ball& own, bool beyond,
                                   const DepthMap& shared) {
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
      if (!neighbours.fills_a_batch() && word + width < states.size()) continue;
      keep_those_inside(neighbours.states());
      neighbours.clear();
    }
  };
  own.visit_states(beyond ? StatesVisitor(step_and_keep) : StatesVisitor(keep_those_inside));
  return middle;
}

class CaseSearch {
 public:
  CaseSearch(OpenCase& open, const SearchRound& round)
      : case_(open),
        round_(round),
        space_(round.shared.space),
        question_(round.shared.question),
        shared_(*round.shared.map) {}

  std::uint64_t expanded() const { return expanded_; }

  void run() {
    const CaseClock clock(case_, question_, round_.shared.context.unobserved());
    const Context& context = clock.context();
    const std::uint32_t shared_radius = shared_.ball().radius();
    const std::uint32_t limit = question_.max_depth.value_or(UINT32_MAX);
    std::uint32_t& ruled_out = case_.ruled_out;
    ruled_out = std::max(ruled_out, shared_radius);
    // If the shared ball has grown by several layers, the meeting may lie deep inside it.
    if (!case_.own_ball || case_.own_ball->ball().radius() + shared_radius > ruled_out + 1) {
      case_.own_ball = std::make_unique<BallMap>(space_.graph(), case_.state,
                                                 opposite(space_.outward()), context);
    }
    Ball& ball = case_.own_ball->ball();
    ball.limit_to(round_.most_bytes);
    ball.stop_on(context.stop);
    while (!ball.complete() && ruled_out < limit) {
      const std::uint32_t radius = ball.radius();
      if (radius + shared_radius > ruled_out) {
        look_for_meeting(radius, context);
      } else if (static_cast<double>(ball.size()) + ball.expected_next_layer() >
                 round_.most_states) {
        return;
      } else {
        expanded_ += ball.layer_size(radius);
        // A search's last layer is its largest, and need not be stored.
        const bool is_last =
            radius + shared_radius == ruled_out &&
            (ruled_out + 1 == limit ||
             (!round_.keeps_searches && ball.expected_size(radius + 2) > round_.most_states));
        if (is_last) {
          look_for_meeting(radius + 1, context);
          if (ruled_out < limit) return;
        } else {
          run_level(ball, radius + 1, context);
        }
      }
      if (case_.verdict) return;
    }
    case_.verdict = question_.no_path();
  }

 private:
  /// Every shorter path is ruled out, so a state at this depth that is in the shared ball is on
  /// its rim.
  void look_for_meeting(std::uint32_t depth, const Context& context) {
    Ball& ball = case_.own_ball->ball();
    const std::vector<Word> middle = states_that_meet(space_, ball, depth > ball.radius(), shared_);
    const Meeting meeting = meeting_of(space_, {&shared_, shared_.ball().radius()},
                                       {case_.own_ball.get(), depth}, middle);
    invariant(meeting.distance() == case_.ruled_out + 1, "a case's lengths are tried in turn");
    if (middle.empty()) {
      ++case_.ruled_out;
      return;
    }
    trace(space_.graph(), meeting, question_.paths ? &case_.path : nullptr, round_.visit,
          case_.place, context);
    case_.verdict = {Status::solved, meeting.distance()};
  }

  OpenCase& case_;
  const SearchRound& round_;
  const Space& space_;
  const Question& question_;
  const BallMap& shared_;
  std::uint64_t expanded_ = 0;
};

}  // namespace

std::uint64_t search_case(OpenCase& open, const SearchRound& round) {
  CaseSearch search(open, round);
  try {
    search.run();
  } catch (const TimedOut&) {
    open.verdict = open.undecided(Status::timed_out);
  } catch (const OutOfMemory&) {
    open.own_ball.reset();  // undecided: a layer that was cut short proves nothing
  }
  if (open.verdict || !round.keeps_searches) open.own_ball.reset();
  return search.expanded();
}

}  // namespace strata::detail
