#include "puzzles/solve/slack_solver.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include "engine/plan/policy.hpp"
#include "engine/search/corridor.hpp"
#include "engine/search/slack_paths.hpp"

namespace strata::puzzles {
namespace {

using detail::CaseAnswer;
using detail::Verdict;

/// The search has given up on a state of the corridor.
struct UndecidedState : std::exception {
  explicit UndecidedState(Status its_status) : status(its_status) {}
  Status status;
};

/// One case whose distance is known.
struct SlackCase {
  CaseAnswer answer() && {
    const detail::Stopwatch watch;
    CaseAnswer found = find_paths();
    measures.seconds += watch.seconds();
    found.details.measures = solver.question.measure ? measures : Measures();
    return found;
  }

  CaseAnswer find_paths() try {
    const detail::Question& question = solver.question;
    const std::uint32_t longest =
        std::min(distance + question.slack, question.max_depth.value_or(detail::kOutside));
    const std::size_t most = std::max<std::size_t>(question.all, question.moves ? 1 : 0);
    detail::Details details;
    // A list alone may be full long before the longest paths, which cost the most by far.
    std::uint32_t reach = question.count != nullptr ? longest : distance;
    for (std::uint32_t length = distance; reach <= longest; ++reach) {
      const detail::DepthList corridor =
          detail::corridor_of(solver.space, own_key, reach, depth_test(), context);
      detail::SlackPaths paths = paths_through(corridor);
      for (; length <= reach; ++length) paths.list(length, most, details.paths);
      if (question.count != nullptr) {
        const auto tally = question.count();
        paths.count(reach, *tally);
        details.count = tally->total();
      }
      if (details.paths.size() == most || distance == 0) break;
    }
    detail::Path moves = question.moves ? details.paths.front() : detail::Path();
    if (question.all == 0) details.paths.clear();
    return {{Status::solved, distance}, std::move(moves), std::move(details)};
  } catch (const UndecidedState& undecided) {
    return {Verdict::undecided(undecided.status, distance)};
  } catch (const detail::TimedOut&) {
    return {Verdict::undecided(Status::timed_out, distance)};
  } catch (const OutOfMemory&) {
    return {Verdict::undecided(Status::out_of_memory, distance)};
  }

  /// Empty if the search could only go forward from each state, as the corridor's own does.
  detail::DepthTest depth_test() {
    if (solver.space.seeds().empty() && !solver.space.has_heuristics()) return {};
    return [this](std::span<const Word> states, std::uint32_t moves) {
      detail::Answers found;
      solver.search.solve_within(states, moves, others, context.stop.seconds_left(), found);
      for (const detail::Details& each : found.details) measures.nodes += each.measures.nodes;
      std::vector<bool> is_near;
      is_near.reserve(found.verdicts.size());
      for (const Verdict verdict : found.verdicts) {
        if (verdict.is_undecided() && verdict.at_least <= moves)
          throw UndecidedState(verdict.status);
        is_near.push_back(verdict.has_path() && verdict.distance <= moves);
      }
      return is_near;
    };
  }

  /// Whether moves could be fewer is asked of the whole puzzle, so that it does not depend on which
  /// quotient is searched.
  detail::SlackPaths paths_through(const detail::DepthList& corridor) const {
    const TargetSpace& space = solver.space;
    const detail::Graph* whole = space.whole_graph();
    auto distances = [&, whole, scratch = std::vector<Word>()](auto states, auto out) mutable {
      corridor.depths_of(whole != nullptr ? space.own_keys(states, scratch) : states, out);
    };
    if (whole != nullptr) return {*whole, whole_key, distances, context};
    const Word* start = space.outward() == detail::Direction::forward ? space.root() : own_key;
    return {space.graph(), start, distances, context};
  }

  const SlackSolver& solver;
  const Word* own_key;
  /// Null unless the space is a quotient.
  const Word* whole_key;
  std::uint32_t distance;
  /// How many cases are likely to follow.
  double others;
  /// So far.
  Measures measures;
  detail::Context context = solver.context.within(solver.question.seconds_each());
};

}  // namespace

detail::Question question_for_search(const detail::Question& question) {
  return question.slack == 0 ? question : detail::Question{question, /*moves=*/false};
}

void SlackSolver::solve(std::span<const Word> keys, double to_come, detail::Answers& answers,
                        const detail::EarlyAnswers& early) const {
  std::vector<Word> scratch;
  const std::span<const Word> own_keys = space.own_keys(keys, scratch);
  detail::Answers shortest;
  // The corridors are still to come, so a table must be kept.
  search.solve(own_keys, to_come + 1, shortest);
  const std::size_t cases = shortest.verdicts.size();
  const detail::Graph* whole = space.whole_graph();
  const auto answer_to = [&](std::size_t i) {
    const Verdict verdict = shortest.verdicts[i];
    const Measures measures = question.measure ? shortest.details[i].measures : Measures();
    if (!verdict.has_path()) return CaseAnswer{verdict, {}, {.measures = measures}};
    return SlackCase{*this,
                     &own_keys[i * space.graph().width()],
                     whole != nullptr ? &keys[i * whole->width()] : nullptr,
                     verdict.distance,
                     static_cast<double>(cases - i - 1) + to_come,
                     measures}
        .answer();
  };

  constexpr std::size_t kCasesAtOnce = 1024;
  answers.reset(0, question);
  detail::Stopwatch since_shown;
  while (answers.verdicts.size() < cases) {
    const std::size_t first = answers.verdicts.size();
    // A search that may still grow serves one case at a time, on every thread.
    std::vector<CaseAnswer> some(search.is_settled() ? std::min(kCasesAtOnce, cases - first) : 1);
    detail::for_each_index(context.without_deadline(), {"walk", some.size()},
                           [&](std::size_t i) { some[i] = answer_to(first + i); });
    for (std::size_t i = 0; i < some.size(); ++i) {
      const bool was_crowded = some.size() > 1 && some[i].verdict.status == Status::out_of_memory;
      answers.append(was_crowded ? answer_to(first + i) : std::move(some[i]), question);
    }
    if (early && since_shown.seconds() >= detail::policy::kSecondsBetweenShowings) {
      early(answers);
      since_shown = {};
    }
  }
}

}  // namespace strata::puzzles
