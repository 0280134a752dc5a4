#include "puzzles/bounds/twisty/colouring.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "puzzles/model/moves.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

/// The group that these generate. Empty if it has more than `most`.
std::vector<Symmetry> generated_by(std::span<const Symmetry> generators, const Symmetry& identity,
                                   std::size_t most) {
  std::vector<Symmetry> group{identity};
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const Symmetry& generator : generators) {
      Symmetry product = composed(group[i], generator);
      if (std::ranges::count(group, product.stickers, &Symmetry::stickers) > 0) continue;
      if (group.size() == most) return {};
      group.push_back(std::move(product));
    }
  }
  return group;
}

}  // namespace

Colouring refined(const Colouring& a, const Colouring& b) {
  Colouring both(a.size());
  // Chains the colours into which each of `a`'s splits.
  std::vector<Sticker> next(a.size());
  for (Sticker sticker = 0; sticker < a.size(); ++sticker) {
    Sticker colour = a[sticker];
    for (; b[colour] != b[sticker]; colour = next[colour]) {
      if (next[colour] == 0) next[colour] = sticker;
    }
    both[sticker] = colour;
  }
  return both;
}

Colouring mixed(const Colouring& colouring, std::span<const Sticker> move) {
  DisjointSets colours(colouring.size());
  for (Sticker from = 0; from < move.size(); ++from) {
    colours.join(colouring[from], colouring[move[from]]);
  }
  Colouring result = colouring;
  for (Sticker& colour : result) colour = static_cast<Sticker>(colours.find(colour));
  return result;
}

Colouring seen_through(const Colouring& colouring, const Symmetry& symmetry) {
  std::vector<Sticker> firsts(colouring.size());
  for (auto sticker = static_cast<Sticker>(colouring.size()); sticker-- > 0;) {
    firsts[colouring[symmetry.stickers[sticker]]] = sticker;
  }
  Colouring seen = symmetry.stickers;
  for (Sticker& image : seen) image = firsts[colouring[image]];
  return seen;
}

bool fixes(std::span<const Sticker> move, const Colouring& colouring) {
  for (Sticker from = 0; from < move.size(); ++from) {
    if (colouring[move[from]] != colouring[from]) return false;
  }
  return true;
}

bool preserves(const Symmetry& symmetry, const Colouring& colouring) {
  const std::vector<Sticker>& images = symmetry.stickers;
  for (Sticker sticker = 0; sticker < images.size(); ++sticker) {
    if (colouring[images[sticker]] != colouring[images[colouring[sticker]]]) return false;
  }
  return true;
}

StickerPuzzle::StickerPuzzle(const Model& model, const detail::Stop& stop)
    : StickerPuzzle(model, Unsymmetric{}) {
  symmetries = find_symmetries(model, kMostSymmetries, stop);
}

StickerPuzzle::StickerPuzzle(const Model& model, Unsymmetric)
    : stickers(model),
      slots(model.slots()),
      reversible_(longest_undo(model) == 1),
      twist_laws_(slots) {
  Colouring by_orbit(stickers.size());
  for (const std::vector<Slot>& orbit : slot_orbits(model)) {
    unsigned law = stickers.twists(orbit[0]);
    for (const Slot slot : orbit) {
      std::fill_n(&by_orbit[stickers.first(slot)], law, stickers.first(orbit[0]));
    }
    for (const Move& move : model.moves) {
      unsigned sum = 0;
      for (const Slot slot : orbit) sum += move.twists[slot];
      law = std::gcd(law, sum);
    }
    twist_laws_[orbit[0]] = law;
  }
  blank = full = refined(stickers.goal_colours(), by_orbit);
  std::vector<Sticker> identity(stickers.size());
  std::iota(identity.begin(), identity.end(), 0);
  std::set<std::vector<Sticker>> seen{std::move(identity)};
  for (const Move& move : model.moves) {
    blank = mixed(blank, moves.emplace_back(stickers.images(move)));
    for (auto each : {moves.back(), stickers.images(compose(model, move, move))}) {
      if (seen.insert(each).second) generators.push_back(std::move(each));
    }
  }
}

unsigned StickerPuzzle::twists_seen(const Colouring& colouring, std::size_t slot) const {
  const Sticker* colours = &colouring[stickers.first(slot)];
  unsigned seen = 1;
  while (seen < stickers.twists(slot) && colours[seen] != colours[0]) ++seen;
  return seen;
}

double StickerPuzzle::arrangements(const Colouring& colouring) const {
  struct Tally {
    unsigned in_orbit = 0;
    unsigned of_kind = 0;
    unsigned law = 0;
  };
  std::vector<Tally> tallies(slots);
  double count = 1;
  const auto scale = [&](unsigned times, unsigned over) {
    // Most orbits are blank. Leaving them out changes no rounding while the products are exact.
    constexpr double kLargestExact = 0x1p36;
    if (times != over || count > kLargestExact) count = count * times / over;
  };
  // Backwards, since an orbit ends at the slot that names it.
  for (std::size_t slot = slots; slot-- > 0;) {
    Tally& orbit = tallies[orbit_of(slot)];
    scale(++orbit.in_orbit, ++tallies[kind_of(colouring, slot)].of_kind);
    if (stickers.twists(slot) == 1) continue;
    const unsigned seen = twists_seen(colouring, slot);
    const unsigned unchanging = twists_seen(blank, slot);
    scale(seen, unchanging);
    if (orbit.law != seen) orbit.law = std::gcd(orbit.law, seen);
    if (orbit_of(slot) != slot) continue;
    const unsigned law = std::gcd(orbit.law, twist_laws_[slot]);
    scale(std::gcd(law, unchanging), law);
  }
  return count;
}

bool StickerPuzzle::has_inverse(const Colouring& colouring) const {
  // Among identical pieces, the inverse depends on which is taken for which.
  std::vector<bool> painted(slots);
  std::vector<bool> ambiguous(slots);
  for (Sticker sticker = 0; sticker < stickers.size(); ++sticker) {
    const Slot orbit = orbit_of(stickers.slot_of(sticker));
    if (colouring[sticker] != blank[sticker]) painted[orbit] = true;
    if (full[sticker] != sticker) ambiguous[orbit] = true;
    if (painted[orbit] && ambiguous[orbit]) return false;
  }
  return reversible_;
}

std::vector<Place> StickerPuzzle::solved_places() const {
  std::vector<Place> places(slots);
  for (std::size_t piece = 0; piece < slots; ++piece) {
    places[piece] = static_cast<Place>(stickers.first(piece));
  }
  return places;
}

std::vector<Symmetry> group_preserving(const StickerPuzzle& puzzle,
                                       std::span<const Colouring> colourings, std::size_t most) {
  std::vector<Symmetry> generators;
  std::vector<Symmetry> group{puzzle.symmetries[0]};
  for (const Symmetry& each : puzzle.symmetries) {
    if (std::ranges::count(group, each.stickers, &Symmetry::stickers) > 0 ||
        !std::ranges::all_of(colourings, [&](const auto& one) { return preserves(each, one); })) {
      continue;
    }
    generators.push_back(each);
    std::vector<Symmetry> larger = generated_by(generators, group[0], most);
    if (larger.empty()) {
      generators.pop_back();
    } else {
      group = std::move(larger);
    }
  }
  return group;
}

}  // namespace strata::puzzles
