// Answers batch after batch of cases from one search round the root.
//
// It describes the situation, runs the action that `next_action` picks, and repeats until every
// case is decided. The answers are the same whichever way they are found.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>

#include "engine/solve/batch_plan.hpp"
#include "engine/solve/table_lookup.hpp"

namespace strata::detail {

/// Keeps a reference to the space. If it looks forward from its root, the cases are targets.
class BatchSolver {
 public:
  /// `saved` is a table of the space to ask first.
  /// Throws std::invalid_argument for a method that does not fit.
  BatchSolver(const Space& space, const Question& question, Context context,
              std::unique_ptr<DepthMap> saved = nullptr);

  /// Replaces `answers`. `to_come` is a guess at how many cases follow these. For one thread at a
  /// time. Throws OutOfMemory only if the question names a method whose table does not fit.
  void solve(std::span<const Word> cases, double to_come, const DagVisitor& visit, Answers& answers,
             const EarlyAnswers& early = {});

  /// The search will never grow again, and any thread may `look_up`.
  bool is_settled() const { return settled_.load(std::memory_order_acquire); }
  void look_up(std::span<const Word> cases, const DagVisitor& visit, Answers& answers) const {
    lookup_->read(cases, visit, answers);
  }

  /// Frees the ball, unless it is settled. Returns whether there was one to free.
  bool release();
  Method method() const { return shared_.method.load(std::memory_order_relaxed); }

 private:
  void search(PendingCases& pending);
  Situation situation_of(const PendingCases& pending);
  Outlook outlook_of(const PendingCases& pending, const Situation& now) const;
  std::optional<TableChoice> table_for(const Outlook& outlook, const Situation& now);
  std::optional<IdaOutlook> ida_outlook(const PendingCases& pending, const Outlook& outlook);
  void answer(const PendingCases& pending, Answers& answers) const;
  double rest_of_ball() const;
  bool ball_is_nearly_final(const Outlook& outlook) const;
  bool is_worth_finishing(double to_come) const;
  void settle();

  SharedSearch shared_;
  double cases_seen_ = 0;
  /// A saved table that decides only the cases inside it.
  std::unique_ptr<DepthMap> partial_;
  /// Of the final map.
  std::optional<TableLookup> lookup_;
  std::atomic<bool> settled_ = false;
};

/// The answers must have their paths.
std::vector<Solution> solutions_of(const Answers& answers);

}  // namespace strata::detail
