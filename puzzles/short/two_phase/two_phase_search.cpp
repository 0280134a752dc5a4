#include "puzzles/short/two_phase/two_phase_search.hpp"

#include <algorithm>
#include <utility>

namespace strata::puzzles {
namespace {

constexpr double kNanosecondsPerStart = 100;
constexpr double kNanosecondsPerFirstSolution = 900;
/// While there is no path at all, a search may overrun its request by so much.
constexpr double kMostFirstPathNanoseconds = 1e9;
/// One attempt at the second phase gets no more, since its state may lie outside the subgroup.
constexpr double kMostAttemptNanoseconds = 1e8;
/// Attempts beyond the ball's reach are dear, and a good path makes most of them needless. So they
/// are put off for this long, and the search then starts again if there were any.
constexpr double kPuttingOffNanoseconds = 1e7;
/// A start is worth making if it can expect this many solutions of the first phase.
constexpr double kLeastSolutionsPerStart = 0.1;
/// A tree that grows more slowly gets no premoves.
constexpr double kLeastPremoveBranching = 1.5;

std::uint32_t least_moves_after_premoves(const PhasePlan& first, const CaseViewer& viewer) {
  const double branching = branching_of(first.pruning);
  if (!viewer.has_inverses() || branching < kLeastPremoveBranching) return detail::kOutside;
  std::uint32_t moves = 0;
  for (double solutions = 1 / first.whole.states; solutions < kLeastSolutionsPerStart; ++moves)
    solutions *= branching;
  return moves;
}

}  // namespace

TwoPhases::TwoPhases(const PointPuzzle& points, Split its_split, const detail::Context& context)
    : split(std::move(its_split)),
      viewer(points, split.first),
      first(split.first, context),
      second(split.second, context),
      ball(split, context),
      least_first_moves(least_moves_after_premoves(split.first, viewer)) {}

TwoPhaseSearch::TwoPhaseSearch(const TwoPhases& phases, const Places& places,
                               const detail::Context& context)
    : phases_(phases),
      pieces_(places.size()),
      views_(phases.viewer.views_of(places)),
      first_(phases.split, phases.first, context),
      second_(phases.second, phases.ball, context) {}

std::optional<detail::Path> TwoPhaseSearch::run(const detail::PathRequest& request) {
  request_ = request;
  may_put_off_ = true;
  has_put_off_ = false;
  try {
    try_all_lengths();
    if (has_put_off_ && wants_more()) {
      may_put_off_ = has_put_off_ = false;
      try_all_lengths();
    }
  } catch (const detail::TimedOut&) {
    if (!best_) throw;  // with a path, the caller finds that its time is up once it has kept it
  }
  return std::exchange(best_, {});
}

void TwoPhaseSearch::try_all_lengths() {
  for (std::uint32_t length = 0; length < request_.to_beat; ++length) {
    if (!try_lengths(0, length)) return;
    // More premoves than other moves would repeat the paths of the inverse.
    for (std::uint32_t premoves = 1;
         2 * premoves < length && length - premoves >= phases_.least_first_moves; ++premoves) {
      if (!try_lengths(premoves, length - premoves)) return;
    }
  }
}

bool TwoPhaseSearch::try_lengths(std::uint32_t premoves, std::uint32_t first_moves) {
  premoves_ = premoves;
  first_moves_ = first_moves;
  inverses_.resize(premoves + 1, Places(pieces_));
  detail::Path undone;
  for (const CaseView& view : views_) {
    phases_.viewer.invert(view.places.data(), inverses_[0].data());
    if (!add_premoves(view, MovePruning::kNoMoves, undone)) return false;
  }
  return search_starts();
}

/// A move before a state is the opposite move after its inverse. `undone` holds those so far.
bool TwoPhaseSearch::add_premoves(const CaseView& view, MovePruning::History history,
                                  detail::Path& undone) {
  const std::size_t made = undone.size();
  if (made == premoves_) return add_start(view, undone);
  for (const auto [move, next] : phases_.first.pruning().options(history)) {
    if (made + 1 == premoves_ && first_.is_in_subgroup(move)) continue;
    const Sticker* images = phases_.split.first.puzzle.moves[move].data();
    std::ranges::transform(inverses_[made], inverses_[made + 1].begin(),
                           [&](Place place) { return static_cast<Place>(images[place]); });
    undone.push_back(move);
    if (!add_premoves(view, next, undone)) return false;
    undone.pop_back();
  }
  return true;
}

bool TwoPhaseSearch::add_start(const CaseView& view, const detail::Path& undone) {
  work_ += kNanosecondsPerStart;
  start_views_.push_back(&view);
  start_places_.resize(start_places_.size() + pieces_);
  phases_.viewer.invert(inverses_.back().data(), &start_places_[start_places_.size() - pieces_]);
  for (std::size_t i = undone.size(); i-- > 0;)
    start_endings_.push_back(phases_.viewer.undoing(undone[i]));
  return start_views_.size() < FirstPhaseSearch::kMostStarts || search_starts();
}

bool TwoPhaseSearch::search_starts() {
  const bool is_listed =
      first_.list(start_places_, first_moves_, [&](const Place* places) { return finish(places); });
  start_views_.clear();
  start_places_.clear();
  start_endings_.clear();
  return is_listed && goes_on();
}

bool TwoPhaseSearch::finish(const Place* places) {
  work_ += kNanosecondsPerFirstSolution;
  std::uint32_t most = request_.to_beat - 1 - premoves_ - first_moves_;
  if (most > phases_.ball.reach() && may_put_off_ && work_done() < kPuttingOffNanoseconds) {
    most = phases_.ball.reach();
    has_put_off_ = true;
  }
  const std::optional<detail::Path> rest =
      second_.solve(places, most, std::min(kMostAttemptNanoseconds, work_left()));
  if (!rest) return goes_on();
  detail::Path path = first_.path();
  for (const std::uint32_t move : *rest) path.push_back(phases_.split.second_moves[move]);
  const auto ending = std::span(start_endings_).subspan(first_.start() * premoves_, premoves_);
  path.insert(path.end(), ending.begin(), ending.end());
  phases_.viewer.tighten(path);
  request_.to_beat = static_cast<std::uint32_t>(path.size());
  best_ = phases_.viewer.path_for_case(*start_views_[first_.start()], std::move(path));
  return goes_on();
}

bool TwoPhaseSearch::goes_on() const {
  const bool must_start_again = has_put_off_ && work_done() >= kPuttingOffNanoseconds;
  return wants_more() && premoves_ + first_moves_ < request_.to_beat && !must_start_again;
}

bool TwoPhaseSearch::wants_more() const {
  const bool has_enough = best_ && best_->size() <= request_.enough;
  return !has_enough && work_left() >= 0;
}

double TwoPhaseSearch::work_left() const {
  const double overrun = request_.to_beat == detail::kOutside ? kMostFirstPathNanoseconds : 0;
  return request_.nanoseconds + overrun - work_done();
}

}  // namespace strata::puzzles
