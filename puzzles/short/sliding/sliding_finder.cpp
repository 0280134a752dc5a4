// Short paths on a sliding board. A beam that stalls is finished cell by cell, and what that leaves
// is factored into tours of the holes.
#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/lazy.hpp"
#include "puzzles/group/reachability.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/projection.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/sliding/placing.hpp"
#include "puzzles/short/sliding/slide_beams.hpp"
#include "puzzles/short/sliding/tours.hpp"

namespace strata::puzzles {
namespace {

/// For a model with one goal.
class BoardSolver {
 public:
  BoardSolver(Model model, const detail::Context& context)
      : model_(std::move(model)),
        board_(model_),
        beams_(grid_beams(model_, board_, context)),
        placer_(model_, board_, context) {
    if (!beams_) beams_ = distance_beams(model_, board_, context);
  }

  std::optional<detail::Path> solve(const State& state, detail::PathRequest request,
                                    const detail::Context& context) const {
    // A small board gains nothing from all the work that a large one needs.
    const double size = std::min(1.0, static_cast<double>(board_.cells()) / kCellsForAllWork);
    if (!request.is_in_haste) request.nanoseconds *= size * size;

    const std::unique_ptr<SlideBeams> backward =
        board_.cells() <= kMostCellsBothWays ? beams_->towards(state, context) : nullptr;
    std::optional<detail::Path> stalled;
    const auto attempt = [&](std::size_t width, std::uint32_t to_beat) {
      detail::BeamAttempt result = forward(state, {width, patience_, to_beat}, stalled, context);
      if (result.path) to_beat = std::min(to_beat, static_cast<std::uint32_t>(result.path->size()));
      if (!backward || to_beat <= request.enough) return result;
      const detail::BeamResult done =
          backward->search(model_.goal, {width, patience_, to_beat}, context);
      result.nanoseconds += done.nodes * backward->node_nanoseconds();
      if (!done.goals.empty()) result.path = board_.reversed(done.goals[0].moves);
      return result;
    };
    std::optional<detail::Path> path = detail::search_ever_wider(request, kTrialWidth, attempt);
    if (path || request.to_beat != detail::kOutside) return path;

    // One-way slides may have led the beam where there is no way back.
    if (stalled) path = factor(state, std::move(*stalled), request.nanoseconds, context);
    return path ? path : factor(state, {}, request.nanoseconds, context);
  }

 private:
  static constexpr double kCellsForAllWork = 46;
  static constexpr std::size_t kTrialWidth = 128;
  /// A beam from the goal to the case loses its way in other places, so the better of the two beats
  /// one that is twice as wide. Larger boards need all their width to get through.
  static constexpr std::size_t kMostCellsBothWays = 64;
  static constexpr std::uint32_t kLeastSlidePatience = 48;

  /// Leaves its moves in `stalled` if it cannot finish them.
  detail::BeamAttempt forward(const State& state, const detail::BeamLimits& limits,
                              std::optional<detail::Path>& stalled,
                              const detail::Context& context) const {
    detail::BeamResult done = beams_->search(state, limits, context);
    detail::BeamAttempt result{.nanoseconds = done.nodes * beams_->node_nanoseconds()};
    if (!done.goals.empty()) {
      result.path = std::move(done.goals[0].moves);
    } else if (done.nearest && done.nearest->moves.size() + patience_ < limits.to_beat) {
      detail::Path& path = done.nearest->moves;
      board_.extend(path, placer_.place(board_.after(state, path), context));
      // A wider beam may get through, in about half as many moves, and must be priced for that.
      const auto nodes = static_cast<double>(limits.width * path.size()) / 2;
      result.nanoseconds = std::max(result.nanoseconds, nodes * beams_->node_nanoseconds());
      (board_.after(state, path) == model_.goal ? result.path : stalled) = std::move(path);
    }
    return result;
  }

  std::optional<detail::Path> factor(const State& state, detail::Path path, double nanoseconds,
                                     const detail::Context& context) const {
    const auto& tours =
        tours_.get([&] { return std::make_unique<TourFactoriser>(model_, board_, context); });
    const auto rest = tours->solve(board_.after(state, path), nanoseconds, context);
    if (!rest) return std::nullopt;
    board_.extend(path, *rest);
    return path;
  }

