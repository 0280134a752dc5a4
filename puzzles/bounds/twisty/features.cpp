#include "puzzles/bounds/twisty/features.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "puzzles/bounds/twisty/coordinate.hpp"

namespace strata::puzzles {
namespace {

/// How many features and generators are tried: fewer in a puzzle with many stickers.
constexpr std::size_t kFewestTries = 16;
constexpr std::size_t kMostFeatureTries = 96;
/// Each feature, and each generator, is tried some dozens of times on every sticker.
constexpr std::size_t kMostStickersTried = 1 << 14;

std::size_t most_tries(const StickerPuzzle& puzzle) {
  return std::clamp(kMostStickersTried / puzzle.stickers.size(), kFewestTries, kMostFeatureTries);
}

/// Stickers with the same `paint(slot, sticker)` get one colour, but never across blank's colours.
template <class Paint>
Colouring painted(const StickerPuzzle& puzzle, Paint paint) {
  Colouring paints(puzzle.stickers.size());
  for (Sticker sticker = 0; sticker < paints.size(); ++sticker) {
    paints[sticker] = static_cast<Sticker>(paint(puzzle.stickers.slot_of(sticker), sticker));
  }
  return refined(puzzle.blank, paints);
}

/// What a chain of ever smaller subgroups leaves unchanged, as in Thistlethwaite's method. It is
/// found from the bottom, by adding the generator that mixes the least.
std::vector<Colouring> subgroup_chain(const StickerPuzzle& puzzle) {
  std::vector<std::vector<Sticker>> generators = puzzle.generators;
  std::vector<Colouring> chain{puzzle.full};
  while (chain.back() != puzzle.blank) {
    std::erase_if(generators, [&](const auto& move) { return fixes(move, chain.back()); });
    std::pair<double, Colouring> best;
    for (std::size_t i = 0; i < std::min(generators.size(), most_tries(puzzle)); ++i) {
      Colouring next = mixed(chain.back(), generators[i]);
      if (const double size = puzzle.arrangements(next); size > best.first) best = {size, next};
    }
    chain.push_back(best.second);
  }
  std::ranges::reverse(chain);
  return chain;
}

/// The orbit's pieces all alike, with twists counted as `from` counts them.
Colouring twists_alone(const StickerPuzzle& puzzle, const Colouring& from, Slot orbit) {
  return painted(puzzle, [&](Slot slot, Sticker sticker) {
    if (puzzle.orbit_of(slot) != orbit) return Sticker{0};
    return from[sticker] - puzzle.stickers.first(puzzle.kind_of(from, slot));
  });
}

/// Where the pieces of one kind in `from` are, with no twists.
Colouring places_alone(const StickerPuzzle& puzzle, const Colouring& from, Slot kind) {
  return painted(puzzle, [&](Slot slot, Sticker) { return puzzle.kind_of(from, slot) == kind; });
}

bool shows_all_twists(const StickerPuzzle& puzzle, const Colouring& colouring, Slot orbit) {
  for (std::size_t slot = orbit; slot < puzzle.slots; ++slot) {
    if (puzzle.orbit_of(slot) != orbit) continue;
    if (puzzle.twists_seen(colouring, slot) != puzzle.stickers.twists(slot)) return false;
  }
  return true;
}

}  // namespace

Colouring kind_alone(const StickerPuzzle& puzzle, const Colouring& from, Slot kind) {
  return painted(puzzle, [&](Slot slot, Sticker sticker) {
    return puzzle.kind_of(from, slot) == kind ? from[sticker] + 1 : 0;
  });
}

std::vector<Colouring> list_features(const StickerPuzzle& puzzle, double most_values) {
  std::vector<Colouring> features;
  std::set<Colouring> seen{puzzle.blank};
  const auto add = [&](const Colouring& feature) {
    if (puzzle.arrangements(feature) < most_values && seen.insert(feature).second) {
      features.push_back(feature);
    }
  };
  const std::vector<Colouring> chain = subgroup_chain(puzzle);
  // A slot that no move changes tells nothing, and a definition may have thousands.
  const auto is_still = [&](std::size_t slot) {
    const Sticker first = puzzle.stickers.first(slot);
    return std::ranges::all_of(puzzle.moves,
                               [&](const auto& move) { return move[first] == first; });
  };
  for (std::size_t slot = 0; slot < puzzle.slots; ++slot) {
    const Slot orbit = puzzle.orbit_of(static_cast<Slot>(slot));
    if (orbit != slot || is_still(slot)) continue;
    const auto first = std::ranges::find_if(
        chain, [&](const Colouring& each) { return shows_all_twists(puzzle, each, orbit); });
    if (first != chain.end()) add(twists_alone(puzzle, *first, orbit));
  }
  for (const Colouring& link : chain) {
    for (Slot kind = 0; kind < puzzle.slots && features.size() < most_tries(puzzle); ++kind) {
      if (puzzle.kind_of(link, kind) != kind || is_still(kind)) continue;
      // Where the group is, that with its twists, and where each of its pieces is.
      add(places_alone(puzzle, link, kind));
      add(kind_alone(puzzle, link, kind));
      add(painted(puzzle, [&](Slot slot, Sticker) {
        return puzzle.kind_of(link, slot) == kind ? puzzle.kind_of(puzzle.full, slot) + 1 : 0;
      }));
    }
  }
  return features;
}

std::vector<Colouring> features_of(const StickerPuzzle& puzzle, const Colouring& colouring) {
  std::vector<Colouring> features;
  for (const Slot orbit : ids_below(puzzle.slots)) {
    if (puzzle.orbit_of(orbit) != orbit) continue;
    Colouring whole = painted(puzzle, [&](Slot slot, Sticker sticker) {
      return puzzle.orbit_of(slot) == orbit ? colouring[sticker] + 1 : 0;
    });
    if (puzzle.arrangements(whole) <= Coordinate::kMostValues) {
      features.push_back(std::move(whole));
      continue;
    }
    const bool has_twists_apart = shows_all_twists(puzzle, colouring, orbit);
    if (has_twists_apart) features.push_back(twists_alone(puzzle, colouring, orbit));
    for (const Slot kind : ids_below(puzzle.slots) | std::views::drop(orbit)) {
      if (puzzle.orbit_of(kind) != orbit || puzzle.kind_of(colouring, kind) != kind) continue;
      features.push_back(has_twists_apart ? places_alone(puzzle, colouring, kind)
                                          : kind_alone(puzzle, colouring, kind));
    }
  }
  return features;
}

}  // namespace strata::puzzles
