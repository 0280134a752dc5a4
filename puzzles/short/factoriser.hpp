// The last resort for moves that are always legal: a path from the structure of their group, with
// no search among states. docs/beams-and-phases.md teaches the method.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/search/path_finder.hpp"
#include "puzzles/bounds/stickers.hpp"
#include "puzzles/group/assignment.hpp"
#include "puzzles/group/quotient.hpp"
#include "puzzles/group/set_ups.hpp"
#include "puzzles/group/word_chain.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/short/move_alphabet.hpp"

namespace strata::puzzles {

/// Keeps a reference to the model. Threads may share one.
class Factoriser {
 public:
  static bool fits(const Model& model);

  Factoriser(const Model& model, const detail::Context& context);
  Factoriser(const Factoriser&) = delete;
  Factoriser& operator=(const Factoriser&) = delete;

  /// A path to a goal. More work makes it a little shorter. It is made by changing `draft`, which
  /// is any path from the state, and is best one that leaves few pieces unsolved.
  std::optional<detail::Path> solve(const State& state, double nanoseconds,
                                    const detail::Context& context,
                                    const detail::Path& draft = {}) const;

 private:
  /// The orbits that 3-cycles solve while moving nothing else of one action. The next action keeps
  /// only their signatures, so it is solved before them.
  struct Stage {
    Quotient folding;
    Quotient pruning;
    /// For each of the folded orbits.
    std::vector<SetUps> set_ups;
    /// For each point, which it is in the first action, or `kNoPoint` if it is a signature.
    std::vector<Point> origins;
  };

  bool add_stage(std::vector<Point>& origins, std::vector<Cells>& free_orbits,
                 const detail::Context& context);
  MayGo rule_for(const State& state, const State& goal) const;
  std::optional<Letters> reach(const MayGo& may_go, Letters word, double nanoseconds,
                               const detail::Context& context) const;
  bool solve_stage(std::size_t number, const Permutation& target, const MayGo& may_go,
                   double lookups_per_point, Letters& word, const detail::Context& context) const;

  const Model& model_;
  Stickers stickers_;
  MoveAlphabet alphabet_;
  /// From the stickers to the first action.
  Quotient pruning_;
  /// One for each stage, and then the chain's.
  std::deque<Action> actions_;
  std::deque<Stage> stages_;
  std::optional<WordChain> chain_;
  std::optional<Assigner> assigner_;
  detail::Lease lease_;
};

}  // namespace strata::puzzles
