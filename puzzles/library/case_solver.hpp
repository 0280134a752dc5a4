// Answers a model's cases, batch after batch, from searches that they all share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/solve/answers.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/packed_cases.hpp"

namespace strata::puzzles {

using Path = std::vector<MoveId>;

struct CaseAnswers : detail::Answers {
  /// For each case, if they were wanted: how many shortest paths it has, and the first few.
  std::vector<std::string> counts;
  std::vector<std::vector<Path>> paths;
};

struct SolveSettings {
  Options options;
  bool moves = true;
  bool count = false;
  std::size_t all = 0;
  /// A saved distance table to answer from.
  std::optional<std::filesystem::path> table;
  /// The model is searched as it is, and every case is one state with the goal's pieces.
  bool is_quotient = false;
};

class BlockSolver;
class GoalSetSolver;

class CaseSolver {
 public:
  /// Keeps a reference to the model. Throws std::invalid_argument for a method that does not fit.
  CaseSolver(const Model& model, const SolveSettings& settings, const detail::Context& context);
  ~CaseSolver();

  /// Replaces `answers`, growing the shared searches on every thread as far as that repays.
  /// `to_come` is a guess at how many cases follow these. One thread at a time may call it.
  /// The counts and lists of paths that go with `early` answers are already in `answers`.
  void solve(const Cases& cases, double to_come, CaseAnswers& answers,
             const detail::EarlyAnswers& early = {});

  /// Replaces the answers as `solve` would. Any thread may call it, even during `solve`.
  using LookUp = std::function<void(CaseAnswers& answers)>;
  /// Empty unless the searches that these cases need will never grow again. It refers to the cases.
  LookUp look_up_for(const Cases& cases) const;

  /// How many states are connected to the goal, if that is known without a search.
  std::optional<double> reachable() const;

  /// What has answered most of the cases so far.
  Method method() const;

 private:
  class Implementation;
  /// For the cases that end at one state. Null if the model has goal sets.
  std::unique_ptr<Implementation> implementation_;
  /// For the others. Null in a quotient.
  std::unique_ptr<GoalSetSolver> goal_sets_;
  /// In place of both, for a block puzzle.
  std::unique_ptr<BlockSolver> blocks_;
};

}  // namespace strata::puzzles
