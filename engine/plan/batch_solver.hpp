// Answers batch after batch of cases from one search round the root.
//
// It asks each strategy for a quote, runs the one that `next_action` picks, and repeats until every
// case is decided. The answers are the same whichever way they are found.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <span>

#include "engine/plan/case_strategies.hpp"
#include "engine/plan/ida_strategy.hpp"
#include "engine/plan/next_action.hpp"
#include "engine/plan/scout_strategy.hpp"
#include "engine/plan/settled_search.hpp"
#include "engine/plan/short_strategy.hpp"
#include "engine/plan/table_strategy.hpp"

namespace strata::detail {

/// Throws std::invalid_argument if the space does not have the method.
void check_method(const Space& space, Method method);

/// Makes `within` the depth limit. Throws std::invalid_argument for options that rule each other
/// out.
Question checked(Question question);

/// Keeps a reference to the space. If it looks forward from its root, the cases are targets.
class BatchSolver {
 public:
  /// `saved` is a table of the space to ask first. A solver that is one of many small ones may
  /// borrow a workspace. Throws std::invalid_argument for a method that does not fit.
  BatchSolver(const Space& space, Question question, Context context,
              std::unique_ptr<DepthMap> saved = nullptr, Workspace* workspace = nullptr);
  BatchSolver(const BatchSolver&) = delete;
  BatchSolver& operator=(const BatchSolver&) = delete;

  /// Replaces `answers`. `to_come` is a guess at how many cases follow these. For one thread at a
  /// time. Throws OutOfMemory only if the question names a method whose table does not fit.
  void solve(std::span<const Word> cases, double to_come, Answers& answers,
             const EarlyAnswers& early = {});

  /// The same for states that one case has led to, while so many other cases wait. A state of more
  /// than `moves` may be said to have no path. Once the search is settled, any thread may call it.
  void solve_within(std::span<const Word> states, std::uint32_t moves, double others,
                    double seconds, Answers& answers);

  /// The search will never grow again, and any thread may `look_up`.
  bool is_settled() const { return is_settled_.load(std::memory_order_acquire); }
  void look_up(std::span<const Word> cases, Answers& answers) const {
    settled_->read(cases, answers);
  }

  /// Frees its ball and its tables, unless it is settled. Returns whether there was any to free.
  bool release();
  /// What has answered most of the cases.
  Method method() const { return method_.load(std::memory_order_relaxed); }

 private:
  void read_first(std::span<const Word> cases, Answers& answers) const;
  void decide(Batch& batch, Answers& answers, const EarlyAnswers& early);
  void search(Batch& batch);
  Quotes quotes_for(const Batch& batch);
  void read_known(std::span<const Word> cases, Answers& answers) const;
  void settle(std::unique_ptr<DepthMap> map, double expected_cases);

  const Space& space_;
  Question question_;
  Context context_;

  BallStrategy ball_;
  IdaStrategy ida_{ball_};
  ForwardStrategy forward_;
  MeetingStrategy meeting_{ball_, ida_.depth()};
  TiledMeetingStrategy tiled_meeting_;
  ProofStrategy proof_;
  TableStrategy table_{ball_};
  ScoutStrategy scout_{ball_, ida_};
  ShortStrategy short_paths_;
  /// By `Step`.
  std::array<Strategy*, kStrategies> strategies_{&ball_,          &forward_, &meeting_,
                                                 &tiled_meeting_, &proof_,   &table_,
                                                 &ida_,           &scout_,   &short_paths_};

  double cases_seen_ = 0;
  /// A saved table that decides only the cases inside it.
  std::unique_ptr<DepthMap> partial_;
  std::optional<SettledSearch> settled_;
  std::atomic<bool> is_settled_ = false;
  std::atomic<Method> method_ = Method::hashed;
};

}  // namespace strata::detail
