#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <numeric>
#include <utility>

#include "puzzles/encoding/lazy.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/short/factoriser.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/phase_guide.hpp"
#include "puzzles/short/subgroup_chain.hpp"

namespace strata::puzzles {
namespace {

using detail::Path;

/// Past these, the groups take too long to work out, and the phases are too large to search.
constexpr std::size_t kMostPhasePoints = 400;
constexpr std::size_t kMostPhaseMoves = 256;
/// How many digits of cosets a phase may span. Chains of each are raced.
constexpr std::array kPhaseDigits{10.0, 13.0};
constexpr std::size_t kChainsRaced = 2;
constexpr std::size_t kRaceCases = 4;
constexpr std::size_t kRaceWidth = 128;
/// Small guides are for the race, and for requests of little work.
constexpr GuideSize kSmallGuide{.tables = 24, .bytes = 2e5, .ball_states = 20'000};
constexpr GuideSize kLargeGuide{.tables = 32, .bytes = 4e6, .ball_states = 1'000'000};
constexpr double kLeastWorkForLargeGuides = 2e8;
constexpr std::size_t kFirstWidth = 128;
/// A beam stalls after so many layers with no better score. With few moves and many pieces, it
/// takes long to bring any piece home.
constexpr std::size_t kLeastPatience = 16;
constexpr std::size_t kPatiencePerPiece = 6;
/// A phase that stalls is tried again with a beam this many times as wide.
constexpr std::size_t kWideningAfterStall = 4;
/// The next phase starts from at most so many states, found within so many more moves.
constexpr std::size_t kMostHandedOn = 4096;
constexpr std::uint32_t kExtraLayers = 3;
/// A shallow case is better solved in one phase. That gets this share of the work, and little
/// patience.
constexpr double kDirectShare = 0.03;
constexpr std::uint32_t kDirectPatience = 6;

/// How far some beams have got with a case.
struct Progress {
  Path path;
  std::size_t phases_done = 0;
  bool is_solved = false;
  double nanoseconds = 0;
};

/// A guide for each step of a chain.
class PhaseSearch {
 public:
  PhaseSearch(const PointPuzzle& puzzle, std::vector<Phase> phases, GuideSize size,
              const detail::Context& context)
      : phases_(std::move(phases)),
        patience_(static_cast<std::uint32_t>(std::max(
            kLeastPatience, kPatiencePerPiece * puzzle.model.slots() / phases_[0].moves.size()))) {
    for (const Phase& phase : phases_) guides_.emplace_back(puzzle, phase, size, context);
  }

  const std::vector<Phase>& phases() const { return phases_; }

  /// Every state that finishes one phase starts the next, each at its own depth.
  Progress run(const Places& places, detail::BeamLimits limits, bool retries,
               const detail::Context& context) const {
    if (retries) limits.patience = patience_;
    std::vector<detail::BeamStart> starts{guides_[0].start_at(places, 0)};
    std::vector<Path> paths(1);
    Progress progress;
    for (const PhaseGuide& guide : guides_) {
      const bool is_last = &guide == &guides_.back();
      limits.goals = is_last ? 1 : std::min(limits.width, kMostHandedOn);
      limits.extra_layers = kExtraLayers;
      detail::BeamResult done = beam_search(guide, starts, limits, context);
      if (done.goals.empty() && retries && limits.to_beat == detail::kOutside) {
        detail::BeamLimits wider = limits;
        wider.width *= kWideningAfterStall;
        progress.nanoseconds += done.nodes * guide.node_nanoseconds();
        done = beam_search(guide, starts, wider, context);
      }
      progress.nanoseconds += done.nodes * guide.node_nanoseconds();
      const auto whole_path = [&](const detail::BeamPath& part) {
        Path path = paths[part.start];
        for (const detail::MoveId move : part.moves) path.push_back(guide.move_id(move));
        return path;
      };
      if (done.goals.empty() || is_last) {
        progress.is_solved = !done.goals.empty();
        progress.path = progress.is_solved ? whole_path(done.goals[0])
                        : done.nearest     ? whole_path(*done.nearest)
                                           : paths[0];
        break;
      }
      const PhaseGuide& next = guides_[++progress.phases_done];
      std::vector<Path> next_paths;
      starts.clear();
      for (const detail::BeamPath& goal : done.goals) {
        const auto depth =
            static_cast<std::uint32_t>(next_paths.emplace_back(whole_path(goal)).size());
        starts.push_back(next.start_at(*guide.places_for_next_phase(goal.node.data()), depth));
      }
      paths = std::move(next_paths);
    }
    return progress;
  }

 private:
  std::vector<Phase> phases_;
  std::uint32_t patience_;
  std::deque<PhaseGuide> guides_;
};

std::vector<Phase> phases_of(const SubgroupChain& chain, bool has_free_shifts) {
  std::vector<Phase> phases;
  for (std::size_t i = 0; i + 1 < chain.size(); ++i)
    phases.push_back({chain[i].moves, chain[i + 1].moves, has_free_shifts});
  return phases;
}

/// The ways of scoring the puzzle that look best.
std::vector<std::vector<Phase>> entrants_for(const PointPuzzle& puzzle,
                                             const detail::Context& context) {
  std::vector<SubgroupChain> chosen;
  const auto has_same_steps = [](const SubgroupChain& a, const SubgroupChain& b) {
    return std::ranges::equal(a, b, [](const Subgroup& x, const Subgroup& y) {
      return std::abs(x.digits - y.digits) < 1e-6;
    });
  };
  std::vector<SubgroupChain> fine = fine_chains(puzzle, context);
  if (fine.empty()) fine.push_back({{puzzle.all_moves}, {}});
  for (const double digits : kPhaseDigits) {
    std::multimap<double, SubgroupChain> chains;
    for (const SubgroupChain& chain : fine) {
      SubgroupChain coarse = joined(chain, digits);
      const double difficulty = difficulty_of(coarse, digits);
      chains.emplace(difficulty, std::move(coarse));
    }
    const std::size_t wanted = chosen.size() + kChainsRaced;
    for (auto& entry : chains) {
      SubgroupChain& chain = entry.second;
      const bool is_new = std::ranges::none_of(
          chosen, [&](const SubgroupChain& known) { return has_same_steps(known, chain); });
      if (is_new && chosen.size() < wanted) chosen.push_back(std::move(chain));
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

Places scrambled(const PointPuzzle& puzzle, std::uint64_t seed) {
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

/// Runs narrow beams of each entrant on a few seeded states, and keeps the one that does best.
std::unique_ptr<PhaseSearch> race(const PointPuzzle& puzzle, const detail::Context& context) {
  // A stall counts as so many times the moves made, if it is in the last phase, and more before it.
  constexpr double kCostOfStall = 0.3;
  std::vector<std::vector<Phase>> entrants = entrants_for(puzzle, context);
  std::vector<Places> cases;
  for (std::size_t seed = 0; seed < kRaceCases && entrants.size() > 1; ++seed)
    cases.push_back(scrambled(puzzle, seed));
  std::pair<double, std::unique_ptr<PhaseSearch>> best;
  for (std::vector<Phase>& phases : entrants) {
    auto search = std::make_unique<PhaseSearch>(puzzle, std::move(phases), kSmallGuide, context);
    std::vector<double> costs(cases.size());
    for_each_index(context, {"race", cases.size()}, [&](std::size_t i) {
      const Progress done = search->run(cases[i], {kRaceWidth}, true, context);
      const double share_done =
          static_cast<double>(done.phases_done + 1) / static_cast<double>(search->phases().size());
      costs[i] = done.is_solved ? static_cast<double>(done.path.size())
                                : 1e4 * (1 + kCostOfStall - share_done);
    });
    const double cost = std::reduce(costs.begin(), costs.end());
    if (!best.second || cost < best.first) best = {cost, std::move(search)};
  }
  return std::move(best.second);
}

class PhaseFinder final : public detail::PathFinder {
 public:
  PhaseFinder(std::shared_ptr<const Model> model, const detail::Context& context)
      : model_(std::move(model)),
        group_(puzzle_.group_of(puzzle_.all_moves, context.stop)),
        small_(race(puzzle_, context)) {
    if (small_->phases().size() > 1)
      direct_.emplace(puzzle_, std::vector<Phase>{{puzzle_.all_moves}}, kSmallGuide, context);
  }

  std::optional<Path> find(const Word* state, const detail::PathRequest& request,
                           const detail::Context& context) const override {
    const State start = codec_.unpack(state);
    Progress furthest;
    std::optional<Path> best = find_by_beams(start, request, furthest, context);
    // Factoring takes many times the moves that a beam does, so it cannot beat a beam's path.
    constexpr std::size_t kLeastFactoredRatio = 4;
    constexpr double kFactoringShare = 0.1;
    if (best ||
        request.to_beat / kLeastFactoredRatio <= std::max(furthest.path.size(), start.size()))
      return best;
    const auto& factoriser =
        factoriser_.get([&] { return std::make_unique<Factoriser>(*model_, context); });
    const double work = request.nanoseconds * kFactoringShare;
    best = factoriser->solve(start, work, context);
    if (!best || furthest.path.empty()) return best;
    std::optional<Path> finished = factoriser->solve(start, work, context, furthest.path);
    return finished && finished->size() < best->size() ? finished : best;
  }

 private:
  std::optional<Path> find_by_beams(const State& start, const detail::PathRequest& request,
                                    Progress& furthest, const detail::Context& context) const {
    const std::optional<Places> places = puzzle_.places_within(group_, puzzle_.colours_of(start));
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
    std::optional<Path> in_phases =
        search(phases_for(request, context), *places, rest, true, furthest, context);
    return in_phases ? in_phases : best;
  }

  const PhaseSearch& phases_for(const detail::PathRequest& request,
                                const detail::Context& context) const {
    if (request.nanoseconds < kLeastWorkForLargeGuides) return *small_;
    const auto& large = large_.get([&]() -> std::unique_ptr<PhaseSearch> {
      try {
        return std::make_unique<PhaseSearch>(puzzle_, small_->phases(), kLargeGuide, context);
      } catch (const OutOfMemory&) {
        return nullptr;
      }
    });
    return large ? *large : *small_;
  }

  static std::optional<Path> search(const PhaseSearch& phases, const Places& places,
                                    const detail::PathRequest& request, bool is_patient,
                                    Progress& furthest, const detail::Context& context) {
    return search_ever_wider(request, kFirstWidth, [&](std::size_t width, std::uint32_t to_beat) {
      Progress done = phases.run(places, {width, kDirectPatience, to_beat}, is_patient, context);
      if (!done.is_solved && done.phases_done >= furthest.phases_done) furthest = done;
      return detail::BeamAttempt{
          done.is_solved ? std::optional(std::move(done.path)) : std::nullopt, done.nanoseconds};
    });
  }

  std::shared_ptr<const Model> model_;
  KeyCodec codec_{*model_};
  PointPuzzle puzzle_{*model_};
  RandomChain group_;
  std::unique_ptr<PhaseSearch> small_;
  std::optional<PhaseSearch> direct_;
  Lazy<std::unique_ptr<PhaseSearch>> large_;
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
