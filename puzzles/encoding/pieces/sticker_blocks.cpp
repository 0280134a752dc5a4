#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "puzzles/encoding/pieces/piece_model.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

/// For each slot of one orbit, its image.
using SlotMap = std::map<Slot, Slot>;

std::size_t cycle_length(const SlotMap& map, Slot start) {
  std::size_t length = 1;
  for (Slot slot = map.at(start); slot != start; slot = map.at(slot)) ++length;
  return length;
}

class StickerBlockFinder {
 public:
  StickerBlockFinder(const Model& model, const State& root, std::span<const Field> fields)
      : model_(model), fields_(fields), movers_(model.slots()), orbit_of_(model.slots()) {
    for (const Move& move : model.moves) {
      for (std::size_t slot = 0; slot < movers_.size(); ++slot) {
        movers_[slot] = movers_[slot] * 0x9E3779B97F4A7C15 + (move.takes[slot] != slot ? 1 : 0);
      }
    }
    for (std::vector<Slot>& orbit : slot_orbits(model)) {
      if (std::ranges::all_of(orbit, [&](Slot s) { return root[s] == root[orbit[0]]; })) continue;
      for (const Slot slot : orbit) {
        orbit_of_[slot] = orbits_.size();
        moved_alike_[movers_[slot]].push_back(slot);
      }
      orbits_.push_back(std::move(orbit));
    }
  }

  std::vector<BlockOrbit> run() && {
    std::vector<BlockOrbit> found;
    for (std::vector<Slot>& orbit : orbits_) {
      if (!orbit.empty()) found.push_back(blocks_of(std::exchange(orbit, {})));
    }
    const auto is_plain = [](const BlockOrbit& orbit) { return orbit.blocks[0].size() == 1; };
    if (std::ranges::all_of(found, is_plain)) found.clear();
    return found;
  }

 private:
  /// Only slots that the same moves touch can be in one block.
  const std::vector<Slot>& candidates(Slot slot) const { return moved_alike_.at(movers_[slot]); }

  /// The one map that takes `from` to `to` and commutes with the moves, if there is one.
  std::optional<SlotMap> commuting_map(Slot from, Slot to) {
    SlotMap map{{from, to}};
    std::vector<std::pair<Slot, Slot>> pairs{{from, to}};
    for (std::size_t done = 0; done < pairs.size(); ++done) {
      const auto [slot, image] = pairs[done];
      for (const Move& move : model_.moves) {
        const std::pair next(move.takes[slot], move.takes[image]);
        if (next == pairs[done]) continue;
        if (--steps_left_ < 0 || movers_[next.first] != movers_[next.second]) return std::nullopt;
        const auto [known, is_new] = map.insert(next);
        if (known->second != next.second) return std::nullopt;
        if (is_new) pairs.push_back(next);
      }
    }
    return map;
  }

  /// The rotation with the longest cycles that fit in a word. It may be the identity.
  SlotMap best_rotation(const std::vector<Slot>& orbit, Slot anchor) {
    SlotMap best;
    for (const Slot slot : orbit) best[slot] = slot;
    for (const Slot other : candidates(anchor)) {
      if (other == anchor || orbit_of_[other] != orbit_of_[anchor]) continue;
      std::optional<SlotMap> map = commuting_map(anchor, other);
      const std::size_t length = map ? cycle_length(*map, anchor) : 0;
      if (length > cycle_length(best, anchor) && length * fields_[anchor].bits() <= 64) {
        best = std::move(*map);
      }
    }
    return best;
  }

  /// Takes the orbits that it glues on out of `orbits_`.
  BlockOrbit blocks_of(const std::vector<Slot>& orbit) {
    const Slot anchor = std::ranges::min(orbit, {}, [&](Slot s) { return candidates(s).size(); });
    SlotMap rotation = best_rotation(orbit, anchor);
    BlockOrbit found{.twists = static_cast<unsigned>(cycle_length(rotation, anchor))};
    for (const Slot first : orbit) {
      std::vector<Slot> ring;
      for (Slot slot = first; rotation.contains(slot); slot = rotation.extract(slot).mapped()) {
        ring.push_back(slot);
      }
      if (!ring.empty()) found.blocks.push_back(std::move(ring));
    }

    unsigned bits = found.twists * fields_[anchor].bits();
    for (const Slot other : candidates(anchor)) {
      const unsigned more = found.twists * fields_[other].bits();
      if (orbits_[orbit_of_[other]].size() != orbit.size() || bits + more > 64) continue;
      const std::optional<SlotMap> glue = commuting_map(anchor, other);
      if (!glue) continue;
      for (std::vector<Slot>& block : found.blocks) {
        for (unsigned side = 0; side < found.twists; ++side) block.push_back(glue->at(block[side]));
      }
      orbits_[orbit_of_[other]].clear();
      bits += more;
    }
    return found;
  }

  const Model& model_;
  std::span<const Field> fields_;
  /// For each slot, a hash of the moves that touch it.
  std::vector<std::uint64_t> movers_;
  std::map<std::uint64_t, std::vector<Slot>> moved_alike_;
  /// An orbit that has been dealt with is empty.
  std::vector<std::vector<Slot>> orbits_;
  std::vector<std::size_t> orbit_of_;
  /// A puzzle too large to look through keeps the rest of its stickers apart.
  static constexpr std::int64_t kMostSteps = 1 << 20;
  std::int64_t steps_left_ = kMostSteps;
};

}  // namespace

std::vector<BlockOrbit> find_sticker_blocks(const Model& model, const State& root,
                                            std::span<const Field> fields) {
  const auto is_twisted = [](const PieceSet& set) { return set.twists > 1; };
  if (!moves_are_always_legal(model) || std::ranges::any_of(model.sets, is_twisted)) return {};
  return StickerBlockFinder(model, root, fields).run();
}

}  // namespace strata::puzzles
