#include "engine/solve/forward/forward_solver.hpp"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <tbb/enumerable_thread_specific.h>

#include "engine/solve/actions.hpp"
#include "engine/solve/batch_solver.hpp"
#include "engine/solve/forward/parallel_search.hpp"
#include "engine/solve/forward/problem_space.hpp"
#include "engine/solve/forward/serial_search.hpp"
#include "engine/solve/ida/deepening.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::detail {
namespace {

/// IDA* looks at a problem from its goals, though it never lists them.
class GoalTestSpace final : public ProblemSpace {
 public:
  GoalTestSpace(const Problem& problem, const LowerBound& bound)
      : ProblemSpace(problem), bound_(bound) {}

  std::span<const Word> seeds() const override { return {}; }
  bool is_seed(const Word* state) const override { return graph().is_goal(state); }
  Direction outward() const override { return Direction::backward; }
  LowerBound lower_bound() const override { return bound_; }

 private:
  const LowerBound& bound_;
};

}  // namespace

ForwardSolver::ForwardSolver(Question question, Context context, LowerBound bound)
    : question_(std::move(question)), context_(std::move(context)), bound_(std::move(bound)) {
  const Method method = question_.method;
  if (method == Method::hashed) bound_ = nullptr;
  if (method == Method::ranked || method == Method::tiled || (method == Method::ida && !bound_)) {
    throw std::invalid_argument(
        "the " + std::string(name_of(method)) + " method does not fit this puzzle: " +
        (method == Method::ida ? "it has no lower_bound" : ProblemSpace::kRefusal));
  }
}

void ForwardSolver::solve(std::size_t count, const ProblemMaker& make, const DagVisitor& visit,
                          Answers& answers, const EarlyAnswers& early) const {
  std::vector<OpenCase> cases(count);
  for (std::uint32_t place = 0; place < count; ++place) cases[place].place = place;
  solve_side_by_side(cases, make, visit);

  answers = {};
  for (OpenCase& open : cases) {
    if (!open.verdict && early && open.place > 0) early(answers);
    answers.verdicts.push_back(open.verdict ? *open.verdict
                                            : solve_alone(*make(open.place), open, visit));
    answers.moves.insert(answers.moves.end(), open.path.begin(), open.path.end());
  }
}

/// Leaves the large ones open.
void ForwardSolver::solve_side_by_side(std::span<OpenCase> cases, const ProblemMaker& make,
                                       const DagVisitor& visit) const {
  // Giving up wastes the work so far, so it comes early only if other threads would be idle.
  const bool fills_threads = running_at_once(cases.size() + 1) <= cases.size();
  const std::size_t most_states = std::size_t{1} << (fills_threads ? 20 : 16);
  const std::size_t first_states = bound_ ? most_states >> 8 : most_states;
  const Context quiet = context_.unobserved();
  tbb::enumerable_thread_specific<SerialSearch> searches(
      [&] { return SerialSearch(question_, quiet); });

  const auto search = [&](const Problem& problem, OpenCase& open) -> std::optional<Verdict> {
    // Every shortest path is wanted, and only a ball can show them all.
    if (visit)
      return search_in_parallel(problem, open, question_, visit,
                                CaseClock(open, question_, quiet).context());
    for (std::size_t states = first_states; states <= most_states; states *= 4) {
      if (const auto verdict = searches.local().run(problem, open, states)) return verdict;
      if (const auto verdict = try_ida(problem, open, visit, static_cast<double>(states)))
        return verdict;
    }
    return std::nullopt;
  };
  for_each_chunk(context_, {"search", cases.size()}, [&](std::size_t begin, std::size_t end) {
    for (OpenCase& open : cases.subspan(begin, end - begin)) {
      try {
        open.verdict = search(*make(open.place), open);
      } catch (const TimedOut&) {
        open.verdict = open.undecided(Status::timed_out);
      } catch (const OutOfMemory&) {  // NOLINT(bugprone-empty-catch): it may fit on its own
      }
    }
  });
}

Verdict ForwardSolver::solve_alone(const Problem& problem, OpenCase& open,
                                   const DagVisitor& visit) const {
  const auto ida = [&](double states) { return try_ida(problem, open, visit, states); };
  try {
    if (question_.method != Method::ida) {
      return search_in_parallel(problem, open, question_, visit,
                                context_.within(question_.seconds_each() - open.seconds), ida);
    }
  } catch (const TimedOut&) {
    return open.undecided(Status::timed_out);
  } catch (const OutOfMemory&) {  // NOLINT(bugprone-empty-catch): IDA* needs no memory
  }
  return ida(kEndless).value_or(open.undecided(Status::out_of_memory));
}

/// Takes a turn, after a breadth-first search of so many states.
std::optional<Verdict> ForwardSolver::try_ida(const Problem& problem, OpenCase& open,
                                              const DagVisitor& visit, double states) const {
  // It gets the larger share, or its rival would fill the memory that it is meant to save.
  constexpr double kNodesForEachState = 16;
  if (!bound_) return std::nullopt;
  const GoalTestSpace space(problem, bound_);
  SharedSearch shared{space, question_, context_};
  shared.ladder.emplace(space, TableCache(), kEndless).climb(context_);
  if (shared.ladder->heuristic() == nullptr) return std::nullopt;
  open.state = problem.start();
  return deepen(open, {shared, visit, kNodesForEachState * states, true, [](std::uint32_t) {}});
}

std::vector<Solution> solve_problems(std::size_t count, const ProblemMaker& make,
                                     const LowerBound& bound, const Options& options) {
  MemoryBudget memory(options.memory_bytes);
  Answers answers;
  with_threads(options.threads, [&] {
    ForwardSolver({options}, {memory, options.observer, options.stop}, bound)
        .solve(count, make, {}, answers);
  });
  return solutions_of(answers);
}

}  // namespace strata::detail
