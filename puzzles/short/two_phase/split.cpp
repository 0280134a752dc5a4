#include "puzzles/short/two_phase/split.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <set>
#include <tuple>
#include <utility>

namespace strata::puzzles {
namespace {

/// The first phase's table is of the whole pattern. The second's are only of parts, so it may be
/// larger.
constexpr double kMostFirstStates = 5e9;
constexpr double kMostSecondStates = 5e10;
constexpr double kMostWholeBytes = 5e8;
/// What the table of a part may take to build.
constexpr double kMostPartNanoseconds = 4e7;
/// How many subgroups are listed, and for how many of the best the tables are planned.
constexpr std::size_t kMostSubgroupsListed = 1000;
constexpr std::size_t kMostSubgroupsPlanned = 12;

/// What each subgroup that moves generate leaves unchanged, if the phases would be of a size to
/// search. The one whose larger phase is the smallest comes first.
std::vector<Colouring> list_subgroups(const StickerPuzzle& puzzle, const detail::Context& context) {
  const double states = puzzle.arrangements(puzzle.full);
  if (states > kMostFirstStates * kMostSecondStates) return {};
  std::vector<Colouring> listed{puzzle.full};
  std::set<Colouring> seen{puzzle.full, puzzle.blank};
  std::vector<std::pair<double, Colouring>> ranked;
  for (std::size_t i = 0; i < listed.size() && listed.size() < kMostSubgroupsListed; ++i) {
    context.throw_if_stopped();
    for (const std::vector<Sticker>& move : puzzle.moves) {
      Colouring larger = mixed(listed[i], move);
      if (!seen.insert(larger).second) continue;
      const double cosets = puzzle.arrangements(larger);
      if (states / cosets > kMostSecondStates) continue;
      if (cosets <= kMostFirstStates)
        ranked.emplace_back(std::round(std::max(cosets, states / cosets)), larger);
      listed.push_back(std::move(larger));
    }
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMostSubgroupsPlanned));
  std::vector<Colouring> best;
  best.reserve(ranked.size());
  for (auto& [size, colouring] : ranked) best.push_back(std::move(colouring));
  return best;
}

/// The largest sets of the whole's coordinates whose tables are quick to build.
std::vector<Pattern> quick_parts(const PatternChooser& chooser, const Pattern& whole,
                                 const Colouring& blank) {
  std::vector<Pattern> parts;
  for (const unsigned axes : {0b111U, 0b011U, 0b101U, 0b110U, 0b001U, 0b010U, 0b100U}) {
    std::array<Colouring, 3> coordinates;
    for (std::size_t axis = 0; axis < 3; ++axis)
      coordinates[axis] = (axes >> axis & 1) != 0 ? whole.coordinates[axis] : blank;
    Pattern part = chooser.pattern_of(coordinates);
    const auto covers_part = [&](const Pattern& larger) {
      return refined(larger.colouring, part.colouring) == larger.colouring;
    };
    const bool is_quick =
        std::has_single_bit(axes) || part.build_nanoseconds <= kMostPartNanoseconds;
    if (is_quick && part.colouring != blank && std::ranges::none_of(parts, covers_part))
      parts.push_back(std::move(part));
  }
  std::ranges::sort(parts, std::greater{},
                    [](const Pattern& part) { return std::tie(part.states, part.colouring); });
  return parts;
}

std::optional<PhasePlan> plan_phase(const Model& model, const StickerPuzzle& puzzle,
                                    const Colouring& colouring) {
  MovePruning pruning(model, MovePruning::kFewSequences);
  const PatternChooser chooser(puzzle, branching_of(pruning));
  std::optional<Pattern> whole = chooser.pattern_showing(colouring);
  if (!whole) return std::nullopt;
  std::vector<Pattern> parts = quick_parts(chooser, *whole, puzzle.blank);
  return PhasePlan{puzzle, std::move(pruning), std::move(*whole), std::move(parts)};
}

}  // namespace

std::optional<Split> find_split(const Model& model, const detail::Context& context) {
  const StickerPuzzle puzzle(model, context.stop);
  for (const Colouring& colouring : list_subgroups(puzzle, context)) {
    Model subgroup = model;
    subgroup.moves.clear();
    MoveList moves;
    for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
      if (!fixes(puzzle.moves[move], colouring)) continue;
      moves.push_back(move);
      subgroup.moves.push_back(model.moves[move]);
    }
    // The second phase's coordinates could not follow identical pieces that it keeps apart.
    const StickerPuzzle inner(subgroup, context.stop);
    if (inner.blank != colouring) continue;
    std::optional<PhasePlan> first = plan_phase(model, puzzle, colouring);
    if (!first || first->whole.bytes > kMostWholeBytes) continue;
    if (std::optional<PhasePlan> second = plan_phase(subgroup, inner, inner.full))
      return Split{std::move(*first), std::move(*second), std::move(moves)};
  }
  return std::nullopt;
}

}  // namespace strata::puzzles
