#include "engine/plan/short_strategy.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <utility>

#include "engine/core/invariant.hpp"
#include "engine/methods/plan.hpp"
#include "engine/plan/ida_strategy.hpp"
#include "engine/plan/policy.hpp"
#include "engine/search/ida_limit.hpp"
#include "engine/search/ida_paths.hpp"
#include "engine/search/meeting.hpp"
#include "engine/search/shorten.hpp"
#include "engine/search/shortest_path_dag.hpp"

namespace strata::detail {
namespace {

bool is_cheap_to_solve_whole(const Batch& batch) {
  const Space& space = batch.space;
  const double effort = std::min(policy::kExactSpaceEffort * batch.question.effort.value_or(1),
                                 policy::kTableTimeShare * batch.question.seconds_each());
  const double work = effort * policy::kEffortNanoseconds;
  const double room = static_cast<double>(batch.context.memory.limit()) * policy::kBallMemoryShare;
  const std::optional<double> states = space.reachable();
  if (states && *states * expansion_cost(space.graph()) <= work &&
      Ball::bytes_for(space.graph().width(), *states) <= room)
    return true;
  const std::optional<Plan> plan = plan_dense(space, {.visits_layers = true}, room);
  return plan && plan->nanoseconds <= work;
}

/// The effort of each round in turn, and then 0.
double effort_after(double last, const Question& question) {
  const bool is_timed = question.seconds_each() < kEndless;
  const bool is_open_ended = !question.effort && (is_timed || question.within);
  const double most = !is_open_ended        ? question.effort.value_or(1)
                      : question.time_limit ? kEndless
                                            : policy::kMostEffort;
  if (last >= most) return 0;
  if (last > 0)
    return std::min(most, is_open_ended || question.within ? last * policy::kEffortGrowth : most);
  if (question.within) return std::min(most, 1.0);
  return is_timed ? std::min(most, policy::kFirstTimedEffort) : most;
}

/// For a case that has had all its effort or time. `path` is inward.
CaseAnswer best_answer(const Batch& batch, const OpenCase& open, std::optional<Path> path,
                       Status otherwise) {
  if (!path || path->size() > batch.question.within.value_or(kOutside))
    return batch.given_up(open, otherwise);
  invariant(reaches_seed(batch.space, open.state, *path), "a short path reaches the goal");
  invariant(path->size() > open.ruled_out, "no path is shorter than its lower bound");
  if (batch.space.outward() == Direction::forward) std::ranges::reverse(*path);
  return {Verdict::between(open.ruled_out + 1, static_cast<std::uint32_t>(path->size())),
          std::move(*path)};
}

}  // namespace

/// One level of effort, for one case.
class ShortStrategy::Round {
 public:
  Round(const Batch& batch, const ExactTools& tools, OpenCase& open, std::optional<Path>& path,
        const Context& context)
      : batch_(batch), tools_(tools), open_(open), path_(path), context_(context) {}

  /// Empty unless more effort could gain nothing.
  std::optional<CaseAnswer> run(const PathFinder& finder, double effort,
                                std::size_t cases_waiting) {
    const Question& question = batch_.question;
    if (batch_.space.is_seed(open_.state)) return CaseAnswer{{Status::solved, 0}};
    const double exact_work = tools_.effort * policy::kEffortNanoseconds;
    if (auto answer = meet_ball(exact_work * policy::kMeetingEffortShare)) return answer;
    if (auto answer = deepen(exact_work * policy::kProbeEffortShare)) return answer;

    find_path(finder, effort * policy::kEffortNanoseconds, cases_waiting);
    const bool is_enough = question.within && length() <= *question.within;
    if (!is_enough && cost_to_close() <= exact_work * policy::kClosingEffortShare) {
      if (auto answer = deepen(exact_work * policy::kClosingEffortShare)) return answer;
    }
    if (!is_enough && length() > open_.ruled_out + 1) return std::nullopt;
    return best_answer(batch_, open_, path_, Status::too_hard);
  }

 private:
  std::uint32_t length() const {
    return path_ ? static_cast<std::uint32_t>(path_->size()) : kOutside;
  }
  /// The longest path that an exact search need look for.
  std::uint32_t last_limit() const {
    return std::min(length() - 1, batch_.question.within.value_or(kOutside - 2));
  }

  std::optional<CaseAnswer> meet_ball(double nanoseconds) {
    if (!tools_.ball) return std::nullopt;
    const Graph& graph = batch_.space.graph();
    std::uint32_t depth = 0;
    tools_.ball->depths_of({open_.state, graph.width()}, {&depth, 1});
    if (depth != kOutside || tools_.ball->ball().complete()) {
      if (batch_.question.at(depth).status != Status::solved)
        return CaseAnswer{batch_.question.no_path()};
      const Meeting meeting =
          meeting_of(batch_.space, {tools_.ball.get(), depth}, {}, {open_.state, graph.width()});
      return trace(graph, meeting, batch_.question, context_);
    }
    // Its own record, since a bound from IDA* would only make the layers that it stores larger.
    OpenCase own{open_.state};
    std::uint64_t expanded = 0;
    const MeetingLimits limits{nanoseconds / expansion_cost(graph) * graph.degree()};
    std::optional<CaseAnswer> answer =
        meet(batch_.space, *tools_.ball, batch_.question, own, limits, expanded, context_);
    open_.ruled_out = std::max(open_.ruled_out, own.ruled_out);
    return answer;
  }

