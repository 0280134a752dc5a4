// Picks a group whose states include the puzzle's, and works out whether they are the same states.
#include "puzzles/group/reachability.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "puzzles/group/budget.hpp"
#include "puzzles/group/goal_orbit.hpp"
#include "puzzles/group/hole_routes.hpp"

namespace strata::puzzles {
namespace {

/// About a millisecond, and a few seconds.
constexpr std::int64_t kQuickProofSteps = 500'000;
constexpr std::int64_t kThoroughProofSteps = 1'500'000'000;

/// The states of a relaxed puzzle, which has every move of the real one and perhaps more.
struct Relaxation {
  GoalOrbit orbit;
  /// If set, the orbit holds only the states that have their holes at home.
  std::optional<HoleRoutes> routes;
  /// The extra moves are proved to reach no extra state.
  bool is_tight = false;

  bool can_sample() const { return is_tight && orbit.can_sample(); }
  mpz_class admitted() const {
    return orbit.admitted() * (routes ? routes->hole_places() : mpz_class(1));
  }
};

class GroupReachability final : public Reachability {
 public:
  GroupReachability(Relaxation puzzle, bool lacked_memory)
      : puzzle_(std::move(puzzle)), lacked_memory_(lacked_memory) {}

  std::optional<mpz_class> count() const override {
    if (!is_exact()) return std::nullopt;
    return puzzle_.admitted();
  }

  bool excludes(const State& state) const override {
    if (!puzzle_.routes) return !puzzle_.orbit.admits(state);
    thread_local State gathered;
    gathered = state;
    return !puzzle_.routes->gather_holes(gathered) || !puzzle_.orbit.admits(gathered);
  }

  bool is_exact() const override { return puzzle_.is_tight && puzzle_.orbit.is_exact(); }

  std::optional<State> sample(Random& random) const override {
    if (!puzzle_.can_sample()) {
      if (!lacked_memory_) return std::nullopt;
      throw OutOfMemory("not enough memory to work out the puzzle's group. Try more memory");
    }
    State state = puzzle_.orbit.sample(random);
    if (puzzle_.routes) puzzle_.routes->scatter_holes(random, state);
    return state;
  }

 private:
  Relaxation puzzle_;
  bool lacked_memory_;
};

std::optional<Relaxation> relax_permutations(const Model& model, const State& goal,
                                             ProofBudget& budget) {
  std::optional<GoalOrbit> orbit = GoalOrbit::of(model, goal, model.moves, budget);
  if (!orbit) return std::nullopt;
  return Relaxation{.orbit = std::move(*orbit), .is_tight = moves_are_always_legal(model)};
}

/// Whether a puzzle with several holes in a region reaches all of its `arrangements`. It does if
/// the tours of one hole, with the others as mere pieces, reach all that have a hole at each home.
bool holes_reach_everything(const Model& model, const State& goal, const HoleRoutes& routes,
                            const mpz_class& arrangements, ProofBudget& budget) {
  const mpz_class wanted = arrangements * routes.hole_choices() / routes.hole_places();
  const std::vector<Move> tours = routes.tours();
  const std::optional<GoalOrbit> first = GoalOrbit::of(model, goal, tours, budget);
  if (!first || !first->is_exact()) return false;
  if (first->admitted() == wanted) return true;

  // Where a parity holds one hole to half of the states, another hole reaches the other half.
  // Changing holes shows this only in some states, as when both are on the same colour of a grid.
  constexpr int kStatesToTry = 32;
  Random random(0, 0);
  for (int tried = 0; tried < kStatesToTry; ++tried) {
    const State start = routes.with_farthest_holes_home(first->sample(random));
    if (first->admits(start)) continue;
    const std::optional<GoalOrbit> second = GoalOrbit::of(model, start, tours, budget);
    return second && second->is_exact() && first->admitted() + second->admitted() == wanted;
  }
  return false;
}

std::optional<Relaxation> relax_slides(const Model& model, const State& goal, ProofBudget& budget) {
  HoleRoutes routes(model, goal);
  const bool is_reversible = routes.is_reversible() && model.bans.empty();
  if (routes.hole_choices() == 1) {
    std::optional<GoalOrbit> toured = GoalOrbit::of(model, goal, routes.tours(), budget);
    if (!toured) return std::nullopt;
    return Relaxation{std::move(*toured), std::move(routes), is_reversible};
  }
  std::optional<GoalOrbit> swapped = GoalOrbit::of(model, goal, routes.swaps(), budget);
  if (!swapped) return std::nullopt;
  const bool is_tight =
      is_reversible && holes_reach_everything(model, goal, routes, swapped->admitted(), budget);
  return Relaxation{.orbit = std::move(*swapped), .is_tight = is_tight};
}

bool shows_in_part(const Label& label, const PieceSet& set) {
  return label.twists != 1 && label.twists != set.twists;
}

State with_twists_reduced(State state, std::span<const Label> labels) {
  for (Cell& cell : state) {
    cell.twist = static_cast<std::uint16_t>(cell.twist % labels[cell.label].twists);
  }
  return state;
}

/// For pieces that look the same after part of a turn. The group theory here knows only twists that
/// show and twists that do not, so this works on one puzzle of each kind. It is never exact.
class PartialTwistProof final : public Reachability {
 public:
  PartialTwistProof(const Model& model, const State& goal, Effort effort,
                    detail::MemoryBudget* memory, const detail::Stop& stop)
      : labels_(model.labels) {
    Model hidden = model;
    Model shown = model;
    for (const PieceSet& set : model.sets) {
      for (std::size_t id = set.first_label; id < set.first_label + set.labels; ++id) {
        if (!shows_in_part(labels_[id], set)) continue;
        hidden.labels[id].twists = 1;
        shown.labels[id].twists = set.twists;
      }
    }
    hidden_labels_ = hidden.labels;
    hidden_ = of(hidden, with_twists_reduced(goal, hidden_labels_), effort, memory, stop);
    shown_ = of(shown, goal, effort, memory, stop);
  }

