// Kociemba's method, for any puzzle that a subgroup splits into two phases that tables can search.
//
// The first phase's solutions are listed by rising length, and each is finished within the best
// total so far. That is done for each symmetric view of the state and of its inverse. Work is
// counted in those solutions and in the second phase's nodes, so it does not depend on which tables
// prune the first phase.
#include <algorithm>
#include <set>
#include <utility>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/two_phase/first_phase.hpp"
#include "puzzles/short/two_phase/second_phase.hpp"

namespace strata::puzzles {
namespace {

/// A puzzle with more of either is too large for two phases, or too slow to find out about.
constexpr std::size_t kMostTwoPhaseStickers = 160;
constexpr std::size_t kMostTwoPhaseMoves = 64;

constexpr double kNanosecondsPerFirstSolution = 400;
constexpr double kNanosecondsPerSecondNode = 60;
/// While there is no path at all, a search may overrun its request by so much.
constexpr double kMostFirstPathNanoseconds = 1e9;
/// One attempt at the second phase gets no more, since its state may lie outside the subgroup.
constexpr double kMostNodesPerAttempt = 1e6;
/// A path that is short enough may waste a move where the phases meet, as `R R2` does. Then one of
/// the next few solutions of the first phase mends it.
constexpr int kSolutionsAfterEnough = 16;

/// The finder must solve so many seeded states, each within this work and these look-ups.
constexpr std::uint64_t kTrialCases = 3;
constexpr std::size_t kTrialScrambleMoves = 2000;
constexpr double kTrialNanoseconds = 5e7;
constexpr double kTrialLookUps = 5e6;

/// A state that is as far from the goal as the case: its image under a symmetry, or its inverse's.
struct CaseView {
  Places places;
  const Symmetry* symmetry;
  bool of_inverse;
};

/// What all cases share.
struct TwoPhases {
  TwoPhases(Split its_split, const detail::Context& context)
      : split(std::move(its_split)), first(split.first, context), second(split.second, context) {}

  Split split;
  ExactPhase first;
  ExactPhase second;
};

/// The search for one case.
class TwoPhaseSearch {
 public:
  /// A path for a view.
  struct Found {
    const CaseView* view;
    detail::Path moves;
  };

  TwoPhaseSearch(const TwoPhases& phases, std::span<const CaseView> views,
                 const detail::Context& context)
      : second_moves_(phases.split.second_moves),
        views_(views),
        first_(phases.split, phases.first, context),
        second_(phases.second, context) {}

  void limit_look_ups(double most) { first_.limit_look_ups(most); }

  /// Looks for ever shorter paths, from `to_beat` down to `enough`, until its work in all runs
  /// passes the request's.
  std::optional<Found> run(const detail::PathRequest& request) {
    request_ = request;
    solutions_to_go_ = kSolutionsAfterEnough;
    for (std::uint32_t length = 0; length < request_.to_beat; ++length) {
      for (const CaseView& view : views_) {
        const bool goes_on = first_.list(
            view.places, length, [&](const Place* places) { return finish(view, length, places); });
        if (!goes_on || has_enough() || work_left() < 0) return std::exchange(best_, {});
      }
      work_ += kNanosecondsPerFirstSolution;  // even if there are none, the lengths must end
    }
    return std::exchange(best_, {});
  }

 private:
  bool has_enough() const { return best_ && best_->moves.size() <= request_.enough; }

  double work_left() const {
    const bool has_path = request_.to_beat != detail::kOutside;
    return request_.nanoseconds + (has_path ? 0 : kMostFirstPathNanoseconds) - work_ -
           second_.nodes() * kNanosecondsPerSecondNode;
  }

  /// False if the search should end.
  bool finish(const CaseView& view, std::uint32_t length, const Place* places) {
    work_ += kNanosecondsPerFirstSolution;
    const double nodes = std::min(kMostNodesPerAttempt, work_left() / kNanosecondsPerSecondNode);
    if (const auto rest =
            second_.solve(places, request_.to_beat - 1 - length, second_.nodes() + nodes)) {
      best_ = {&view, first_.path()};
      for (const std::uint32_t move : *rest) best_->moves.push_back(second_moves_[move]);
      request_.to_beat = static_cast<std::uint32_t>(best_->moves.size());
    }
    if (has_enough() && solutions_to_go_-- == 0) return false;
    return length < request_.to_beat && work_left() >= 0;
  }

  const MoveList& second_moves_;
  std::span<const CaseView> views_;
  FirstPhaseSearch first_;
  SecondPhaseSearch second_;
  detail::PathRequest request_;
  /// But for the second phase's.
  double work_ = 0;
  int solutions_to_go_ = 0;
  std::optional<Found> best_;
};

class TwoPhaseFinder final : public detail::PathFinder {
 public:
  TwoPhaseFinder(std::shared_ptr<const Model> model, Split split, const detail::Context& context)
      : model_(std::move(model)),
        group_(points_.group_of(points_.all_moves, context.stop)),
        phases_(std::move(split), context) {
    std::set<Colouring> seen;
    for (const Symmetry& symmetry : puzzle().symmetries) {
      if (seen.insert(seen_through(phases_.split.first.whole.colouring, symmetry)).second)
        symmetries_.push_back(&symmetry);
    }
    for (const Permutation& move : points_.moves) {
      const auto undo = std::ranges::find(points_.moves, inverse_of(move));
      undoing_.push_back(static_cast<std::uint32_t>(undo - points_.moves.begin()));
    }
    if (!puzzle().has_inverse(puzzle().full)) undoing_.clear();
  }

