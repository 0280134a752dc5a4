// The things that a batch can do next. Each only does its work: `next_action` chooses.
#pragma once

#include <cstddef>
#include <variant>

#include "engine/solve/case_search.hpp"
#include "engine/solve/pending_cases.hpp"
#include "engine/solve/shared_search.hpp"

namespace strata::detail {

/// So few cases keep their searches from round to round. More are cheaper to repeat than to hold.
inline constexpr std::size_t kMostKeptSearches = 16;

/// Nothing is left to do.
struct Finish {
  void run(SharedSearch& /*shared*/, PendingCases& /*pending*/) const {}
};

struct StartBall {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Adds one layer.
struct GrowBall {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Makes the ball the final map.
struct KeepBall {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Sets aside the open cases that are inside the ball.
struct SiftCases {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Decides the open cases that the space can rule out without a search.
struct ProveUnreachable {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Searches from every open case towards the ball, side by side.
struct SearchEachCase {
  double most_states = 0;
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Gives the first open case all the memory that is left.
struct SearchFirstCase {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Drops the ball, and searches the whole space.
struct BuildTable {
  TableChoice choice;
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Replaces IDA*'s heuristic with the next stronger one.
struct BuildHeuristic {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Runs IDA* on the next few cases that the heuristic has not seen, or else on those that wait.
struct DeepenCases {
  /// For each case.
  double most_nanoseconds = 0;
  bool is_last_rung = false;
  void run(SharedSearch& shared, PendingCases& pending) const;
};

/// Answers `out_of_memory` for the cases that are stuck.
struct GiveUp {
  void run(SharedSearch& shared, PendingCases& pending) const;
};

using Action =
    std::variant<Finish, StartBall, GrowBall, KeepBall, SiftCases, ProveUnreachable, SearchEachCase,
                 SearchFirstCase, BuildTable, BuildHeuristic, DeepenCases, GiveUp>;

/// How many of so many searches run at the same time.
std::size_t running_at_once(std::size_t searches);

}  // namespace strata::detail