  std::optional<mpz_class> count() const override { return std::nullopt; }
  bool is_exact() const override { return false; }

  bool excludes(const State& state) const override {
    return hidden_ && hidden_->excludes(with_twists_reduced(state, hidden_labels_));
  }

  /// Equally many states of the finer puzzle look like each state of this one.
  std::optional<State> sample(Random& random) const override {
    std::optional<State> state = shown_ ? shown_->sample(random) : std::nullopt;
    if (!state) return std::nullopt;
    return with_twists_reduced(std::move(*state), labels_);
  }

 private:
  std::vector<Label> labels_;
  std::vector<Label> hidden_labels_;
  std::unique_ptr<Reachability> hidden_;
  std::unique_ptr<Reachability> shown_;
};

bool has_partial_twists(const Model& model) {
  return std::ranges::any_of(model.sets, [&](const PieceSet& set) {
    return std::ranges::any_of(std::span(model.labels).subspan(set.first_label, set.labels),
                               [&](const Label& label) { return shows_in_part(label, set); });
  });
}

}  // namespace

mpz_class count_all_arrangements(const Model& model, const State& goal) {
  mpz_class ways = 1;
  const std::vector<std::size_t> alike = count_labels(model, goal);
  for (const PieceSet& set : model.sets) {
    ways *= count_arrangements(std::span(alike).subspan(set.first_label, set.labels), 1, 0);
  }
  for (std::size_t label = 0; label < alike.size(); ++label) {
    ways *= count_arrangements({}, model.labels[label].twists, alike[label]);
  }
  return ways;
}

State random_arrangement(const Model& model, Random& random) {
  State state = model.goal;
  for (const PieceSet& set : model.sets)
    random.shuffle(std::span(state).subspan(set.first_slot, set.slots));
  for (Cell& cell : state) {
    cell.twist = static_cast<std::uint16_t>(random.below(model.labels[cell.label].twists));
  }
  return state;
}

std::unique_ptr<Reachability> Reachability::of(const Model& model, const State& goal, Effort effort,
                                               detail::MemoryBudget* memory,
                                               const detail::Stop& stop) {
  if (has_partial_twists(model)) {
    return std::make_unique<PartialTwistProof>(model, goal, effort, memory, stop);
  }
  ProofBudget budget(effort == Effort::quick ? kQuickProofSteps : kThoroughProofSteps, memory,
                     stop);
  const bool only_slides = !model.moves.empty() && has_only_slides(model);
  std::optional<Relaxation> puzzle =
      only_slides ? relax_slides(model, goal, budget) : relax_permutations(model, goal, budget);
  if (!puzzle) return nullptr;
  if (!puzzle->can_sample() && !budget.lacked_memory() &&
      puzzle->admitted() == count_all_arrangements(model, goal)) {
    return nullptr;
  }
  return std::make_unique<GroupReachability>(std::move(*puzzle), budget.lacked_memory());
}

}  // namespace strata::puzzles
