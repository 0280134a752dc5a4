// A case that needs a search of its own, and what the searches have learned about it.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"
#include "engine/tables/ball_map.hpp"

namespace strata::detail {

/// A depth limit that no search reaches, and that a limit of IDA* can pass without overflow.
inline constexpr std::uint32_t kNoLimit = kOutside - 2;

/// How far IDA* has got with a case.
struct Deepening {
  /// Which heuristic all the rest is about, counted from 1.
  std::uint32_t rung = 0;
  /// The next limit to search to.
  std::uint32_t limit = 0;
  double spent_nodes = 0;
  /// The nodes of the last limit, and those predicted for the next.
  double last_nodes = 0;
  double next_nodes = 0;
  /// By how much each limit's nodes outnumber the last's.
  double growth = 1;
  /// The mean of the last two growths. Where paths have a parity, every other limit adds nothing.
  double trend = 1;
};

struct OpenCase {
  CaseAnswer undecided(Status status) const { return {Verdict::undecided(status, ruled_out + 1)}; }
  /// No longer path is looked for.
  std::uint32_t limit(const Question& question) const {
    return std::min(cut_off, question.max_depth.value_or(kNoLimit));
  }
  /// Does nothing if there is no answer.
  void decide(std::optional<CaseAnswer> found) {
    if (!found) return;
    answer = std::make_unique<CaseAnswer>(std::move(*found));
    own_ball.reset();
  }

  const Word* state = nullptr;
  /// Its number in the batch.
  std::uint32_t place = 0;
  /// Its batch's own depth limit.
  std::uint32_t cut_off = kNoLimit;
  /// No path is this short or shorter.
  std::uint32_t ruled_out = 0;
  /// The ball round the case, while it is kept for the next round.
  std::unique_ptr<BallMap> own_ball;
  /// Its last search has run out of memory.
  bool is_stuck = false;
  /// It has been asked whether it is hopeless.
  bool is_scouted = false;
  Deepening deepening;
  /// Its seconds are always counted, and its nodes only if the question asks.
  Measures measures;
  std::unique_ptr<CaseAnswer> answer;
};

/// Calls `search(context)` with the case's own deadline, and counts the work against the case.
/// The answer is empty if the search gives none, or runs out of memory.
template <class Search>
std::optional<CaseAnswer> search_on_the_clock(OpenCase& open, const Question& question,
                                              const Context& context, Search search) {
  const Stopwatch watch;
  std::atomic<std::uint64_t> nodes = 0;
  Context own = context.within(question.seconds_each() - open.measures.seconds);
  if (question.measure) own.nodes = &nodes;
  std::optional<CaseAnswer> answer;
  try {
    answer = search(own);
  } catch (const TimedOut&) {
    answer = open.undecided(Status::timed_out);
  } catch (const OutOfMemory&) {
    open.own_ball.reset();  // a layer that was cut short proves nothing
  }
  open.measures.nodes += nodes;
  open.measures.seconds += watch.seconds();
  return answer;
}

}  // namespace strata::detail