  /// Sizes alone do not show that a puzzle's phases are shallow, or that the first one ends in the
  /// subgroup.
  bool passes_trial(const detail::Context& context) const {
    for (std::uint64_t seed = 0; seed < kTrialCases; ++seed) {
      Random random(seed, 2);
      Places places(model_->slots());
      for (std::size_t piece = 0; piece < places.size(); ++piece)
        places[piece] = points_.home_of(piece);
      for (std::size_t made = 0; made < kTrialScrambleMoves + seed; ++made) {
        const Permutation& move = points_.moves[random.below(points_.moves.size())];
        for (Point& place : places) place = move[place];
      }
      const std::vector<CaseView> views = views_of(places);
      TwoPhaseSearch search(phases_, views, context);
      search.limit_look_ups(kTrialLookUps);
      constexpr std::uint32_t kAnyLength = detail::kOutside - 1;
      if (!search.run({kTrialNanoseconds, kAnyLength, kAnyLength})) return false;
    }
    return true;
  }

  std::optional<detail::Path> find(const Word* state, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    const std::optional<Places> places =
        points_.places_within(group_, points_.colours_of(codec_.unpack(state)));
    if (!places) return std::nullopt;
    const std::vector<CaseView> views = views_of(*places);
    TwoPhaseSearch search(phases_, views, context);
    std::optional<TwoPhaseSearch::Found> found;
    // Longer paths on the way would cost more than they save, since their second phases are deep.
    if (request.is_in_haste && request.enough < request.to_beat - 1)
      found = search.run({request.nanoseconds, request.enough, request.enough + 1});
    if (!found) found = search.run(request);
    return found ? std::optional(path_for_case(*found)) : std::nullopt;
  }

  bool has_taut_paths() const override { return true; }

 private:
  const StickerPuzzle& puzzle() const { return phases_.split.first.puzzle; }

  /// Those that differ.
  std::vector<CaseView> views_of(const Places& places) const {
    const Stickers& stickers = points_.stickers;
    Permutation whole(stickers.size());
    for (std::size_t piece = 0; piece < places.size(); ++piece) {
      for (unsigned twist = 0; twist < stickers.twists(piece); ++twist)
        whole[stickers.first(piece) + twist] =
            static_cast<Point>(stickers.twisted(places[piece], twist));
    }
    std::vector<CaseView> views;
    for (const Symmetry* symmetry : symmetries_) {
      Permutation image(whole.size());
      for (std::size_t from = 0; from < whole.size(); ++from)
        image[symmetry->stickers[from]] = static_cast<Point>(symmetry->stickers[whole[from]]);
      add_view(image, {{}, symmetry, false}, views);
      if (!undoing_.empty()) add_view(inverse_of(image), {{}, symmetry, true}, views);
    }
    return views;
  }

  void add_view(const Permutation& image, CaseView view, std::vector<CaseView>& views) const {
    for (std::size_t piece = 0; piece < model_->slots(); ++piece)
      view.places.push_back(image[points_.home_of(piece)]);
    if (std::ranges::find(views, view.places, &CaseView::places) == views.end())
      views.push_back(std::move(view));
  }

  detail::Path path_for_case(const TwoPhaseSearch::Found& found) const {
    const std::vector<std::uint32_t>& images = found.view->symmetry->moves;
    detail::Path path = found.moves;
    if (found.view->of_inverse) std::ranges::reverse(path);
    for (auto& move : path) {
      const std::uint32_t seen = found.view->of_inverse ? undoing_[move] : move;
      move = static_cast<std::uint32_t>(std::ranges::find(images, seen) - images.begin());
    }
    return path;
  }

  std::shared_ptr<const Model> model_;
  KeyCodec codec_{*model_};
  PointPuzzle points_{*model_};
  RandomChain group_;
  TwoPhases phases_;
  /// One for each way that the subgroup can lie.
  std::vector<const Symmetry*> symmetries_;
  /// The move that undoes each. Empty if a state's inverse is of no use.
  std::vector<std::uint32_t> undoing_;
};

}  // namespace

Finder two_phase_finder(const std::shared_ptr<const Model>& model, const detail::Context& context) {
  if (!moves_are_always_legal(*model) || !model->goals.empty() || model->moves.empty() ||
      model->moves.size() > kMostTwoPhaseMoves || Stickers(*model).size() > kMostTwoPhaseStickers)
    return nullptr;
  std::optional<Split> split = find_split(*model, context);
  if (!split) return nullptr;
  auto finder = std::make_shared<TwoPhaseFinder>(model, std::move(*split), context);
  return finder->passes_trial(context) ? std::move(finder) : nullptr;
}

}  // namespace strata::puzzles
