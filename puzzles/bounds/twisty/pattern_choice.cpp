#include "puzzles/bounds/twisty/pattern_choice.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "engine/core/context.hpp"
#include "engine/methods/tiled/matrix_kernel.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"
#include "puzzles/bounds/twisty/features.hpp"

namespace strata::puzzles {
namespace {

/// Each view costs a look-up for each node, and each companion a table.
constexpr std::size_t kMostViews = 8;
constexpr std::size_t kMostCompanions = 3;
/// Each symmetry needs its own maps of the rows and columns, for every move.
constexpr std::size_t kMostTileSymmetries = 16;
constexpr double kMostMoveTableEntries = 1 << 22;
/// Patterns that look deeper than this may pass what four bits hold.
constexpr double kMostShallowLayers = 12;
/// So few states get eight bits anyway, since their number says little of their depth.
constexpr double kFewStates = 1e5;

constexpr double kNanosecondsPerMoveTableEntry = 20;
constexpr double kNanosecondsPerPulledBit = 0.016;
/// What it takes to store a layer and enter it in the table, counted in moves.
constexpr double kPassesPerLayer = 7;
constexpr double kNanosecondsPerByte = 0.4;
/// The first rung is too quick to notice, and each later one costs some times the last.
constexpr double kFirstRungNanoseconds = 1e6;
constexpr double kLeastRungRatio = 4;
constexpr double kMostRungRatio = 16;
/// Rows of so many columns take twice as long for each bit, since they miss the first-level cache.
constexpr double kColumnsInCache = 32768;

// Fitted to searches of the cube. A pattern's strength is the logarithm of its states, with these
// weights for the logarithms of its views and of the share of the moves that change it.
constexpr double kViewsWeight = 0.3;
constexpr double kChangingShareWeight = 2.5;
/// Against strength, a doubling of the time to build counts nearly as much.
constexpr double kBuildTimeWeight = 0.9;
/// A node's time in each view, and its work outside the views, counted in views.
constexpr double kNanosecondsPerView = 30;
constexpr double kNanosecondsPerChildInView = 4;
constexpr double kNodeOverheadInViews = 1.5;

double rounded_up(double value, std::size_t unit) {
  return std::ceil(value / static_cast<double>(unit)) * static_cast<double>(unit);
}

/// The bits that the kernel goes through, and more for rows too long for the first-level cache.
double matrix_work(double tiles, double rows, double columns, double symmetries) {
  return kept_tiles(tiles, symmetries) * rounded_up(rows, detail::kMatrixPanelRows) *
         rounded_up(columns, detail::kMatrixPanelColumns) * (1 + columns / kColumnsInCache);
}

/// A pattern's strength against its time to build.
double merit(const Pattern& pattern) {
  return pattern.strength - kBuildTimeWeight * std::log(pattern.build_nanoseconds);
}

/// The merit of a pattern if its table were large enough to waste nothing on its shape.
double asymptotic_merit(const Pattern& pattern) {
  const auto [tiles, rows, columns] = pattern.sizes;
  const auto symmetries = static_cast<double>(pattern.symmetries.size());
  return pattern.strength - std::log(tiles * rows * columns / symmetries);
}

double count_views(const StickerPuzzle& puzzle, double alike) {
  return std::min<double>(static_cast<double>(puzzle.symmetries.size()) / alike, kMostViews);
}

}  // namespace

double kept_tiles(double tiles, double symmetries) {
  return std::min(tiles, tiles / symmetries + std::sqrt(tiles));
}

double count_preserving(const StickerPuzzle& puzzle, const Colouring& colouring) {
  return static_cast<double>(std::ranges::count_if(
      puzzle.symmetries, [&](const Symmetry& each) { return preserves(each, colouring); }));
}

double changing_share(const StickerPuzzle& puzzle, const Colouring& colouring) {
  const auto changing = std::ranges::count_if(
      puzzle.generators, [&](const auto& move) { return !fixes(move, colouring); });
  return static_cast<double>(changing) / static_cast<double>(puzzle.generators.size());
}

double strength_of(const StickerPuzzle& puzzle, const Colouring& colouring, double alike,
                   double least_share) {
  const double share = changing_share(puzzle, colouring);
  return std::log(puzzle.arrangements(colouring)) -
         kChangingShareWeight * std::log(std::max(share, least_share)) +
         kViewsWeight * std::log(count_views(puzzle, alike));
}

std::vector<std::size_t> choose_views(const StickerPuzzle& puzzle, const Colouring& colouring,
                                      Colouring& covered) {
  std::map<std::size_t, Colouring> others;
  std::set<Colouring> seen;
  for (std::size_t i = 0; i < puzzle.symmetries.size(); ++i) {
    Colouring view = seen_through(colouring, puzzle.symmetries[i]);
    if (seen.insert(view).second) others.emplace(i, std::move(view));
  }
  std::vector<std::size_t> views;
  while (!others.empty() && views.size() < kMostViews) {
    auto next = others.begin();
    double most = 0;
    for (auto view = next; view != others.end() && covered != puzzle.full; ++view) {
      const double states = puzzle.arrangements(refined(covered, view->second));
      if (states > most) next = view;
      most = std::max(most, states);
    }
    covered = refined(covered, next->second);
    views.push_back(next->first);
    others.erase(next);
  }
  return views;
}

PatternChooser::PatternChooser(const StickerPuzzle& puzzle, double branching)
    : PatternChooser(puzzle, branching, list_features(puzzle)) {}

PatternChooser::PatternChooser(const StickerPuzzle& puzzle, double branching,
                               std::vector<Colouring> features)
    : puzzle_(puzzle), branching_(branching), features_(std::move(features)) {}

Pattern PatternChooser::empty_pattern() const {
  return {.coordinates = {puzzle_.blank, puzzle_.blank, puzzle_.blank}, .colouring = puzzle_.blank};
}

/// Adds the feature to the coordinate that it enlarges the least. False if the feature is of no
/// use, or fits in none.
bool PatternChooser::extend(Pattern& pattern, const Colouring& feature) const {
  Colouring all = refined(pattern.colouring, feature);
  if (all == pattern.colouring) return false;
  const double most = std::min<double>(
      Coordinate::kMostValues, kMostMoveTableEntries / static_cast<double>(puzzle_.moves.size()));
  std::pair least{HUGE_VAL, HUGE_VAL};
  std::size_t best = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double size =
        std::round(puzzle_.arrangements(refined(pattern.coordinates[axis], feature)));
    const std::pair growth{size / pattern.sizes[axis], size};
    if (size > most || growth >= least) continue;
    least = growth;
    best = axis;
  }
  if (least.second > most) return false;
  pattern.coordinates[best] = refined(pattern.coordinates[best], feature);
  pattern.sizes[best] = least.second;
  pattern.colouring = std::move(all);
  estimate(pattern);
  return true;
}

