// What can be proved about a puzzle's reachable states without searching them.
#pragma once

#include <memory>
#include <optional>

#include <gmpxx.h>

#include "engine/core/memory.hpp"
#include "engine/core/stop.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// The number of states that hold the goal's pieces, reachable or not, and banned or not.
mpz_class count_all_arrangements(const Model& model, const State& goal);
/// A uniform arrangement of the pieces of the model's own goal.
State random_arrangement(const Model& model, Random& random);

/// Counted in work, never in time, so that the results are the same on every machine.
enum class Effort {
  quick,    ///< About a millisecond, beyond reading the moves once or twice.
  thorough  ///< A few seconds.
};

/// Every answer is a proof. An object keeps no reference to the model, and threads may share it.
class Reachability {
 public:
  /// Null when nothing can be proved. Less is proved if `memory`, which must outlive it, runs out.
  /// Throws Cancelled.
  static std::unique_ptr<Reachability> of(const Model& model, const State& goal, Effort effort,
                                          detail::MemoryBudget* memory = nullptr,
                                          const detail::Stop& stop = {});

  virtual ~Reachability() = default;

  /// The exact number of states connected to the goal, where that is known.
  virtual std::optional<mpz_class> count() const = 0;

  /// True only if no moves lead from the state to the goal, and none from the goal to the state.
  /// The state must hold the same pieces as the goal.
  virtual bool excludes(const State& state) const = 0;

  /// Whether `excludes` is true of every state that is not connected to the goal.
  virtual bool is_exact() const = 0;

  /// Uniform over the states connected to the goal. Empty, on every call, if that takes a search.
  /// The effort can decide whether there is a sample, but never which state it is. Nor can
  /// memory: it throws OutOfMemory if more might have given a sample.
  virtual std::optional<State> sample(Random& random) const = 0;
};

}  // namespace strata::puzzles
