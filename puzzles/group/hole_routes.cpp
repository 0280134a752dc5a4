#include "puzzles/group/hole_routes.hpp"

#include <algorithm>
#include <cstddef>

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

std::size_t count_slots_reached(const std::vector<HoleRoutes::Region>& regions,
                                const std::vector<std::vector<Slot>>& neighbours) {
  std::vector<bool> seen(neighbours.size());
  std::vector<Slot> reached;
  const auto visit = [&](Slot slot) {
    if (!seen[slot]) reached.push_back(slot);
    seen[slot] = true;
  };
  for (const HoleRoutes::Region& region : regions) visit(region.front());
  std::size_t done = 0;
  while (done < reached.size()) std::ranges::for_each(neighbours[reached[done++]], visit);
  return reached.size();
}

}  // namespace

HoleRoutes::HoleRoutes(const Model& model, const State& goal)
    : hole_(model.hole), homeward_(model.slots()) {
  Neighbours forwards(model.slots());
  Neighbours backwards(model.slots());
  Neighbours either_way(model.slots());
  for (const Move& move : model.moves) {
    const Slot from = *move.hole;
    const Slot to = move.takes[from];
    forwards[from].push_back(to);
    backwards[to].push_back(from);
    either_way[from].push_back(to);
    either_way[to].push_back(from);
  }
  for (std::vector<Slot>& slots : either_way) {
    std::ranges::sort(slots);
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  }
  for (std::size_t slot = 0; slot < goal.size(); ++slot) {
    if (goal[slot].label != hole_ || homeward_[slot]) continue;
    add_region(static_cast<Slot>(slot), either_way);
    hole_places_ *= regions_.back().size();
    hole_choices_ *= std::ranges::count_if(regions_.back(),
                                           [&](Slot each) { return goal[each].label == hole_; });
  }
  const std::size_t in_regions = count_slots_reached(regions_, either_way);
  is_reversible_ = count_slots_reached(regions_, forwards) == in_regions &&
                   count_slots_reached(regions_, backwards) == in_regions;
}

void HoleRoutes::add_region(Slot home, const Neighbours& neighbours) {
  Region& region = regions_.emplace_back(1, home);
  homeward_[home] = home;
  for (std::size_t done = 0; done < region.size(); ++done) {
    const Slot slot = region[done];
    for (const Slot next : neighbours[slot]) {
      if (!homeward_[next]) {
        homeward_[next] = slot;
        region.push_back(next);
      } else if (slot < next && homeward_[slot] != next) {
        shortcuts_.emplace_back(slot, next);
      }
    }
  }
}

template <class Content>
void HoleRoutes::walk_home(Slot from, std::vector<Content>& slots) const {
  for (Slot slot = from; homeward_[slot] != slot; slot = *homeward_[slot]) {
    std::swap(slots[slot], slots[*homeward_[slot]]);
  }
}

template <class Content>
void HoleRoutes::walk_out(Slot to, std::vector<Content>& slots) const {
  // Routes are stored from the far end, so carry each piece one slot homeward from there.
  Content carried = slots[to];
  for (Slot slot = to; homeward_[slot] != slot; slot = *homeward_[slot]) {
    std::swap(carried, slots[*homeward_[slot]]);
  }
  slots[to] = carried;
}

std::vector<Move> HoleRoutes::tours() const {
  std::vector<Move> moves;
  for (const auto& [from, to] : shortcuts_) {
    std::vector<Slot>& takes = moves.emplace_back(identity_move(homeward_.size())).takes;
    walk_out(from, takes);
    std::swap(takes[from], takes[to]);
    walk_home(to, takes);
  }
  return moves;
}

std::vector<Move> HoleRoutes::swaps() const {
  std::vector<Move> moves;
  for (const Region& region : regions_) {
    for (const Slot slot : region) {
      if (slot == region.front()) continue;
      moves.push_back(slide(homeward_.size(), slot, *homeward_[slot], {}));
    }
  }
  return moves;
}

bool HoleRoutes::gather_holes(State& state) const {
  for (const Region& region : regions_) {
    const auto hole =
        std::ranges::find_if(region, [&](Slot slot) { return state[slot].label == hole_; });
    if (hole == region.end()) return false;
    walk_home(*hole, state);
  }
  return true;
}

State HoleRoutes::with_farthest_holes_home(State state) const {
  const auto is_hole = [&](Slot slot) { return state[slot].label == hole_; };
  for (const Region& region : regions_) {
    walk_home(*std::find_if(region.rbegin(), region.rend(), is_hole), state);
  }
  return state;
}

void HoleRoutes::scatter_holes(Random& random, State& state) const {
  for (const Region& region : regions_) walk_out(region[random.below(region.size())], state);
}

}  // namespace strata::puzzles
