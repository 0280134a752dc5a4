// The two reasons for work to end early: the user asks, or its time is up.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <limits>
#include <stdexcept>
#include <stop_token>
#include <utility>

#include "strata/options.hpp"

namespace strata::detail {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();

/// Seconds on a steady clock. A deadline is such a time, or `kEndless`.
inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// A deadline has passed. Whoever set it catches this, so it never reaches a user.
class TimedOut : public std::runtime_error {
 public:
  TimedOut() : std::runtime_error("the time limit has passed") {}
};

class Stop {
 public:
  Stop(std::stop_token token = {}) : token_(std::move(token)) {}

  /// A copy with a deadline of at most so many seconds from now.
  Stop within(double seconds) const {
    Stop sooner = *this;
    if (seconds < kEndless) sooner.deadline_ = std::min(deadline_, seconds_now() + seconds);
    return sooner;
  }
  /// A copy with a deadline that its owner moves, for objects that serve many batches.
  Stop following(const std::atomic<double>& deadline) const {
    Stop follower = *this;
    follower.moving_deadline_ = &deadline;
    return follower;
  }
  Stop without_deadline() const { return token_; }
  /// Keeps only the deadline that its owner moves, for work that one case does for all.
  Stop for_shared_work() const {
    Stop later = *this;
    later.deadline_ = kEndless;
    return later;
  }

  const std::stop_token& token() const { return token_; }
  /// Reads the clock only if there is a deadline.
  double seconds_left() const {
    const double deadline =
        moving_deadline_ == nullptr ? deadline_ : std::min(deadline_, moving_deadline_->load());
    return deadline < kEndless ? deadline - seconds_now() : kEndless;
  }
  /// Throws Cancelled or TimedOut.
  void throw_if_due() const {
    if (token_.stop_requested()) throw Cancelled();
    if (seconds_left() <= 0) throw TimedOut();
  }

 private:
  std::stop_token token_;
  double deadline_ = kEndless;
  const std::atomic<double>* moving_deadline_ = nullptr;
};

}  // namespace strata::detail
