#include "puzzles/bounds/stickers.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace strata::puzzles {
namespace {

/// `sizes` are those of the groups of pieces that look alike, in ascending order.
std::string describe_groups(const std::vector<std::size_t>& sizes, std::size_t pieces) {
  const auto single = static_cast<std::size_t>(std::ranges::count(sizes, 1));
  return single + 1 >= sizes.size() ? fmt::format("{} of {} pieces", single, pieces)
                                    : fmt::format("groups of {}", fmt::join(sizes, "+"));
}

}  // namespace

Stickers::Stickers(const Model& model) : sets_(model.sets) {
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

std::string Stickers::describe(std::span<const Sticker> colours) const {
  std::vector<std::string> sets;
  for (const PieceSet& set : sets_) {
    std::map<Slot, std::size_t> groups;
    std::size_t twisted = 0;
    for (std::size_t slot = set.first_slot; slot < set.first_slot + set.slots; ++slot) {
      ++groups[slot_of(colours[first(slot)])];
      twisted += twists(slot) > 1 && colours[first(slot)] != colours[first(slot) + 1] ? 1 : 0;
    }
    std::vector<std::size_t> sizes;
    sizes.reserve(groups.size());
    for (const auto& group : groups) sizes.push_back(group.second);
    std::ranges::sort(sizes);
    std::vector<std::string> seen;
    if (sizes.size() > 1) seen.push_back(describe_groups(sizes, set.slots));
    if (twisted > 0) seen.push_back(fmt::format("{} twist{}", twisted, twisted > 1 ? "s" : ""));
    if (!seen.empty()) sets.push_back(fmt::format("{}: {}", set.name, fmt::join(seen, ", ")));
  }
  return fmt::to_string(fmt::join(sets, "; "));
}

std::string describe_labels(const Model& model, std::span<const LabelId> labels) {
  std::string text;
  for (const LabelId label : labels) text += (text.empty() ? "" : " ") + model.labels[label].name;
  return text;
}

}  // namespace strata::puzzles
