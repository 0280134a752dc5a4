// A search from one deep case, to meet the ball that all the cases share.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/solve/answers.hpp"
#include "engine/solve/shortest_path_dag.hpp"
#include "engine/tables/ball_map.hpp"

namespace strata::detail {

/// What all the probes of one round have in common.
struct CaseSearchRound {
  const Space& space;
  const BallMap& shared;
  const Question& question;
  const DagVisitor& visit;
  Context context;
  /// A probe stops before a layer that would take it past this many states.
  double most_states = 0;
  std::uint64_t most_bytes = 0;
  /// The searches are held for the next round.
  bool keeps_probes = false;
};

class CaseSearch {
 public:
  /// The case is number `place` of its batch, and must be outside the shared ball when it runs.
  CaseSearch(const Word* state, std::uint32_t place) : state_(state), place_(place) {}

  /// Goes on until the case is decided or the round's allowance is spent.
  /// Returns the number of states that it expanded.
  std::uint64_t run(const CaseSearchRound& round);
  /// Frees the search. A later run starts it again.
  void forget() { own_.reset(); }
  void decide(Verdict verdict) { verdict_ = verdict; }

  const Word* state() const { return state_; }
  std::uint32_t place() const { return place_; }
  const std::optional<Verdict>& verdict() const { return verdict_; }
  const std::vector<MoveId>& path() const { return path_; }

 private:
  void search(const CaseSearchRound& round, std::uint64_t& expanded);
  void look_for_meeting(const CaseSearchRound& round, std::uint32_t depth);

  const Word* state_;
  std::uint32_t place_;
  /// No path is this short or shorter.
  std::uint32_t ruled_out_ = 0;
  std::optional<Verdict> verdict_;
  std::vector<MoveId> path_;
  std::unique_ptr<BallMap> own_;
};

}  // namespace strata::detail
