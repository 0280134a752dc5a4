// All that differs between kinds of puzzle. Each kind is a folder beside this file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/notation/notation.hpp"
#include "puzzles/rules/census_space.hpp"
#include "puzzles/rules/router.hpp"
#include "puzzles/rules/solve_settings.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "strata/load_options.hpp"

namespace strata::puzzles {

using detail::MoveId;

/// A piece that is all the squares with its label.
struct Figure {
  LabelId label = 0;
  /// The same for figures that look alike, counting from 0.
  std::size_t shape = 0;
  /// The goal asks for it.
  bool is_wanted = false;
};

/// One picture of a solution.
struct Step {
  /// The move that led to this state. Empty in the first step.
  std::string move;
  State state;
  /// If the board is drawn as figures, in place of a tile for each slot: the label of its walls,
  /// the figures, and the one that moved.
  std::optional<LabelId> wall;
  std::vector<Figure> figures;
  std::optional<LabelId> moved;
};

/// Replays answers. Threads may share one.
class Referee {
 public:
  struct Outcome {
    /// How many moves were made before the first illegal one.
    std::size_t legal = 0;
    /// Where they lead, if all are legal and that is not where the case ends.
    std::optional<State> wrong_end;
  };

  virtual ~Referee() = default;
  /// Of several moves that share a name, the first stands for them all.
  virtual Outcome play(CaseEnds ends, std::span<const MoveId> moves) const = 0;
};

/// Each function takes the puzzle's model, to which what it makes may refer, as it may to the
/// rules. A kind throws InputError for what it cannot do. Threads may share the rules.
class Rules {
 public:
  virtual ~Rules() = default;

  /// What is wrong with a case that was read from `texts`. `end` is null unless it is a pair.
  virtual std::optional<std::string> check_case(const Model& model, const State& start,
                                                const State* end,
                                                std::span<const std::string_view> texts) const = 0;
  /// Throws std::invalid_argument for a method that does not fit.
  virtual std::unique_ptr<Router> router(const Model& model, const SolveSettings& settings,
                                         const detail::Context& context) const = 0;
  virtual std::unique_ptr<Referee> referee(const Model& model) const = 0;
  /// The model's goal is `settings.from` already, if that is given.
  virtual std::unique_ptr<CensusSpace> census_space(const Model& model, Method method,
                                                    const ExploreSettings& settings,
                                                    const detail::Context& context) const = 0;
  virtual void draw_cases(const Model& model, const DrawRequest& request, Method method,
                          const detail::Context& context, const CaseTaker& take) const = 0;
  /// The start, and the state after each move of a legal path.
  virtual std::vector<Step> steps(const Model& model, const State& start,
                                  std::span<const MoveId> path) const = 0;
  /// Differs between puzzles whose answers may differ.
  virtual std::uint64_t fingerprint(const Model& model) const = 0;
  virtual bool has_metric(Metric metric) const = 0;

  /// The rules with the user's goals, for a kind that reads goals in its own way. Null if they are
  /// the patterns of model/goals.hpp.
  virtual std::shared_ptr<const Rules> with_goals(Model& /*model*/, const Notation& /*notation*/,
                                                  std::span<const std::string> /*goals*/) const {
    return nullptr;
  }
  /// Refuses `what` if the cases do not all have the goal's pieces.
  virtual void require_shared_pieces(std::string_view /*what*/) const {}
};

}  // namespace strata::puzzles
