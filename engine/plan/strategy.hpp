// One way to decide open cases. It owns its state, and quotes its cost. `next_action` chooses.
#pragma once

#include "engine/core/stop.hpp"

namespace strata::detail {

class Batch;

/// Nanoseconds on one core.
struct Quote {
  /// What its next step would cost. Endless if it cannot go on, or is not worth a thought yet.
  double step = kEndless;
  /// What it would cost to decide every case in this way, at a guess.
  double finish = kEndless;
  double spent = 0;

  bool can_go_on() const { return step < kEndless; }
};

class Strategy {
 public:
  virtual ~Strategy() = default;
  /// Forgets what held only for the last batch.
  virtual void begin_batch() {}
  /// `rent` is what the hashed searches will have cost after their next step, and is endless if
  /// they cannot go on. Even a quote takes time, which the smallest batches must not pay.
  virtual Quote quote(const Batch& batch, double rent) = 0;
  /// Takes the step that it last quoted. One that can be cut to fit keeps within `budget`.
  virtual void run(Batch& batch, double budget) = 0;
};

}  // namespace strata::detail
