#include "puzzles/group/factoring.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>

namespace strata::puzzles {
namespace {

class FactorSplitter {
 public:
  FactorSplitter(const Model& model, const State& goal, std::span<const Move> moves)
      : model_(model), goal_(goal), moves_(moves), notes_(model.slots()), linked_(model.slots()) {}

  Factoring run() {
    for (std::size_t slot = 0; slot < notes_.size(); ++slot) {
      if (!notes_[slot].orbit) trace_orbit(static_cast<Slot>(slot));
    }
    std::vector<std::optional<std::size_t>> orbit_of_move(moves_.size());
    std::ranges::transform(moves_, orbit_of_move.begin(),
                           [&](const Move& move) { return link_orbits_changed_by(move); });
    lay_out_factors();
    moves_of_factor_.resize(result_.factors.size());
    for (std::size_t index = 0; index < moves_.size(); ++index) {
      if (!orbit_of_move[index]) continue;
      const std::size_t factor = orbits_[*orbit_of_move[index]].factor;
      moves_of_factor_[factor].push_back(&moves_[index]);
      ++result_.factors[factor].generators;
    }
    return result_;
  }

  Rearrangement generator(std::size_t index, std::size_t number) const {
    const Move& move = *moves_of_factor_[index][number];
    const Factor& factor = result_.factors[index];
    Rearrangement made(factor.slots());
    const std::span<const FactorPlace> places =
        std::span(result_.places).subspan(first_places_[index]);
    for (const SlotOrbit& orbit : factor.orbits) {
      for (std::size_t slot = orbit.first_slot; slot < orbit.end(); ++slot) {
        const FactorPlace place = places[slot];
        made[slot].slot = notes_[move.takes[place.slot]].slot_in_factor;
        if (orbit.twists == 1) continue;
        const unsigned twist = net_twist(move, place.slot, orbit.twists * place.step);
        made[slot].twist = static_cast<std::uint16_t>(twist / place.step);
      }
    }
    return made;
  }

 private:
  struct SlotNote {
    std::optional<std::uint16_t> orbit;
    std::uint8_t offset = 0;
    std::uint16_t slot_in_factor = 0;
  };

  struct OrbitNote {
    std::vector<Slot> slots;
    /// The set's twists, or 1 if every piece here ignores them.
    unsigned twists = 1;
    unsigned step = 1;
    /// All the orbit's pieces look the same, so nothing that happens here shows.
    bool is_blank = false;
    std::size_t factor = 0;
  };

  /// Chooses the offsets so that the moves which first reach each slot turn nothing.
  void trace_orbit(Slot start) {
    const auto index = static_cast<std::uint16_t>(orbits_.size());
    const unsigned twists = model_.set_of(start).twists;
    OrbitNote orbit{.slots = {start}};
    notes_[start].orbit = index;
    for (std::size_t done = 0; done < orbit.slots.size(); ++done) {
      if (traced_slots_ + orbit.slots.size() == notes_.size()) break;
      const Slot slot = orbit.slots[done];
      for (const Move& move : moves_) {
        SlotNote& source = notes_[move.takes[slot]];
        if (source.orbit) continue;
        source.orbit = index;
        source.offset =
            static_cast<std::uint8_t>((notes_[slot].offset + twists - move.twists[slot]) % twists);
        orbit.slots.push_back(move.takes[slot]);
      }
    }
    traced_slots_ += orbit.slots.size();
    std::ranges::sort(orbit.slots);
    orbit.is_blank = true;
    for (const Slot slot : orbit.slots) {
      orbit.twists = std::max(orbit.twists, model_.labels[goal_[slot].label].twists);
      orbit.is_blank &= orbit.twists == 1 && goal_[slot] == goal_[start];
    }
    orbit.step = orbit.twists;
    orbits_.push_back(std::move(orbit));
  }

  /// The move's twist into the slot, with the offsets taken off.
  unsigned net_twist(const Move& move, std::size_t slot, unsigned twists) const {
    if (twists == 1) return 0;
    return (move.twists[slot] + notes_[move.takes[slot]].offset + twists - notes_[slot].offset) %
           twists;
  }

  /// Also refines the orbits' steps. Returns one such orbit, if the move does anything that shows.
  std::optional<std::size_t> link_orbits_changed_by(const Move& move) {
    std::optional<std::size_t> previous;
    for (std::size_t slot = 0; slot < notes_.size(); ++slot) {
      if (move.takes[slot] == slot && move.twists[slot] == 0) continue;
      const std::size_t index = *notes_[slot].orbit;
      OrbitNote& orbit = orbits_[index];
      if (orbit.is_blank) continue;
      if (orbit.step > 1) orbit.step = std::gcd(orbit.step, net_twist(move, slot, orbit.twists));
      if (previous && *previous != index) linked_.join(*previous, index);
      previous = index;
    }
    return previous;
  }

  void lay_out_factors() {
    std::vector<std::vector<std::size_t>> members(orbits_.size());
    for (std::size_t index = 0; index < orbits_.size(); ++index) {
      const OrbitNote& orbit = orbits_[index];
      if (orbit.is_blank || (orbit.slots.size() == 1 && orbit.step == orbit.twists)) {
        std::ranges::copy(orbit.slots, std::back_inserter(result_.constant_slots));
      } else {
        members[linked_.find(index)].push_back(index);
      }
    }
    std::uint16_t orbits_placed = 0;
    for (const std::vector<std::size_t>& indices : members) {
      if (indices.empty()) continue;
      first_places_.push_back(result_.places.size());
      result_.factors.emplace_back();
      for (const std::size_t index : indices) add_to_last_factor(orbits_[index], orbits_placed++);
    }
  }

  void add_to_last_factor(OrbitNote& orbit, std::uint16_t number) {
    const auto slots_so_far = [&] { return result_.places.size() - first_places_.back(); };
    orbit.factor = result_.factors.size() - 1;
    result_.factors.back().orbits.push_back({.first_slot = slots_so_far(),
                                             .slots = orbit.slots.size(),
                                             .twists = orbit.twists / orbit.step});
    for (const Slot slot : orbit.slots) {
      notes_[slot].slot_in_factor = static_cast<std::uint16_t>(slots_so_far());
      result_.places.push_back(
          {slot, number, notes_[slot].offset, static_cast<std::uint8_t>(orbit.step)});
    }
  }

  const Model& model_;
  const State& goal_;
  std::span<const Move> moves_;
  std::vector<SlotNote> notes_;
  std::vector<OrbitNote> orbits_;
  /// The orbits of each factor.
  DisjointSets linked_;
  std::size_t traced_slots_ = 0;
  /// Where each factor starts among the places.
  std::vector<std::size_t> first_places_;
  std::vector<std::vector<const Move*>> moves_of_factor_;
  Factoring result_;
};

}  // namespace

Factoring factorise(const Model& model, const State& goal, std::span<const Move> moves) {
  const auto splitter = std::make_shared<FactorSplitter>(model, goal, moves);
  Factoring factoring = splitter->run();
  for (std::size_t index = 0; index < factoring.factors.size(); ++index) {
    factoring.factors[index].generator = [splitter, index](std::size_t number) {
      return splitter->generator(index, number);
    };
  }
  return factoring;
}

}  // namespace strata::puzzles
