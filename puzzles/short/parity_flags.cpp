#include "puzzles/short/parity_flags.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

template <class Permutation>
std::uint8_t parity_on(const Model& model, const std::vector<Slot>& orbit,
                       const Permutation& permutation) {
  const auto is_in_orbit = [&](Slot slot) { return std::ranges::binary_search(orbit, slot); };
  return is_odd_on(model.set_of(orbit[0]), permutation, is_in_orbit) ? 1 : 0;
}

}  // namespace

ParityFlags::ParityFlags(Model plain) : model_(std::move(plain)), homes_(model_.labels.size()) {
  model_.goals.clear();
  for (std::size_t slot = 0; slot < model_.slots(); ++slot)
    homes_[model_.goal[slot].label] = static_cast<Slot>(slot);
  const std::vector<std::size_t> counts = count_labels(model_, model_.goal);
  // A parity that no move changes tells nothing, and nor does one that every move does.
  std::set<std::vector<bool>> known{std::vector<bool>(model_.moves.size(), false),
                                    std::vector<bool>(model_.moves.size(), true)};
  for (const std::vector<Slot>& orbit : slot_orbits(model_)) {
    if (std::ranges::any_of(orbit, [&](Slot slot) { return counts[model_.goal[slot].label] > 1; }))
      continue;
    std::vector<bool> parities;
    parities.reserve(model_.moves.size());
    for (const Move& move : model_.moves) parities.push_back(parity_on(model_, orbit, move) != 0);
    if (!known.insert(parities).second) continue;
    orbits_.push_back(orbit);
    for (std::size_t i = 0; Move & move : model_.moves) {
      move.takes.push_back(static_cast<Slot>(model_.slots()));
      move.twists.push_back(parities[i++] ? 1 : 0);
    }
    model_.add_set("parity", {"even"}, 2);
  }
}

State ParityFlags::flagged(State state) const {
  for (const std::vector<Slot>& orbit : orbits_) {
    std::vector<Origin> origins(state.size());
    for (std::size_t slot = 0; slot < origins.size(); ++slot)
      origins[slot].slot = static_cast<Slot>(slot);
    for (const Slot slot : orbit) origins[slot].slot = homes_[state[slot].label];
    // A piece that has left its orbit makes no permutation, and the case has no path anyway.
    std::vector<Slot> homes;
    homes.reserve(orbit.size());
    for (const Slot slot : orbit) homes.push_back(origins[slot].slot);
    std::ranges::sort(homes);
    const bool is_whole = homes == orbit;
    state.push_back({model_.goal[state.size()].label,
                     static_cast<std::uint16_t>(is_whole ? parity_on(model_, orbit, origins) : 0)});
  }
  return state;
}

}  // namespace strata::puzzles
