#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/solve/answers.hpp"
#include "engine/tables/ball_map.hpp"

namespace strata::detail {

/// How far IDA* has got with a case.
struct Deepening {
  /// Of the heuristic that all the rest is about. 0 before the first.
  std::uint32_t rung = 0;
  /// The next limit to search to.
  std::uint32_t limit = 0;
  double spent_nodes = 0;
  /// Of the last limit, and predicted for the next.
  double last_nodes = 0;
  double next_nodes = 0;
};

/// A case that needs a search of its own, and what has been learned about it.
struct OpenCase {
  Verdict undecided(Status status) const { return Verdict::undecided(status, ruled_out + 1); }

  const Word* state = nullptr;
  /// Its number in the batch.
  std::uint32_t place = 0;
  /// No path is this short or shorter.
  std::uint32_t ruled_out = 0;
  /// The ball round the case, while it is kept for the next round.
  std::unique_ptr<BallMap> own_ball;
  /// No two balls that fit in memory can decide it.
  bool is_stuck = false;
  Deepening deepening;
  /// How long its own searches have taken, if there is a time limit.
  double seconds = 0;

  std::optional<Verdict> verdict;
  std::vector<MoveId> path;
};

/// Counts the enclosing scope against a case's time limit.
class CaseClock {
 public:
  CaseClock(OpenCase& open, const Question& question, const Context& context)
      : case_(open), context_(context.within(question.seconds_each() - open.seconds)) {
    if (question.seconds_each() < kEndless) watch_.emplace();
  }
  CaseClock(const CaseClock&) = delete;
  CaseClock& operator=(const CaseClock&) = delete;
  ~CaseClock() { case_.seconds += watch_ ? watch_->seconds() : 0; }

  /// Has the case's own deadline.
  const Context& context() const { return context_; }

 private:
  OpenCase& case_;
  Context context_;
  std::optional<Stopwatch> watch_;
};

}  // namespace strata::detail
