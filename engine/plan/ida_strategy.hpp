// IDA*, on a ladder of ever stronger heuristics. It tries a few cases on the present rung, predicts
// what all would cost there, and climbs when that is more than the next rung does.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/plan/ball_strategy.hpp"
#include "engine/plan/heuristic_ladder.hpp"
#include "engine/search/ida.hpp"

namespace strata::detail {

/// Takes note of a search to the present limit, and predicts the next one's nodes from their
/// growth.
void predict_next_limit(const Iteration& done, double degree, std::uint32_t limit_step,
                        Deepening& progress);

/// The nodes of the last search that a path of this length would take.
double predicted_nodes(const Deepening& progress, std::uint32_t length, std::uint32_t limit_step);

/// How many nodes of this cost a case may take, if it has no time limit: ten minutes of the threads
/// in use.
double patience_in_nodes(double node_nanoseconds);

class IdaStrategy final : public Strategy {
 public:
  explicit IdaStrategy(BallStrategy& ball) : ball_(ball) {}

  void begin_batch() override { most_open_ = 0; }
  /// Its step is a higher rung if that repays, and otherwise all the cases on the present one.
  Quote quote(const Batch& batch, double rent) override;
  void run(Batch& batch, double budget) override;

  /// The mean of the limits that the latest cases reached. 0 until it has begun.
  const std::uint32_t& depth() const { return depth_; }
  bool has_heuristic() const { return ladder_ && ladder_->heuristic() != nullptr; }
  /// Gives each of these cases so much work on the present rung.
  void probe(Batch& batch, std::span<OpenCase* const> cases, double nanoseconds_each);
  /// What a probed case would take to reach this depth on the top rung, where 1 is all that is
  /// allowed.
  double share_of_patience(const OpenCase& open, std::uint32_t depth) const;
  std::uint32_t limit_step() const { return ladder_->heuristic()->limit_step(); }
  /// Expects no more work of a case that has been given up.
  void forget(const OpenCase& open);
  /// Frees the heuristic, and returns whether there was one.
  bool release();

 private:
  /// What the cases have shown on the present rung.
  struct Sample {
    double cases = 0;
    /// The nodes that they have cost, and that they have cost or are expected to.
    double spent = 0;
    double expected = 0;
  };

  bool is_worth_a_quote(const Batch& batch, double rent) const;
  double remaining_nodes(const Batch& batch);
  std::vector<OpenCase*> next_cases(Batch& batch) const;
  void climb(Batch& batch);
  void deepen(Batch& batch, double budget);

  BallStrategy& ball_;
  std::optional<HeuristicLadder> ladder_;
  Sample sample_;
  double spent_ = 0;
  std::uint32_t depth_ = 0;
  std::uint64_t cases_done_ = 0;
  /// How many of this batch's cases were open when it first took any.
  std::size_t most_open_ = 0;

  // What the last quote found.
  /// The rung to climb to, if that is the next step.
  const HeuristicOffer* next_rung_ = nullptr;
  /// The work that would repay a higher rung.
  double break_even_ = kEndless;
  /// The cases that the heuristic has yet to see: in this batch, and in all.
  std::size_t untried_here_ = 0;
  double untried_ = 0;
};

}  // namespace strata::detail
