#include "puzzles/short/phase_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "puzzles/group/random.hpp"
#include "puzzles/short/subgroup_chain.hpp"

namespace strata::puzzles {
namespace {

/// How many digits of cosets a phase should span. So many chains of each kind are raced, on so many
/// states, with beams so wide.
constexpr std::array kPhaseDigits{10.0, 13.0};
constexpr std::size_t kChainsRaced = 2;
constexpr std::size_t kRaceCases = 4;
constexpr std::size_t kRaceWidth = 128;
constexpr double kRaceNanoseconds = 7e7;
/// A stall in the race counts as so many moves, and more for each share of the phases left undone.
constexpr double kCostOfStall = 3'000;
constexpr double kCostOfPhasesLeft = 10'000;

/// The tables of all the phases together. With more than so many pieces, the ball has fewer states.
constexpr double kMostTableBytes = 4e8;
constexpr std::size_t kPiecesForWholeBall = 32;

/// A beam stalls after so many layers with no better score. With few moves and many pieces, it
/// takes long to bring any piece home.
constexpr std::uint32_t kImpatientLayers = 6;
constexpr std::size_t kLeastPatience = 32;
constexpr std::size_t kPatiencePerPiece = 6;
/// While there is no path, a phase that stalls is tried again with a beam this many times as wide.
constexpr std::size_t kWideningAfterStall = 4;
/// In bits: how many states that look alike to a phase its beam keeps at least, how many times its
/// width they may add up to, and how many more it keeps if those that looked finished were not.
constexpr int kLeastDiversity = 2;
constexpr int kSpareDiversity = 3;
constexpr int kDiversityAfterStall = 8;
constexpr double kBitsPerDigit = 3.32;
/// The next phase starts from at most so many states, found within so many more moves.
constexpr std::size_t kMostArrivals = 1024;
constexpr std::uint32_t kExtraLayers = 3;

/// A state that has finished the phases before.
struct Arrival {
  Places places;
  detail::Path path;
};

detail::BeamResult search_phase(const PhaseGuide& guide, std::span<const Arrival> arrivals,
                                const detail::BeamLimits& limits, int more_diversity,
                                PhaseProgress& progress, const detail::Context& context) {
  // A phase with few cosets for its beam has room for many copies of each.
  const int room =
      std::ilogb(limits.width) + kSpareDiversity - static_cast<int>(guide.digits() * kBitsPerDigit);
  const int diversity = std::max(kLeastDiversity, room) + more_diversity;
  std::vector<detail::BeamStart> starts;
  starts.reserve(arrivals.size());
  for (const auto& [places, path] : arrivals)
    starts.push_back(guide.start_at(places, static_cast<std::uint32_t>(path.size()), diversity));
  detail::BeamResult done = beam_search(guide, starts, limits, context);
  progress.nodes += done.nodes;
  progress.nanoseconds += guide.nanoseconds_for(done);
  return done;
}

std::vector<Phase> phases_of(const SubgroupChain& chain, bool has_free_shifts) {
  std::vector<Phase> phases;
  for (std::size_t i = 0; i + 1 < chain.size(); ++i) {
    phases.push_back({chain[i].moves, chain[i + 1].moves, has_free_shifts,
                      chain[i].digits - chain[i + 1].digits});
  }
  return phases;
}

bool have_same_steps(const SubgroupChain& a, const SubgroupChain& b) {
  return std::ranges::equal(a, b, [](const Subgroup& x, const Subgroup& y) {
    return std::abs(x.digits - y.digits) < 1e-6;
  });
}

/// The chains and scores that look best.
std::vector<std::vector<Phase>> entrants_for(const PointPuzzle& puzzle,
                                             const detail::Context& context) {
  std::vector<SubgroupChain> fine = fine_chains(puzzle, context);
  if (fine.empty()) fine.push_back({{puzzle.all_moves}, {}});
  std::vector<SubgroupChain> chosen;
  for (const double digits : kPhaseDigits) {
    std::multimap<double, SubgroupChain> by_difficulty;
    for (const SubgroupChain& chain : fine) {
      SubgroupChain coarse = joined(chain, digits);
      const double difficulty = difficulty_of(coarse, digits);
      by_difficulty.emplace(difficulty, std::move(coarse));
    }
    const std::size_t wanted = chosen.size() + kChainsRaced;
    for (auto& entry : by_difficulty) {
      const auto is_known = [&](const SubgroupChain& known) {
        return have_same_steps(known, entry.second);
      };
      if (chosen.size() < wanted && std::ranges::none_of(chosen, is_known))
        chosen.push_back(std::move(entry.second));
    }
  }
  const bool has_shifts = std::ranges::any_of(
      puzzle.all_moves, [&](std::uint32_t move) { return shifts_every_piece(puzzle, move); });
  std::vector<std::vector<Phase>> entrants;
  for (const SubgroupChain& chain : chosen) {
    entrants.push_back(phases_of(chain, false));
    if (has_shifts) entrants.push_back(phases_of(chain, true));
  }
  return entrants;
}

Places scrambled_places(const PointPuzzle& puzzle, std::uint64_t seed) {
  // Enough even for moves that swap one pair of a long row.
  const std::size_t moves = 1000 + puzzle.model.slots() * puzzle.model.slots() * 16;
  Random random(seed, 1);
  Places places(puzzle.model.slots());
  for (std::size_t piece = 0; piece < places.size(); ++piece) places[piece] = puzzle.home_of(piece);
  for (std::size_t made = 0; made < moves; ++made) {
    const Permutation& move = puzzle.moves[puzzle.all_moves[random.below(puzzle.all_moves.size())]];
    for (Point& place : places) place = move[place];
  }
  return places;
}

}  // namespace

PhaseSearch::PhaseSearch(const PointPuzzle& puzzle, std::vector<Phase> phases, GuideSize size)
    : puzzle_(puzzle),
      phases_(std::move(phases)),
      size_(size),
      patience_(static_cast<std::uint32_t>(std::max(
          kLeastPatience, kPatiencePerPiece * puzzle.model.slots() / phases_[0].moves.size()))),
      guides_(phases_.size()) {
  size_.bytes =
      std::min(size.bytes, kMostTableBytes / static_cast<double>(size.tables * phases_.size()));
  size_.ball_states =
      std::min(size.ball_states, size.ball_states * kPiecesForWholeBall / puzzle.model.slots());
}

PhaseProgress PhaseSearch::run(const Places& places, const Limits& limits,
                               const detail::Context& context) const {
  const bool needs_path = limits.to_beat == detail::kOutside;
  const std::size_t widening = needs_path ? kWideningAfterStall : 1;
  const auto patience = limits.is_patient ? patience_ : kImpatientLayers;
  std::vector<Arrival> arrivals{{places}};
  PhaseProgress progress;
  for (const Phase& phase : phases_) {
    const PhaseGuide& guide = *guides_[progress.phases_done].get([&] {
      return std::make_unique<PhaseGuide>(puzzle_, phase, size_, context.for_shared_work());
    });
    const bool is_last = &phase == &phases_.back();
    detail::BeamLimits beam{limits.width, patience, limits.to_beat,
                            is_last ? 1 : std::min(limits.width, kMostArrivals), kExtraLayers};
    const auto search = [&](int more_diversity) {
      beam.most_nodes =
          (limits.nanoseconds - progress.nanoseconds) / guide.nanoseconds_for({.nodes = 1});
      return search_phase(guide, arrivals, beam, more_diversity, progress, context);
    };
    detail::BeamResult done = search(0);
    if (done.goals.empty() && limits.is_patient && (needs_path || done.tests > 0)) {
      beam.width *= widening;
      if (progress.nanoseconds < limits.nanoseconds)
        done = search(done.tests > 0 ? kDiversityAfterStall : 0);
    }
    const auto whole_path = [&](const detail::BeamPath& part) {
      detail::Path path = arrivals[part.start].path;
      for (const detail::MoveId move : part.moves) path.push_back(guide.move_id(move));
      return path;
    };
    if (done.goals.empty() || is_last) {
      progress.is_solved = !done.goals.empty();
      if (progress.is_solved) done.nearest = std::move(done.goals[0]);
      progress.path = done.nearest ? whole_path(*done.nearest) : arrivals[0].path;
      break;
    }
    std::vector<Arrival> next;
    next.reserve(done.goals.size());
    for (const detail::BeamPath& goal : done.goals)
      next.push_back({*guide.places_for_next_phase(goal.node.data()), whole_path(goal)});
    arrivals = std::move(next);
    ++progress.phases_done;
  }
  return progress;
}

std::unique_ptr<PhaseSearch> PhaseSearch::race(const PointPuzzle& puzzle,
                                               const detail::Context& context) {
  std::vector<std::vector<Phase>> entrants = entrants_for(puzzle, context);
  std::vector<Places> cases;
  for (std::size_t seed = 0; seed < kRaceCases && entrants.size() > 1; ++seed)
    cases.push_back(scrambled_places(puzzle, seed));
  std::pair<double, std::unique_ptr<PhaseSearch>> best;
  for (std::vector<Phase>& phases : entrants) {
    auto search = std::make_unique<PhaseSearch>(puzzle, std::move(phases), kSmallGuide);
    std::vector<double> costs(cases.size());
    for_each_index(context, {"race", cases.size()}, [&](std::size_t i) {
      const PhaseProgress done =
          search->run(cases[i], {.width = kRaceWidth, .nanoseconds = kRaceNanoseconds}, context);
      const double share_left = 1 - static_cast<double>(done.phases_done + 1) /
                                        static_cast<double>(search->phases().size());
      costs[i] = done.is_solved ? static_cast<double>(done.path.size())
                                : kCostOfStall + kCostOfPhasesLeft * share_left;
    });
    const double cost = std::accumulate(costs.begin(), costs.end(), 0.0);
    if (!best.second || cost < best.first) best = {cost, std::move(search)};
  }
  return std::move(best.second);
}

}  // namespace strata::puzzles