void PatternChooser::estimate(Pattern& pattern) const {
  double alike_views = 0;
  pattern.symmetries.clear();
  for (std::size_t i = 0; i < puzzle_.symmetries.size(); ++i) {
    const auto is_preserved = [&](const Colouring& each) {
      return preserves(puzzle_.symmetries[i], each);
    };
    if (!is_preserved(pattern.colouring)) continue;
    ++alike_views;
    if (pattern.symmetries.size() < kMostTileSymmetries &&
        std::ranges::all_of(pattern.coordinates, is_preserved)) {
      pattern.symmetries.push_back(i);
    }
  }
  const auto symmetries = static_cast<double>(pattern.symmetries.size());

  const auto work_of = [&](const std::array<std::size_t, 3>& axes) {
    const auto& sizes = pattern.sizes;
    return matrix_work(sizes[axes[0]], sizes[axes[1]], sizes[axes[2]], symmetries);
  };
  std::array<std::size_t, 3> axes{0, 1, 2};
  for (auto other = axes; std::ranges::next_permutation(other).found;) {
    if (work_of(other) < work_of(axes)) axes = other;
  }
  const double work = work_of(axes);
  auto coordinates = std::move(pattern.coordinates);
  const auto sizes = pattern.sizes;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    pattern.coordinates[axis] = std::move(coordinates[axes[axis]]);
    pattern.sizes[axis] = sizes[axes[axis]];
  }

  const auto [tiles, rows, columns] = pattern.sizes;
  const auto moves = static_cast<double>(puzzle_.moves.size());
  pattern.states = puzzle_.arrangements(pattern.colouring);
  const double layers = 1 + std::log(pattern.states) / std::log(branching_);
  pattern.entry_bits = layers > kMostShallowLayers || pattern.states < kFewStates ? 8 : 4;
  const double entries =
      kept_tiles(tiles, symmetries) * rows * rounded_up(columns, detail::kMatrixPanelColumns);
  const double map_entries = (tiles + rows + columns) * moves;
  pattern.bytes = entries * (pattern.entry_bits + 2) / 8 + map_entries * symmetries * 4 +
                  Coordinate::bytes_for(tiles + rows + columns, puzzle_.moves.size());
  pattern.build_nanoseconds = map_entries * kNanosecondsPerMoveTableEntry +
                              work * (moves + kPassesPerLayer) * layers * kNanosecondsPerPulledBit +
                              pattern.bytes * kNanosecondsPerByte;

  // More views leave fewer nodes, but each takes longer.
  pattern.strength = strength_of(puzzle_, pattern.colouring, alike_views);
  const double views = count_views(puzzle_, alike_views);
  pattern.node_nanoseconds = (kNanosecondsPerView + kNanosecondsPerChildInView * branching_ +
                              static_cast<double>(puzzle_.slots)) *
                             (kNodeOverheadInViews + views);
}

