#include <algorithm>
#include <set>
#include <utility>

#include "puzzles/encoding/lazy.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/short/factoriser.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/parity_flags.hpp"
#include "puzzles/short/phase_search.hpp"

namespace strata::puzzles {
namespace {

using detail::Path;

/// Past these, the groups take too long to work out, and the phases are too large to search.
constexpr std::size_t kMostPhasePoints = 400;
constexpr std::size_t kMostPhaseMoves = 256;
/// Large guides take a few seconds to build, which only a request of this much work repays.
constexpr GuideSize kLargeGuide{.tables = 32, .bytes = 4e6, .ball_states = 1'000'000};
constexpr double kLeastWorkForLargeGuides = 2e8;
constexpr std::size_t kFirstWidth = 128;
/// One try at all the phases may take this many times the request, or at least so many nanoseconds.
constexpr double kMostAttemptShare = 1.5;
constexpr double kLeastAttemptWork = 2e7;
/// A shallow case is better solved in one phase, which gets this share of the work.
constexpr double kDirectShare = 0.03;

/// The move that undoes each. Empty if one has none, or if the goal has stickers that look alike,
/// since a path for a state's inverse is then of no use.
MoveList undoing_moves(const PointPuzzle& puzzle) {
  if (std::set(puzzle.goal_colours.begin(), puzzle.goal_colours.end()).size() < puzzle.points())
    return {};
  MoveList undoing(puzzle.moves.size());
  for (const std::uint32_t move : puzzle.all_moves) {
    const auto found = std::ranges::find(puzzle.moves, inverse_of(puzzle.moves[move]));
    if (found == puzzle.moves.end()) return {};
    undoing[move] = static_cast<std::uint32_t>(found - puzzle.moves.begin());
  }
  return undoing;
}

Places inverse_places(const PointPuzzle& puzzle, const Places& places) {
  Places inverse(places.size());
  for (const Slot piece : ids_below(places.size())) {
    const Slot slot = puzzle.stickers.slot_of(places[piece]);
    for (unsigned face = 0; face < puzzle.stickers.twists(piece); ++face) {
      if (puzzle.stickers.twisted(places[piece], face) == puzzle.home_of(slot))
        inverse[slot] = static_cast<Point>(puzzle.home_of(piece) + face);
    }
  }
  return inverse;
}

class PhaseFinder final : public detail::PathFinder {
 public:
  PhaseFinder(std::shared_ptr<const Model> model, const detail::Context& context)
      : model_(std::move(model)),
        group_(puzzle_.group_of(puzzle_.all_moves, context.stop)),
        small_(PhaseSearch::race(puzzle_, context)),
        large_(puzzle_, small_->phases(), kLargeGuide) {
    if (small_->phases().size() > 1)
      direct_.emplace(puzzle_, std::vector<Phase>{{puzzle_.all_moves, {}, false, group_.digits()}},
                      kSmallGuide);
  }

  std::optional<Path> find(const Word* state, const detail::PathRequest& request,
                           const detail::Context& context) const override {
    const State start = codec_.unpack(state);
    PhaseProgress furthest;
    std::optional<Path> best = find_by_beams(start, request, furthest, context);
    // Factoring takes many times the moves that a beam does, so it cannot beat a beam's path.
    constexpr std::size_t kLeastFactoredRatio = 4;
    constexpr double kFactoringShare = 0.1;
    if (best ||
        request.to_beat / kLeastFactoredRatio <= std::max(furthest.path.size(), start.size()))
      return best;
    const auto& factoriser = factoriser_.get(
        [&] { return std::make_unique<Factoriser>(*model_, context.for_shared_work()); });
    const double work = request.nanoseconds * kFactoringShare;
    best = factoriser->solve(start, work, context);
    if (!best || furthest.path.empty()) return best;
    std::optional<Path> finished = factoriser->solve(start, work, context, furthest.path);
    return finished && finished->size() < best->size() ? finished : best;
  }

