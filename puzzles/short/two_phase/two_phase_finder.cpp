#include <memory>
#include <optional>
#include <utility>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/two_phase/two_phase_search.hpp"

namespace strata::puzzles {
namespace {

/// The finder must solve so many seeded states, each within this work and these look-ups.
constexpr std::uint64_t kTrialCases = 3;
constexpr std::size_t kTrialScrambleMoves = 2000;
constexpr double kTrialNanoseconds = 1e8;
constexpr double kTrialLookUps = 5e6;

class TwoPhaseFinder final : public detail::PathFinder {
 public:
  TwoPhaseFinder(std::shared_ptr<const Model> model, Split split, const detail::Context& context)
      : model_(std::move(model)),
        group_(points_.group_of(points_.all_moves, context.stop)),
        phases_(points_, std::move(split), context) {}

  /// Sizes alone do not show that a puzzle's phases are shallow, or that the first one ends in the
  /// subgroup.
  bool passes_trial(const detail::Context& context) const {
    constexpr std::uint32_t kAnyLength = detail::kOutside - 1;
    for (std::uint64_t seed = 0; seed < kTrialCases; ++seed) {
      Random random(seed, 2);
      Places places = phases_.split.first.puzzle.solved_places();
      for (std::size_t made = 0; made < kTrialScrambleMoves + seed; ++made) {
        const Permutation& move = points_.moves[random.below(points_.moves.size())];
        for (Point& place : places) place = move[place];
      }
      TwoPhaseSearch search(phases_, places, context);
      search.limit_look_ups(kTrialLookUps);
      if (!search.run({kTrialNanoseconds, kAnyLength, kAnyLength})) return false;
    }
    return true;
  }

  std::optional<detail::Path> find(const Word* state, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    const std::optional<Places> places =
        points_.places_within(group_, points_.colours_of(codec_.unpack(state)));
    if (!places) return std::nullopt;
    TwoPhaseSearch search(phases_, *places, context);
    search.expect_cases(request.cases_waiting);
    // Longer paths on the way would cost more than they save, since their second phases are deep.
    if (request.is_in_haste && request.enough < request.to_beat - 1) {
      if (auto path = search.run({request.nanoseconds, request.enough, request.enough + 1}))
        return path;
    }
    return search.run(request);
  }

  bool has_taut_paths() const override { return true; }

 private:
  std::shared_ptr<const Model> model_;
  KeyCodec codec_{*model_};
  PointPuzzle points_{*model_};
  RandomChain group_;
  TwoPhases phases_;
};

}  // namespace

Finder two_phase_finder(const std::shared_ptr<const Model>& model, const detail::Context& context) {
  if (!moves_are_always_legal(*model) || !model->goals.empty() || model->moves.empty() ||
      model->moves.size() > kMostTwoPhaseMoves || Stickers(*model).size() > kMostTwoPhaseStickers)
    return nullptr;
  std::optional<Split> split = find_split(*model, context);
  if (!split) return nullptr;
  try {
    auto finder = std::make_shared<TwoPhaseFinder>(model, std::move(*split), context);
    return finder->passes_trial(context) ? std::move(finder) : nullptr;
  } catch (const OutOfMemory&) {
    return nullptr;  // a later kind of finder may need less
  }
}

}  // namespace strata::puzzles
