// Each board has its own blocks, and so its own moves and its own search.
#pragma once

#include <memory>
#include <utility>

#include "puzzles/rules/blocks/block_problem.hpp"
#include "puzzles/rules/router.hpp"
#include "puzzles/rules/solve_settings.hpp"

namespace strata::puzzles {

/// Going forward it is round the board, and going backward round the boards that meet its goal.
class BlockSpace final : public TargetSpace {
 public:
  static constexpr const char* kRefusal = "each case has a space of its own, which is hashed";

  BlockSpace(std::unique_ptr<BlockProblem> problem, Direction outward)
      : problem_(std::move(problem)), outward_(outward) {}

  const BlockProblem& graph() const override { return *problem_; }
  const Word* root() const override { return problem_->start(); }
  std::span<const Word> seeds() const override {
    return outward_ == Direction::forward ? Space::seeds() : std::span<const Word>();
  }
  bool is_seed(const Word* state) const override {
    return outward_ == Direction::forward ? Space::is_seed(state) : problem_->is_goal(state);
  }
  Direction outward() const override { return outward_; }
  detail::Offer<detail::Ranking> ranking() const override { return {.refusal = kRefusal}; }
  detail::Offer<detail::Tiling> tiling() const override { return {.refusal = kRefusal}; }
  std::span<const Word> own_keys(std::span<const Word> /*keys*/,
                                 std::vector<Word>& /*scratch*/) const override {
    return {problem_->start(), problem_->width()};
  }

 private:
  std::unique_ptr<BlockProblem> problem_;
  Direction outward_;
};

/// Keeps a reference to the model. Throws std::invalid_argument for settings that do not fit
/// blocks.
std::unique_ptr<Router> block_router(const Model& model, const SolveSettings& settings);

}  // namespace strata::puzzles
