#include "engine/solve/ida/deepening.hpp"

#include <algorithm>
#include <cmath>

#include <tbb/task_arena.h>

#include "engine/solve/ida/bounded_search.hpp"
#include "engine/solve/ida/path_states.hpp"
#include "engine/solve/table_lookup.hpp"

namespace strata::detail {
namespace {

/// Ten minutes, for each thread in use.
constexpr double kPatienceNanoseconds = 600e9;
/// What it costs to begin a case, or a limit, beside a node.
constexpr double kOverheadNodes = 32;

/// A search for further shortest paths was cut short.
struct CutShort {};

class CaseDeepening {
 public:
  CaseDeepening(OpenCase& open, const DeepeningRound& round)
      : case_(open),
        progress_(open.deepening),
        round_(round),
        shared_(round.shared),
        heuristic_(*shared_.ladder->heuristic()),
        start_(heuristic_.node_bytes()),
        patience_(shared_.question.time_limit
                      ? kEndless
                      : kPatienceNanoseconds * tbb::this_task_arena::max_concurrency() /
                            shared_.ladder->node_nanoseconds()) {
    start_.reserve(1);
  }

  std::optional<Verdict> run() {
    const Question& question = shared_.question;
    if (progress_.rung == 0 && shared_.space.excludes(case_.state)) return question.no_path();
    const CaseClock clock(case_, question, shared_.context);
    const std::uint32_t bound = heuristic_.start(case_.state, start_.node(0));
    if (bound == kOutside) return question.no_path();
    if (progress_.rung != shared_.ladder->rung()) {
      progress_ = {.rung = shared_.ladder->rung(), .limit = bound, .spent_nodes = kOverheadNodes};
    }
    if (bound == 0) return solved({}, clock);

    while (progress_.limit <= question.max_depth.value_or(kOutside - 2)) {
      case_.ruled_out = std::max(case_.ruled_out, progress_.limit - 1);
      const double nodes = progress_.spent_nodes + progress_.next_nodes;
      if (round_.is_last_rung && nodes > patience_) return case_.undecided(Status::too_hard);
      if (nodes > round_.most_nodes) return std::nullopt;
      if (!round_.is_last_rung && outruns_time_limit(case_, shared_)) return std::nullopt;

      const double most_nodes =
          std::min(2 * round_.most_nodes, 1.25 * patience_) - progress_.spent_nodes;
      Iteration done = search(progress_.limit, progress_.next_nodes, most_nodes, clock);
      if (done.end == Iteration::End::found) return solved(std::move(done.path), clock);
      note(done);
    }
    return question.no_path();
  }

 private:
  Iteration search(std::uint32_t limit, double expected, double most, const CaseClock& clock) {
    const auto on_work = [this] { round_.on_work(progress_.limit); };
    Iteration done = search_within(heuristic_, shared_.space.graph().degree(), start_,
                                   {limit, expected, most, on_work}, clock.context());
    progress_.spent_nodes += done.nodes + kOverheadNodes;
    return done;
  }

  /// Predicts the next limit's nodes from the growth of the last ones.
  void note(const Iteration& done) {
    if (done.end == Iteration::End::cut_short) {
      progress_.next_nodes = 2 * done.nodes;
      return;
    }
    // A handful of nodes says little about growth.
    const double growth = (done.nodes + kOverheadNodes) / (progress_.last_nodes + kOverheadNodes);
    const double usual = std::pow(shared_.space.graph().degree(), heuristic_.limit_step());
    progress_.next_nodes = done.nodes * (progress_.last_nodes == 0 ? usual : std::max(growth, 1.0));
    progress_.last_nodes = done.nodes;
    progress_.limit += heuristic_.limit_step();
  }

  Verdict solved(std::vector<MoveId> path, const CaseClock& clock) {
    const Space& space = shared_.space;
    const auto distance = static_cast<std::uint32_t>(path.size());
    // A path that was found from the far end need not be the first from the root.
    const bool needs_dag =
        round_.visit || (shared_.question.paths && space.outward() == Direction::forward);
    if (!needs_dag) {
      if (shared_.question.paths) case_.path = std::move(path);
      return {Status::solved, distance};
    }
    try {
      const auto find = [&](const Word* state, std::uint32_t moves) {
        return path_of(state, moves, distance - moves, clock);
      };
      const PathStates map(space, case_.state, path, find, shared_.context.memory);
      trace(space.graph(),
            meeting_of(space, {&map, distance}, {}, {case_.state, space.graph().width()}),
            shared_.question.paths ? &case_.path : nullptr, round_.visit, case_.place,
            clock.context());
      return {Status::solved, distance};
    } catch (const CutShort&) {
      return case_.undecided(Status::too_hard);
    }
  }

  std::optional<std::vector<MoveId>> path_of(const Word* state, std::uint32_t moves,
                                             std::uint32_t made, const CaseClock& clock) {
    clock.context().throw_if_stopped();
    const std::uint32_t bound = heuristic_.start(state, start_.node(0));
    if (bound > moves || (moves - bound) % heuristic_.limit_step() != 0) return std::nullopt;
    if (bound == 0) return std::vector<MoveId>();
    const double expected = progress_.next_nodes / std::pow(shared_.space.graph().degree(), made);
    Iteration done = search(moves, expected, 4 * patience_ - progress_.spent_nodes, clock);
    if (done.end == Iteration::End::cut_short) throw CutShort();
    return done.end == Iteration::End::found ? std::optional(std::move(done.path)) : std::nullopt;
  }

  OpenCase& case_;
  Deepening& progress_;
  const DeepeningRound& round_;
  const SharedSearch& shared_;
  const Heuristic& heuristic_;
  NodeList start_;
  /// In nodes.
  double patience_;
};

}  // namespace

std::optional<Verdict> deepen(OpenCase& open, const DeepeningRound& round) {
  try {
    return CaseDeepening(open, round).run();
  } catch (const TimedOut&) {
    return open.undecided(Status::timed_out);
  } catch (const OutOfMemory&) {
    return open.undecided(Status::out_of_memory);
  }
}

bool outruns_time_limit(const OpenCase& open, const SharedSearch& shared) {
  const double nodes = open.deepening.spent_nodes + open.deepening.next_nodes;
  return nodes * shared.ladder->node_nanoseconds() > shared.question.seconds_each() * 1e9 / 4;
}

}  // namespace strata::detail