  Model model_;
  SlideBoard board_;
  std::unique_ptr<SlideBeams> beams_;
  CellPlacer placer_;
  Lazy<std::unique_ptr<TourFactoriser>> tours_;
  std::uint32_t patience_ = kLeastSlidePatience + static_cast<std::uint32_t>(board_.cells()) / 2;
};

class SlidingFinder final : public detail::PathFinder {
 public:
  SlidingFinder(const Model& model, const detail::Context& context)
      : codec_(model), solver_(model, context) {}

  std::optional<detail::Path> find(const Word* key, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    return solver_.solve(codec_.unpack(key), request, context);
  }

 private:
  KeyCodec codec_;
  BoardSolver solver_;
};

/// For several goals, or wildcards. It aims at one match of each of the nearest few in turn, with
/// the pieces that this goal does not name made alike.
class SlidingGoalsFinder final : public detail::PathFinder {
 public:
  explicit SlidingGoalsFinder(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

  std::optional<detail::Path> find(const Word* key, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    const State state = codec_.unpack(key);
    std::size_t tries = std::min(kMostGoalsTried, model_->goals.size());
    detail::PathRequest share = request;
    share.nanoseconds /= static_cast<double>(tries);
    std::optional<detail::Path> best;
    for (const State* goal : nearest_goals_first(state)) {
      if ((tries == 0 && share.to_beat != detail::kOutside) || share.to_beat <= share.enough) break;
      Model alone = *model_;
      set_goals(alone, {*goal});
      Projection quotient = project_onto_goals(alone);
      quotient.model.goals.clear();
      const State image = quotient.image(state);
      if (!choose_match(quotient.image(*goal), image, quotient.model, context)) continue;
      tries -= tries > 0 ? 1 : 0;
      auto path = BoardSolver(std::move(quotient.model), context).solve(image, share, context);
      if (!path) continue;
      best = up_to_first_goal(state, std::move(*path));
      share.to_beat = static_cast<std::uint32_t>(best->size());
    }
    return best;
  }

 private:
  static constexpr std::size_t kMostGoalsTried = 4;
  static constexpr std::size_t kMostMatchesTried = 64;

  /// By how many cells differ.
  std::vector<const State*> nearest_goals_first(const State& state) const {
    std::vector<std::pair<std::size_t, const State*>> goals;
    for (const State& goal : model_->goals) {
      std::size_t wrong = 0;
      for (std::size_t cell = 0; cell < goal.size(); ++cell)
        wrong += goal[cell].label != kAnyLabel && goal[cell].label != state[cell].label ? 1 : 0;
      goals.emplace_back(wrong, &goal);
    }
    std::ranges::sort(goals);
    std::vector<const State*> sorted(goals.size());
    std::ranges::transform(goals, sorted.begin(), [](const auto& each) { return each.second; });
    return sorted;
  }

  /// Makes the model's goal a match of the pattern that is not proved to be out of reach.
  static bool choose_match(const State& pattern, const State& state, Model& model,
                           const detail::Context& context) {
    const auto reach = Reachability::of(model, state, Effort::quick, &context.memory, context.stop);
    const auto is_open = [&](const State& match) { return !reach || !reach->excludes(match); };
    std::optional<State> chosen = filled(model, pattern, state);
    if (!is_open(*chosen)) {
      chosen.reset();
      std::size_t tried = 0;
      for_each_match(model, pattern, [&](const State& match) {
        if (is_open(match)) chosen = match;
        return !chosen && ++tried < kMostMatchesTried;
      });
    }
    if (chosen) model.goal = *chosen;
    return chosen.has_value();
  }

  detail::Path up_to_first_goal(State state, detail::Path path) const {
    std::size_t length = 0;
    for (; length < path.size() && !meets_a_goal(*model_, state); ++length)
      state = apply(*model_, model_->moves[path[length]], state);
    path.resize(length);
    return path;
  }

  std::shared_ptr<const Model> model_;
  KeyCodec codec_{*model_};
};

}  // namespace

Finder sliding_finder(const std::shared_ptr<const Model>& model, const detail::Context& context) {
  if (!has_only_slides(*model) || !model->bans.empty() ||
      std::ranges::count(model->goal, model->hole, &Cell::label) == 0) {
    return nullptr;
  }
  if (!model->goals.empty()) return std::make_shared<SlidingGoalsFinder>(model);
  return std::make_shared<SlidingFinder>(*model, context);
}

}  // namespace strata::puzzles
