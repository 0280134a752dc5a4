#include "puzzles/group/piece_matcher.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace strata::puzzles {

PieceMatcher::PieceMatcher(const Model& model, State goal, const Factoring& factoring)
    : goal_(std::move(goal)),
      places_(factoring.places),
      constant_slots_(factoring.constant_slots),
      label_twists_(model.labels.size()),
      label_starts_(model.labels.size() + 1) {
  std::ranges::transform(model.labels, label_twists_.begin(), &Label::twists);
  for (const Factor& factor : factoring.factors) {
    const auto first = static_cast<std::uint16_t>(first_places_.size());
    first_places_.resize(first + factor.slots(), first);
  }
  for (std::size_t index = 0; index < places(); ++index) {
    const FactorPlace place = places_[index];
    const Cell cell = goal_[place.slot];
    pieces_.push_back({kind_of(cell, place),
                       {static_cast<std::uint16_t>(index - first_places_[index]),
                        static_cast<std::uint16_t>(net_twist(cell, place))}});
    ++label_starts_[cell.label + 1];
  }
  std::ranges::sort(pieces_, {}, &Piece::kind);
  std::partial_sum(label_starts_.begin(), label_starts_.end(), label_starts_.begin());
}

bool PieceMatcher::match(const State& state, std::span<Origin> element) const {
  for (const Slot slot : constant_slots_) {
    if (state[slot] != goal_[slot]) return false;
  }
  // How many pieces of each kind are used, kept at the kind's first piece.
  thread_local std::vector<std::uint16_t> used_by_kind;
  used_by_kind.assign(places(), 0);
  const std::span<std::uint16_t> used = used_by_kind;

  for (std::size_t index = 0; index < places(); ++index) {
    const FactorPlace place = places_[index];
    const Cell cell = state[place.slot];
    const Kind kind = kind_of(cell, place);
    const std::size_t end = label_starts_[cell.label + 1];
    std::size_t first = label_starts_[cell.label];
    if (first < end && pieces_[first].kind != kind) {
      const auto same_label = std::span(pieces_).subspan(first, end - first);
      first += std::ranges::lower_bound(same_label, kind, {}, &Piece::kind) - same_label.begin();
    }
    if (first == end) return false;
    const std::size_t next = first + used[first]++;
    if (next == end || pieces_[next].kind != kind) return false;

    const Origin in_goal = pieces_[next].in_goal;
    const unsigned twists = label_twists_[cell.label];
    const unsigned steps =
        twists == 1 ? 0 : (net_twist(cell, place) + twists - in_goal.twist) % twists / place.step;
    element[index] = {in_goal.slot, static_cast<std::uint16_t>(steps)};
  }
  return true;
}

State PieceMatcher::rearranged_goal(std::span<const Origin> element) const {
  State state = goal_;
  for (std::size_t index = 0; index < places(); ++index) {
    const FactorPlace to = places_[index];
    const FactorPlace from = places_[first_places_[index] + element[index].slot];
    Cell cell = goal_[from.slot];
    if (const unsigned twists = label_twists_[cell.label]; twists > 1) {
      const unsigned twist = net_twist(cell, from) + element[index].twist * to.step + to.offset;
      cell.twist = static_cast<std::uint16_t>(twist % twists);
    }
    state[to.slot] = cell;
  }
  return state;
}

mpz_class PieceMatcher::survey(SlotOrbit& orbit, std::size_t first_place) const {
  std::map<Kind, std::size_t> kinds;
  std::size_t twisted = 0;
  for (const FactorPlace place :
       std::span(places_).subspan(first_place + orbit.first_slot, orbit.slots)) {
    const Cell cell = goal_[place.slot];
    ++kinds[kind_of(cell, place)];
    if (label_twists_[cell.label] > 1) ++twisted;
  }
  orbit.has_identical_pieces = kinds.size() < orbit.slots;
  orbit.has_ignored_twist = orbit.twists > 1 && twisted < orbit.slots;

  std::vector<std::size_t> alike;
  alike.reserve(kinds.size());
  for (const auto& [kind, pieces] : kinds) alike.push_back(pieces);
  return count_arrangements(alike, orbit.twists, twisted);
}

unsigned PieceMatcher::net_twist(Cell cell, FactorPlace place) const {
  const unsigned twists = label_twists_[cell.label];
  if (twists == 1) return 0;
  return cell.twist + (cell.twist < place.offset ? twists : 0) - place.offset;
}

PieceMatcher::Kind PieceMatcher::kind_of(Cell cell, FactorPlace place) const {
  const unsigned remainder = place.step == 1 ? 0 : net_twist(cell, place) % place.step;
  return {cell.label, place.orbit, static_cast<std::uint16_t>(remainder)};
}

}  // namespace strata::puzzles