  /// Raises the lower bound. It runs on one thread, so that it stops at the same node every time.
  std::optional<CaseAnswer> deepen(double nanoseconds) {
    if (!tools_.heuristic) return std::nullopt;
    const Heuristic& heuristic = *tools_.heuristic;
    const double degree = batch_.space.graph().degree();
    NodeList start(heuristic.node_bytes());
    start.reserve(1);
    const std::uint32_t bound = heuristic.start(open_.state, start.node(0));
    if (bound == kOutside) return CaseAnswer{batch_.question.no_path()};
    open_.measures.bound = bound;
    if (progress_.limit == 0) progress_.limit = bound;

    SearchBounds bounds{.most_nodes = batch_.question.tries_exact
                                          ? nanoseconds / tools_.offer->node_nanoseconds
                                          : 0};
    while (true) {
      open_.ruled_out = std::max(open_.ruled_out, progress_.limit - 1);
      if (progress_.limit > batch_.question.within.value_or(kOutside))
        return CaseAnswer{batch_.question.no_path()};
      if (progress_.limit > last_limit() || progress_.next_nodes >= bounds.most_nodes)
        return std::nullopt;
      bounds.limit = progress_.limit;
      Iteration done = search_limit(heuristic, degree, start, bounds, context_);
      bounds.most_nodes -= done.nodes + policy::kOverheadNodes;
      if (done.end == Iteration::End::found) return found_by_ida(std::move(done.path), bounds);
      predict_next_limit(done, degree, heuristic.limit_step(), progress_);
    }
  }

  CaseAnswer found_by_ida(Path path, const SearchBounds& bounds) {
    open_.ruled_out = static_cast<std::uint32_t>(path.size() - 1);
    CaseAnswer first = trace_by_ida(batch_.space, *tools_.heuristic, batch_.question, open_.state,
                                    path, bounds, context_);
    return first.verdict.has_path() ? first
                                    : best_answer(batch_, open_, std::move(path), Status::too_hard);
  }

  /// What IDA* is predicted to take to rule out every path that is still of interest.
  double cost_to_close() const {
    if (!tools_.heuristic || progress_.limit > last_limit()) return kEndless;
    return predicted_nodes(progress_, last_limit(), tools_.heuristic->limit_step()) *
           tools_.offer->node_nanoseconds;
  }

  void find_path(const PathFinder& finder, double nanoseconds, std::size_t cases_waiting) {
    const std::optional<std::uint32_t> within = batch_.question.within;
    const PathRequest request{.nanoseconds = nanoseconds * policy::kFinderEffortShare,
                              .enough = std::max(open_.ruled_out + 1, within.value_or(0)),
                              .to_beat = length(),
                              .is_in_haste = within.has_value(),
                              .cases_waiting = cases_waiting};
    std::optional<Path> found = finder.find(open_.state, request, context_);
    if (!found || found->size() >= length()) return;
    path_ = std::move(found);
    if (finder.has_taut_paths() || length() <= request.enough) return;
    path_ = shorten(batch_.space, open_.state, *path_, nanoseconds * policy::kShorteningEffortShare,
                    context_);
  }

