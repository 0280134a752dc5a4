// The strategies that work on each open case by itself, apart from IDA*.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/plan/ball_strategy.hpp"
#include "engine/search/forward.hpp"
#include "engine/search/meeting.hpp"

namespace strata::detail {

/// Memory that one small solver after another can reuse. For one thread at a time.
struct Workspace {
  ForwardSearch forward;
  TiledMeeting tiled_meeting;
  /// Other solvers are keeping the other threads busy.
  bool has_busy_threads = false;
};

/// A serial search from each case, where the goal is only a test. It is the quickest for small
/// ones.
class ForwardStrategy final : public Strategy {
 public:
  /// The workspace may be null.
  ForwardStrategy(const BallStrategy& ball, Workspace* workspace)
      : ball_(ball), workspace_(workspace) {}
  void begin_batch() override { last_states_ = 0; }
  Quote quote(const Batch& batch, double rent) override;
  void run(Batch& batch, double budget) override;

 private:
  const BallStrategy& ball_;
  Workspace* workspace_;
  /// What each case was allowed in the last round, and is in the next.
  std::size_t last_states_ = 0;
  std::size_t next_states_ = 0;
  bool is_last_round_ = false;
  double spent_ = 0;
};

/// A search from each case that meets the ball. Together they may spend what the ball's next layer
/// would cost, so the two sides stay in balance.
class MeetingStrategy final : public Strategy {
 public:
  /// `depth` is how deep the cases are known to be, and is kept as a reference.
  MeetingStrategy(const BallStrategy& ball, const std::uint32_t& depth)
      : ball_(ball), depth_(depth) {}
  void begin_batch() override;
  Quote quote(const Batch& batch, double rent) override;
  void run(Batch& batch, double budget) override;

  /// What the open cases would cost if they were random ones among so many states.
  double cost_if_random(const Batch& batch, double states) const;

 private:
  bool catches_up(const Batch& batch) const;
  double allowance(const Batch& batch) const;
  bool would_get_further(const Batch& batch) const;
  double cost_to_finish(const Batch& batch) const;
  void search(Batch& batch, std::span<OpenCase> cases, const MeetingLimits& limits);

  const BallStrategy& ball_;
  const std::uint32_t& depth_;
  /// The ball's radius in the last round, and the states that each case was then allowed.
  std::optional<std::uint32_t> searched_at_;
  double last_allowance_ = 0;
  double spent_ = 0;
};

/// Tiled searches from both ends, for the few cases of a root that has no other use for a table.
class TiledMeetingStrategy final : public Strategy {
 public:
  /// Without a workspace it is never used.
  explicit TiledMeetingStrategy(Workspace* workspace) : workspace_(workspace) {}
  Quote quote(const Batch& batch, double rent) override;
  void run(Batch& batch, double budget) override;

 private:
  Workspace* workspace_;
  /// What a search of the whole space would cost, once that is known.
  std::optional<double> cost_;
};

/// Decides the cases that the space can rule out without a search.
class ProofStrategy final : public Strategy {
 public:
  void begin_batch() override { is_done_ = false; }
  Quote quote(const Batch& batch, double rent) override;
  void run(Batch& batch, double budget) override;

 private:
  bool is_done_ = false;
};

}  // namespace strata::detail