/// The best pattern for each power of two of states grows by every feature in turn.
std::map<int, Pattern> PatternChooser::best_by_magnitude(double room,
                                                         const detail::Stop& stop) const {
  constexpr std::size_t kFeaturesPerTask = 4;
  std::map<int, Pattern> best{{-1, empty_pattern()}};
  for (const auto& entry : best) {
    const auto magnitude_of = [&](const Pattern& grown) {
      return std::max(entry.first + 1, std::ilogb(grown.states));
    };
    const auto is_best = [&](const Pattern& grown) {
      const auto rival = best.find(magnitude_of(grown));
      return rival == best.end() ||
             asymptotic_merit(grown) > asymptotic_merit(rival->second) + 1e-9;
    };
    const auto grow = [&](std::size_t feature) {
      auto grown = std::make_unique<Pattern>(entry.second);
      if (!extend(*grown, features_[feature]) || grown->bytes > room || !is_best(*grown))
        grown.reset();
      return grown;
    };
    for (auto& grown : detail::map_steps(features_.size(), kFeaturesPerTask, stop, grow)) {
      if (grown && is_best(*grown)) best.insert_or_assign(magnitude_of(*grown), std::move(*grown));
    }
  }
  best.erase(-1);
  return best;
}

std::vector<Pattern> PatternChooser::ladder(double room, const detail::Stop& stop) const {
  const std::map<int, Pattern> best = best_by_magnitude(room, stop);
  std::vector<Pattern> rungs;
  for (double last = 0;;) {
    const Pattern* next = nullptr;
    const double cheap = rungs.empty() ? kFirstRungNanoseconds : last * kMostRungRatio;
    // The most merit among the cheap ones, or else the cheapest. The first is just the strongest.
    const auto rank = [&](const Pattern& each) {
      if (each.build_nanoseconds > cheap) return std::pair(false, -each.build_nanoseconds);
      return std::pair(true, rungs.empty() ? each.strength : merit(each));
    };
    for (const auto& [magnitude, pattern] : best) {
      if (pattern.build_nanoseconds < last * kLeastRungRatio) continue;
      if (!rungs.empty() && pattern.strength < rungs.back().strength + std::log(2)) continue;
      if (next == nullptr || rank(pattern) > rank(*next)) next = &pattern;
    }
    if (next == nullptr) return rungs;
    last = rungs.emplace_back(*next).build_nanoseconds;
  }
}

std::vector<PatternViews> PatternChooser::companions_of(const Pattern& pattern) const {
  constexpr double kShare = kCompanionShare / kMostCompanions;
  Colouring covered = puzzle_.blank;
  choose_views(puzzle_, pattern.colouring, covered);
  std::vector<PatternViews> all;
  while (all.size() < kMostCompanions) {
    Pattern companion = empty_pattern();
    for (std::size_t piece = 0; piece < puzzle_.slots; ++piece) {
      const Colouring feature = kind_alone(puzzle_, puzzle_.full, static_cast<Slot>(piece));
      Pattern larger = companion;
      if (refined(covered, feature) == covered || !extend(larger, feature)) continue;
      if (larger.bytes > pattern.bytes * kShare ||
          larger.build_nanoseconds > pattern.build_nanoseconds * kShare) {
        break;
      }
      companion = std::move(larger);
    }
    if (companion.colouring == puzzle_.blank) break;
    all.push_back({companion, choose_views(puzzle_, companion.colouring, covered)});
  }
  return all;
}

std::optional<Pattern> PatternChooser::pattern_showing(const Colouring& colouring) const {
  Pattern pattern = empty_pattern();
  for (const Colouring& feature : features_of(puzzle_, colouring)) extend(pattern, feature);
  return pattern.colouring == colouring ? std::optional(std::move(pattern)) : std::nullopt;
}

Pattern PatternChooser::pattern_of(const std::array<Colouring, 3>& coordinates) const {
  Pattern pattern{.coordinates = coordinates, .colouring = puzzle_.blank};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    pattern.sizes[axis] = std::round(puzzle_.arrangements(coordinates[axis]));
    pattern.colouring = refined(pattern.colouring, coordinates[axis]);
  }
  estimate(pattern);
  return pattern;
}

}  // namespace strata::puzzles
