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

#include <gmpxx.h>

#include "engine/methods/tiled/cluster/cluster.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/notation/notation.hpp"
#include "puzzles/rules/router.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "strata/detail/space.hpp"
#include "strata/load_options.hpp"

namespace strata::puzzles {

/// A path that is not wanted is empty.
struct ExploreSettings {
  /// A state to use as the goal.
  std::optional<std::string> from;
  std::size_t antipodes = 0;
  /// Where to write a distance table.
  std::string save;
  std::string workdir;
  std::optional<double> checkpoint_seconds;
  /// The processes that share the search, if it is shared. They all make the same calls.
  detail::Cluster* cluster = nullptr;
};

/// The space that a census searches, and the way back from there to the puzzle's states.
class CensusSpace {
 public:
  virtual ~CensusSpace() = default;

  virtual const detail::Space& space() const = 0;
  /// The first `most` of the puzzle's states that this key stands for.
  virtual std::vector<State> states_of(const detail::Word* key, std::size_t most) const = 0;
  /// How many states each key stands for.
  virtual mpz_class multiplicity() const { return 1; }
  /// The number of keys, if it can be proved.
  virtual std::optional<mpz_class> count() const { return std::nullopt; }
  /// For a table or a work folder.
  virtual std::uint64_t fingerprint() const { return 0; }
};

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
