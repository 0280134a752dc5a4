#pragma once

#include "strata/detail/problem.hpp"

namespace strata::detail {

/// The states round a problem's start. Keeps a reference to the problem.
class ProblemSpace : public Space {
 public:
  static constexpr const char* kRefusal = "each case has a space of its own, which is hashed";

  explicit ProblemSpace(const Problem& problem) : problem_(problem) {}

  const Problem& graph() const override { return problem_; }
  const Word* root() const override { return problem_.start(); }
  Direction outward() const override { return Direction::forward; }
  Offer<Ranking> ranking() const override { return {.refusal = kRefusal}; }
  Offer<Tiling> tiling() const override { return {.refusal = kRefusal}; }

 private:
  const Problem& problem_;
};

}  // namespace strata::detail