 private:
  std::optional<Path> find_by_beams(const State& start, const detail::PathRequest& request,
                                    PhaseProgress& furthest, const detail::Context& context) const {
    const std::optional<Places> places =
        puzzle_.places_within(group_, puzzle_.colours_of(flags_.flagged(start)));
    if (!places) return std::nullopt;
    detail::PathRequest rest = request;
    std::optional<Path> best;
    if (direct_) {
      rest.nanoseconds = request.nanoseconds * kDirectShare;
      best = search(*direct_, *places, rest, false, furthest, context);
      rest.nanoseconds = request.nanoseconds * (1 - 2 * kDirectShare);
    }
    if (best) rest.to_beat = static_cast<std::uint32_t>(best->size());
    if (rest.to_beat <= request.enough) return best;
    const auto in_phases = [&](const PhaseSearch& phases) {
      std::optional<Path> path = search(phases, *places, rest, true, furthest, context);
      return path ? path : best;
    };
    try {
      return in_phases(request.nanoseconds < kLeastWorkForLargeGuides ? *small_ : large_);
    } catch (const OutOfMemory&) {
      return in_phases(*small_);
    } catch (const detail::TimedOut&) {
      if (!best) throw;
      return best;
    }
  }

  std::optional<Path> search(const PhaseSearch& phases, const Places& places,
                             const detail::PathRequest& request, bool is_patient,
                             PhaseProgress& furthest, const detail::Context& context) const {
    const double most_work = std::max(kLeastAttemptWork, kMostAttemptShare * request.nanoseconds);
    // The state's inverse is just as deep, but its beams make other mistakes, so the better of the
    // two beats one that is twice as wide. If the first beam stalls, the case needs all the width.
    bool goes_both_ways = !undoing_.empty();
    return search_ever_wider(request, kFirstWidth, [&](std::size_t width, std::uint32_t to_beat) {
      PhaseProgress done = phases.run(places, {width, to_beat, most_work, is_patient}, context);
      if (!done.is_solved && done.phases_done >= furthest.phases_done) furthest = done;
      if (done.is_solved) to_beat = static_cast<std::uint32_t>(done.path.size());
      detail::BeamAttempt result{
          done.is_solved ? std::optional(std::move(done.path)) : std::nullopt, done.nanoseconds,
          2 * done.nodes < static_cast<double>(width)};
      goes_both_ways = goes_both_ways && to_beat != detail::kOutside;
      if (!goes_both_ways || to_beat <= request.enough) return result;

      PhaseProgress back = phases.run(inverse_places(puzzle_, places),
                                      {width, to_beat, most_work, is_patient}, context);
      result.nanoseconds += back.nanoseconds;
      if (!back.is_solved) return result;
      std::ranges::reverse(back.path);
      for (detail::MoveId& move : back.path) move = static_cast<detail::MoveId>(undoing_[move]);
      result.path = std::move(back.path);
      return result;
    });
  }

  std::shared_ptr<const Model> model_;
  KeyCodec codec_{*model_};
  ParityFlags flags_{*model_};
  PointPuzzle puzzle_{flags_.model()};
  MoveList undoing_ = undoing_moves(puzzle_);
  RandomChain group_;
  std::unique_ptr<PhaseSearch> small_;
  PhaseSearch large_;
  std::optional<PhaseSearch> direct_;
  Lazy<std::unique_ptr<Factoriser>> factoriser_;
};

}  // namespace

Finder phase_finder(const std::shared_ptr<const Model>& model, const detail::Context& context) {
  const std::size_t moves = distinct_moves(*model).size();
  if (!moves_are_always_legal(*model) || Stickers(*model).size() > kMostPhasePoints || moves == 0 ||
      moves > kMostPhaseMoves)
    return nullptr;
  return std::make_shared<PhaseFinder>(model, context);
}

}  // namespace strata::puzzles
