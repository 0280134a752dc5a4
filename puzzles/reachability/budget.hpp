#pragma once

#include <cstdint>

namespace strata::puzzles {

/// Work left for proofs, in steps of about one slot each. Once it runs out every later proof fails
/// too, so a small budget never takes a route that a larger one would not.
class Budget {
 public:
  explicit Budget(std::int64_t steps) : steps_(steps) {}

  void spend(std::uint64_t steps) { steps_ -= static_cast<std::int64_t>(steps); }
  bool is_spent() const { return steps_ < 0; }

 private:
  std::int64_t steps_;
};

}  // namespace strata::puzzles
