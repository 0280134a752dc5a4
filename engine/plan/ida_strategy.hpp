// IDA*, on a ladder of ever stronger heuristics. It tries a few cases on the present rung, predicts
// what all would cost there, and climbs when that is more than the next rung does.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include "engine/plan/ball_strategy.hpp"
#include "engine/plan/heuristic_ladder.hpp"

namespace strata::detail {

class IdaStrategy final : public Strategy {
 public:
  explicit IdaStrategy(BallStrategy& ball) : ball_(ball) {}

  void begin_batch() override { most_open_ = 0; }
  /// Its step is the next rung if that repays, and otherwise all the cases on the present one.
  Quote quote(const Batch& batch, double rent) override;
  void run(Batch& batch, double budget) override;

  /// The mean of the limits that the latest cases reached. 0 until it has begun.
  const std::uint32_t& depth() const { return depth_; }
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
  void report(const Batch& batch, DeepReport news) const;

  BallStrategy& ball_;
  std::optional<HeuristicLadder> ladder_;
  Sample sample_;
  double spent_ = 0;
  std::uint32_t depth_ = 0;
  std::uint64_t cases_done_ = 0;
  /// How many of this batch's cases were open when it first took any.
  std::size_t most_open_ = 0;

  // What the last quote found.
  bool climbs_next_ = false;
  double next_rung_cost_ = kEndless;
  /// The cases that the heuristic has yet to see: in this batch, and in all.
  std::size_t untried_here_ = 0;
  double untried_ = 0;
};

}  // namespace strata::detail
