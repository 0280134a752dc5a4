#include <algorithm>
#include <utility>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/twisty/pattern_heuristic.hpp"
#include "puzzles/bounds/twisty/pattern_table.hpp"

namespace strata::puzzles {
namespace {

/// Choosing patterns for a larger puzzle would take too long.
constexpr std::size_t kMostPatternStickers = 4096;
constexpr std::size_t kMostPatternStickersTimesMoves = std::size_t{1} << 20;
/// Move pruning looks at between these many sequences.
constexpr std::size_t kFewestSequences = 1000;
constexpr double kMostSequences = 200'000;
/// The sequences for each nanosecond of a table's time, which add about 3% to it.
constexpr double kSequencesPerNanosecond = 1e-4;

/// A dearer table is for a longer search, which repays more pruning. The pruning is found before
/// the table is built, and in no more room.
MovePruning pruning_for(const Model& model, const Pattern& pattern,
                        const detail::Context& context) {
  const double by_time =
      std::min(kMostSequences, pattern.build_nanoseconds * kSequencesPerNanosecond);
  const double wanted = MovePruning::bytes_for(model, static_cast<std::size_t>(by_time));
  const double bytes = std::min(wanted, pattern.bytes);
  const detail::Lease lease(context.memory, static_cast<std::uint64_t>(bytes));
  return {model, kFewestSequences + static_cast<std::size_t>(by_time * bytes / wanted)};
}

struct TwistyLadder {
  TwistyLadder(const Model& model, double branching, const detail::Stop& stop)
      : puzzle(model, stop), chooser(puzzle, branching) {}

  StickerPuzzle puzzle;
  PatternChooser chooser;
};

}  // namespace

HeuristicOffers offer_twisty_patterns(const std::shared_ptr<const Model>& model,
                                      const detail::TableCache& cache, double room,
                                      const detail::Stop& stop) {
  std::size_t stickers = 0;
  for (const PieceSet& set : model->sets) stickers += set.slots * set.twists;
  if (!moves_are_always_legal(*model) || model->moves.empty() || stickers > kMostPatternStickers ||
      stickers * model->moves.size() > kMostPatternStickersTimesMoves) {
    return {};
  }
  const double branching = branching_of(MovePruning(*model, kFewestSequences));
  const auto ladder = std::make_shared<const TwistyLadder>(*model, branching, stop);
  constexpr double kWithCompanions = 1 + PatternChooser::kCompanionShare;
  HeuristicOffers offers;
  for (const Pattern& pattern : ladder->chooser.ladder(room, stop)) {
    const double nanoseconds = cache.nanoseconds_for(
        PatternTable::cache_key(ladder->puzzle, pattern), pattern.bytes, pattern.build_nanoseconds);
    const auto build = [=](const detail::Context& context) {
      return build_pattern_heuristic(model, ladder->puzzle,
                                     ladder->chooser.with_companions(pattern),
                                     pruning_for(*model, pattern, context), cache, context);
    };
    offers.push_back({.build = build,
                      .build_nanoseconds = nanoseconds * kWithCompanions,
                      .bytes = pattern.bytes,
                      .node_nanoseconds = pattern.node_nanoseconds});
  }
  return offers;
}

}  // namespace strata::puzzles
