// Answers batch after batch of cases from one search round the root.
//
// The cases share one ball, grown only as far as they repay. Deeper cases meet it with probes of
// their own, each allowed its share of what the ball's next layer would cost. Many deep cases get
// a whole distance table instead. The answers are the same whichever way they are found.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "engine/solve/cost_model.hpp"
#include "engine/solve/pending_cases.hpp"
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
  void solve(std::span<const Word> cases, double to_come, const DagVisitor& visit,
             Answers& answers);

  /// The search will never grow again, and any thread may `look_up`.
  bool is_settled() const { return settled_.load(std::memory_order_acquire); }
  void look_up(std::span<const Word> cases, const DagVisitor& visit, Answers& answers) const {
    lookup_->read(cases, visit, answers);
  }

  /// Frees the ball, unless it is settled. Returns whether there was one to free.
  bool release();
  Method method() const { return method_.load(std::memory_order_relaxed); }

 private:
  void search(PendingCases& pending);
  void take_step(PendingCases& pending);
  Outlook outlook_for(const PendingCases& pending) const;
  bool fits_in_share(double states) const;
  bool can_grow() const;
  bool is_worth_finishing(const PendingCases& pending) const;
  bool start_ball();
  void grow_ball();
  CaseSearchRound round_for(const PendingCases& pending, double most_states,
                            std::uint64_t most_bytes) const;
  void probe_all(PendingCases& pending, double most_states);
  void probe_one(PendingCases& pending);
  void use_table(const TableChoice& choice, PendingCases& pending);
  void settle(std::unique_ptr<DepthMap> map);

  const Space& space_;
  Question question_;
  Context context_;
  std::size_t width_;
  CostModel cost_model_;
  double cases_seen_ = 0;

  /// Null before the first search, and after a table has taken its place.
  std::unique_ptr<BallMap> shared_;
  std::uint64_t shared_most_bytes_ = 0;
  bool shared_is_stuck_ = false;

  /// A saved table that decides only the cases inside it.
  std::unique_ptr<DepthMap> partial_;
  /// The map that decides every case, once there is one.
  std::unique_ptr<DepthMap> final_;
  std::optional<TableLookup> lookup_;
  std::atomic<bool> settled_ = false;
  std::atomic<Method> method_ = Method::hashed;
};

}  // namespace strata::detail
