#include "puzzles/bounds/stickers.hpp"

#include <map>

namespace strata::puzzles {

Stickers::Stickers(const Model& model) {
  std::map<Cell, Sticker> first_seen;
  for (std::size_t slot = 0; slot < model.slots(); ++slot) {
    const Cell cell = model.goal[slot];
    const unsigned count = model.set_of(slot).twists;
    for (unsigned twist = 0; twist < count; ++twist) {
      const unsigned face = (twist + count - cell.twist) % model.labels[cell.label].twists;
      const Cell looks{cell.label, static_cast<std::uint16_t>(face)};
      goal_colours_.push_back(first_seen.emplace(looks, firsts_.back() + twist).first->second);
      slots_.push_back(static_cast<Slot>(slot));
    }
    firsts_.push_back(firsts_.back() + count);
  }
}

std::vector<Sticker> Stickers::images(const Move& move) const {
  std::vector<Sticker> images(size());
  for (Sticker to = 0; to < size(); ++to) {
    const Slot slot = slots_[to];
    images[first(move.takes[slot]) + to - first(slot)] = twisted(to, move.twists[slot]);
  }
  return images;
}

}  // namespace strata::puzzles
