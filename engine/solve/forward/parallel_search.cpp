#include "engine/solve/forward/parallel_search.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "engine/solve/depth_list.hpp"
#include "engine/solve/table_lookup.hpp"
#include "engine/tables/ball_map.hpp"

namespace strata::detail {
namespace {

/// The states of a layer that pass a test, which may use the scratch space that it is given.
template <class Test>
std::vector<Word> states_that_pass(std::span<const Word> layer, std::size_t width,
                                   const Context& context, Test test) {
  constexpr std::size_t kStatesPerTask = 2048;
  std::vector<Word> passed;
  std::mutex mutex;
  const auto sift = [&](std::size_t begin, std::size_t end) {
    Neighbours scratch(width);
    for (const Word* state = &layer[begin * width]; begin < end; ++begin, state += width) {
      if (!test(state, scratch)) continue;
      const std::lock_guard lock(mutex);
      passed.insert(passed.end(), state, state + width);
    }
  };
  for_each_chunk(context, {"sift", layer.size() / width, kStatesPerTask}, sift);
  return passed;
}

/// Without predecessors, each layer in turn is searched for the states that lead on to a goal.
void add_states_on_paths(DepthList& on_paths, const Problem& problem, const Ball& ball,
                         std::span<const Word> goals, const Context& context) {
  const std::size_t width = problem.width();
  const auto leads_on = [&](const Word* state, Neighbours& next) {
    next.clear();
    problem.neighbours(state, Direction::forward, next);
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (on_paths.contains(next.state(i))) return true;
    }
    return false;
  };
  const auto add_all = [&](std::span<const Word> states, std::uint32_t depth) {
    for (std::size_t at = 0; at < states.size(); at += width) on_paths.add(&states[at], depth);
  };
  add_all(goals, 0);
  for (std::uint32_t left = 1; left <= ball.radius(); ++left) {
    add_all(states_that_pass(ball.layer(ball.radius() - left), width, context, leads_on), left);
  }
}

}  // namespace

Verdict search_in_parallel(const Problem& problem, OpenCase& open, const Question& question,
                           const DagVisitor& visit, const Context& context,
                           const RivalSearch& rival) {
  const std::size_t width = problem.width();
  BallMap map(problem, problem.start(), Direction::forward, context);
  Ball& ball = map.ball();
  const auto is_goal = [&](const Word* state, Neighbours&) { return problem.is_goal(state); };
  std::vector<Word> goals;
  while ((goals = states_that_pass(ball.layer(ball.radius()), width, context, is_goal)).empty()) {
    open.ruled_out = std::max(open.ruled_out, ball.radius());
    if (ball.radius() == question.max_depth) return question.no_path();
    if (const auto verdict = rival ? rival(static_cast<double>(ball.size())) : std::nullopt) {
      return *verdict;
    }
    if (run_level(ball, ball.radius() + 1, context) == 0) return question.no_path();
  }

  Meeting meeting{.start = {&map, ball.radius()}, .middle = goals};
  std::optional<DepthList> on_paths;
  if ((question.paths || visit) && problem.longest_undo() != 1) {
    add_states_on_paths(on_paths.emplace(width, context.memory), problem, ball, goals, context);
    meeting = {.end = {&*on_paths, ball.radius()}, .middle = {problem.start(), width}};
  }
  trace(problem, meeting, question.paths ? &open.path : nullptr, visit, open.place, context);
  return {Status::solved, ball.radius()};
}

}  // namespace strata::detail