  const Batch& batch_;
  const ExactTools& tools_;
  OpenCase& open_;
  std::optional<Path>& path_;
  const Context& context_;
  Deepening progress_;
};

Quote ShortStrategy::quote(const Batch& batch, double /*rent*/) {
  if (!batch.question.wants_short_paths() || batch.open().empty()) return {};
  if (!is_needed_) {
    try {
      if (!batch.question.tries_exact || !is_cheap_to_solve_whole(batch))
        finder_ = batch.space.path_finder(batch.context);
    } catch (const OutOfMemory&) {
      finder_ = nullptr;  // the exact searches may still fit
    }
    is_needed_ = finder_ != nullptr;
  }
  return *is_needed_ ? Quote{.step = 0} : Quote{};
}

bool ShortStrategy::release() {
  const bool had_finder = finder_ != nullptr;
  finder_ = nullptr;
  first_tools_ = {};
  is_needed_.reset();
  return had_finder;
}

ShortStrategy::ExactTools ShortStrategy::tools_for(const Batch& batch, double effort,
                                                   const ExactTools& weaker) {
  const Context context = batch.context.unobserved();
  const double work = effort * policy::kEffortNanoseconds;
  ExactTools tools{.effort = effort, .offer = weaker.offer, .heuristic = weaker.heuristic};
  try {
    if (!offers_) {
      offers_ = batch.space.heuristics(
          no_cache_,
          std::min(policy::kMostShortTableBytes, static_cast<double>(context.memory.limit()) / 2));
    }
    const HeuristicOffer* offer = offers_->empty() ? nullptr : &offers_->front();
    for (const HeuristicOffer& stronger : *offers_) {
      const bool fits = stronger.bytes < static_cast<double>(context.memory.limit()) / 2;
      if (fits && stronger.build_nanoseconds <= work * policy::kHeuristicEffortShare)
        offer = &stronger;
    }
    if (offer != nullptr && (tools.offer == nullptr || offer > tools.offer)) {
      tools.heuristic = offer->build(batch.context);
      tools.offer = offer;
    }
    if (!batch.question.tries_exact) return tools;

    tools.ball = std::make_unique<BallMap>(batch.space, context);
    Ball& ball = tools.ball->ball();
    const double most_expanded =
        work * policy::kBallEffortShare / expansion_cost(batch.space.graph());
    while (ball.size() > 0 && !ball.complete() &&
           static_cast<double>(ball.size()) <= most_expanded &&
           ball.radius() < batch.question.within.value_or(kOutside)) {
      run_level(ball, ball.radius() + 1, context);
    }
  } catch (const OutOfMemory&) {
    tools.ball.reset();  // the bounds are only the weaker for it
  }
  return tools;
}

/// Empty if the case waits for more effort, or for more memory.
std::optional<CaseAnswer> ShortStrategy::try_case(const Batch& batch, const ExactTools& tools,
                                                  double effort, OpenCase& open,
                                                  std::optional<Path>& path,
                                                  std::size_t cases_waiting) const {
  const TaskSpan span(batch.context.observer, "short path");
  const Question& question = batch.question;
  open.is_stuck = true;
  std::optional<CaseAnswer> answer =
      search_on_the_clock(open, question, batch.context, [&](const Context& context) {
        const bool is_excluded = &tools == &first_tools_ && batch.space.excludes(open.state);
        auto found =
            is_excluded
                ? CaseAnswer{question.no_path()}
                : Round(batch, tools, open, path, context).run(*finder_, effort, cases_waiting);
        open.is_stuck = false;
        return found;
      });
  if (answer && answer->verdict.status == Status::timed_out)
    return best_answer(batch, open, path, Status::timed_out);
  const bool was_last_try = !answer && !open.is_stuck && effort_after(effort, question) == 0;
  return was_last_try ? best_answer(batch, open, path, Status::too_hard) : answer;
}

void ShortStrategy::run_round(Batch& batch, const ExactTools& tools, double effort,
                              std::span<std::optional<Path>> paths) const {
  const std::span<OpenCase> cases = batch.open();
  std::mutex mutex;  // guards the cases' answers
  Stopwatch since_shown;
  std::atomic<std::size_t> waiting =
      std::ranges::count_if(cases, [](const OpenCase& each) { return !each.answer; });
  for_each_in_turn(cases.size(), [&](std::size_t i, std::size_t /*worker*/) {
    if (cases[i].answer) return;
    std::optional<CaseAnswer> answer =
        try_case(batch, tools, effort, cases[i], paths[i], --waiting);
    const std::lock_guard lock(mutex);
    cases[i].decide(std::move(answer));
    if (since_shown.seconds() < policy::kSecondsBetweenShowings) return;
    batch.show_progress();
    since_shown = {};
  });
  // A case that lacked memory beside the others gets all of it.
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (cases[i].answer || !cases[i].is_stuck) continue;
    cases[i].decide(try_case(batch, tools, effort, cases[i], paths[i], 0));
    if (!cases[i].answer && cases[i].is_stuck)
      cases[i].decide(best_answer(batch, cases[i], paths[i], Status::out_of_memory));
  }
}

void ShortStrategy::run_rounds(Batch& batch, std::span<std::optional<Path>> paths) {
  const Question& question = batch.question;
  double effort = effort_after(0, question);
  if (first_tools_.effort == 0)
    first_tools_ = tools_for(batch, effort * (question.within ? policy::kHastyExactShare : 1), {});
  run_round(batch, first_tools_, effort, paths);

  const auto is_open = [](const OpenCase& each) { return !each.answer; };
  for (ExactTools tools; std::ranges::any_of(batch.open(), is_open);) {
    effort = effort_after(effort, question);
    tools = tools_for(batch, question.within ? effort / policy::kEffortGrowth : effort,
                      tools.heuristic ? tools : first_tools_);
    run_round(batch, tools, effort, paths);
  }
}

void ShortStrategy::run(Batch& batch, double /*budget*/) {
  std::vector<std::optional<Path>> paths(batch.open().size());
  try {
    run_rounds(batch, paths);
  } catch (const TimedOut&) {
    for (std::size_t i = 0; OpenCase & open : batch.open()) {
      if (!open.answer)
        open.decide(best_answer(batch, open, std::move(paths[i]), Status::timed_out));
      ++i;
    }
  }
}

}  // namespace strata::detail
