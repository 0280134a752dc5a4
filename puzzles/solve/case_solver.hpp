// Answers a puzzle's cases, batch after batch. Its router sorts them by target, and its pool runs
// the search of each.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

using detail::Answers;
using detail::EarlyAnswers;
using detail::Path;
using detail::Verdict;

class SearchPool;

class CaseSolver {
 public:
  /// Keeps references to the model and the rules. Throws std::invalid_argument for a method that
  /// does not fit.
  CaseSolver(const Model& model, const Rules& rules, const SolveSettings& settings,
             const detail::Context& context);
  CaseSolver(const Puzzle& puzzle, const SolveSettings& settings, const detail::Context& context)
      : CaseSolver(puzzle.model, *puzzle.rules, settings, context) {}
  ~CaseSolver();

  /// Replaces `answers`, growing the shared searches on every thread as far as that repays.
  /// `to_come` is a guess at how many cases follow these. One thread at a time may call it.
  void solve(const Cases& cases, double to_come, Answers& answers, const EarlyAnswers& early = {});

  /// Replaces the answers as `solve` would. Any thread may call it, even during `solve`.
  using LookUp = std::function<void(Answers& answers)>;
  /// Empty unless the searches that these cases need will never grow again. It refers to the cases.
  LookUp look_up_for(const Cases& cases) const;

  const Router& router() const { return *router_; }
  /// What has answered most of the cases so far.
  Method method() const;

 private:
  detail::Question question_;
  std::size_t width_;
  /// Of the batch that is being solved.
  std::atomic<double> deadline_ = detail::kEndless;
  std::uint32_t shortest_scramble_ = UINT32_MAX;
  bool has_begun_ = false;
  std::unique_ptr<Router> router_;
  std::unique_ptr<SearchPool> pool_;
};

}  // namespace strata::puzzles
