#include "puzzles/model/fingerprint.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "engine/core/hash.hpp"
#include "puzzles/model/goals.hpp"

namespace strata::puzzles {

std::uint64_t fingerprint(const Model& model, const State& root) {
  constexpr std::uint64_t kNone = ~std::uint64_t{0};
  std::uint64_t hash = 0;
  std::vector<std::uint64_t> words;
  const auto add = [&](auto... numbers) { (words.push_back(numbers), ...); };
  // Hashed a part at a time, since the moves of a large model would fill much memory.
  const auto end_part = [&] {
    add(hash);
    hash = detail::checksum(std::span(words));
    words.clear();
  };

  add(model.cases_are_targets, model.hole ? *model.hole : kNone);
  for (const PieceSet& set : model.sets) add(set.slots, set.labels, set.twists);
  end_part();
  for (const Label& label : model.labels) add(label.twists);
  for (const State& goal : model.goals.empty() ? std::span(&root, 1) : model.goals) {
    for (const Cell& cell : goal) {
      // Stored files have `?` as the twist 0, so `?:0` and the like count from 1.
      add(cell.label, cell == kAnyCell ? 0U : cell.twist + (asks_only_twist(cell) ? 1U : 0U));
    }
  }
  // A wildcard does not say how many of each piece there are.
  if (!model.goals.empty()) {
    for (const std::size_t pieces : count_labels(model, root)) add(pieces);
  }
  end_part();
  std::vector<Ban> bans = model.bans;
  std::ranges::sort(bans);
  for (const Ban& ban : bans) add(ban.slot, ban.label);
  end_part();
  for (const Move& move : model.moves) {
    add(move.hole ? *move.hole : kNone);
    for (std::size_t slot = 0; slot < model.slots(); ++slot)
      add(move.takes[slot], move.twists[slot]);
    end_part();
  }
  return hash;
}

}  // namespace strata::puzzles
