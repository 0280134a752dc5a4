#include <stdexcept>

#include "engine/core/hash.hpp"
#include "engine/search/lookup.hpp"

namespace strata::detail {
namespace {

struct AmongStates {
  std::size_t width() const { return state_width; }
  bool is_seed(const Word* state) const { return space->is_seed(state); }
  void step_inward(const Word* state, Neighbours& out) const {
    graph.neighbours(state, inward, out);
  }
  void look_up(std::span<const Word> states, std::span<std::uint32_t> depths) const {
    map.depths_of(states, depths);
  }

  const Graph& graph;
  const DepthMap& map;
  Direction inward;
  std::size_t state_width = graph.width();
  const Space* space = map.extent().space;
};

/// Saves working out the index of every neighbour, which is most of a walk among states.
struct AmongIndices {
  static std::size_t width() { return 1; }
  bool is_seed(const Word* index) const { return map.is_seed(*index); }
  void step_inward(const Word* index, Neighbours& out) const { indexing.step_inward(*index, out); }
  void look_up(std::span<const Word> indices, std::span<std::uint32_t> depths) const {
    map.depths_at(indices, depths);
  }

  const IndexedMap& map;
  const Indexing& indexing = map.indexing();
};

template <class Ground>
class Walkers {
 public:
  Walkers(const Ground& ground, std::span<const Word> starts)
      : ground_(ground),
        extent_(ground.map.extent()),
        here_(starts.begin(), starts.end()),
        before_(here_),
        neighbours_(width()) {}

  void walk(std::span<std::uint32_t> depths) {
    for (std::uint32_t id = 0; id < depths.size(); ++id) {
      if (depths[id] != kOutside) walking_.push_back({.id = id, .depth = depths[id]});
    }
    for (std::uint32_t moves = 0; !walking_.empty(); ++moves) {
      if (moves > extent_.radius + 1) throw_broken_path();
      neighbours_.clear();
      choosing_.clear();
      for (Walker walker : walking_) {
        const Word* here = &here_[walker.id * width()];
        if (walker.depth == 0 && (extent_.is_exact() || ground_.is_seed(here))) {
          depths[walker.id] = moves;
          continue;
        }
        walker.depth = extent_.one_closer(walker.depth);
        walker.next = static_cast<std::uint32_t>(neighbours_.size());
        ground_.step_inward(here, neighbours_);
        walker.end = static_cast<std::uint32_t>(neighbours_.size());
        choosing_.push_back(walker);
      }
      walking_.clear();
      while (!choosing_.empty()) try_next_moves();
    }
  }

  void append_moves(std::span<const std::uint32_t> depths, std::vector<MoveId>& moves) const {
    std::vector<std::size_t> places(depths.size());
    std::size_t total = moves.size();
    for (std::size_t id = 0; id < depths.size(); ++id) {
      places[id] = total;
      total += depths[id] == kOutside ? 0 : depths[id];
    }
    moves.resize(total);
    for (const Taken& taken : log_) moves[places[taken.id]++] = taken.move;
  }

 private:
  struct Walker {
    std::uint32_t id = 0;
    /// As the map gives it: of the state that it stands on, or that it is looking for.
    std::uint32_t depth = 0;
    /// The neighbours that it has yet to try.
    std::uint32_t next = 0;
    std::uint32_t end = 0;
  };

  struct Taken {
    std::uint32_t id;
    MoveId move;
  };

  /// Looks up one neighbour for each walker. Neither the way back nor the last choice needs it.
  void try_next_moves() {
    tried_.resize(choosing_.size() * width());
    std::size_t count = 0;
    for (Walker walker : choosing_) {
      const Word* before = &before_[walker.id * width()];
      if (walker.next < walker.end && same_state(neighbours_.state(walker.next), before, width())) {
        ++walker.next;
      }
      if (walker.next == walker.end) throw_broken_path();
      if (walker.next + 1 == walker.end) {
        take_move(walker);
        continue;
      }
      copy_state(neighbours_.state(walker.next), &tried_[count * width()], width());
      choosing_[count++] = walker;
    }
    depths_.resize(count);
    ground_.look_up(std::span(tried_).first(count * width()), depths_);
    std::size_t left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      Walker walker = choosing_[i];
      if (depths_[i] == walker.depth) {
        take_move(walker);
      } else {
        ++walker.next;
        choosing_[left++] = walker;
      }
    }
    choosing_.resize(left);
  }

  void take_move(const Walker& walker) {
    Word* here = &here_[walker.id * width()];
    copy_state(here, &before_[walker.id * width()], width());
    copy_state(neighbours_.state(walker.next), here, width());
    log_.push_back({walker.id, neighbours_.move(walker.next)});
    walking_.push_back(walker);
  }

  std::size_t width() const { return ground_.width(); }

  Ground ground_;
  Extent extent_;
  std::vector<Word> here_;
  std::vector<Word> before_;
  Neighbours neighbours_;
  std::vector<Walker> walking_;
  std::vector<Walker> choosing_;
  std::vector<Word> tried_;
  std::vector<std::uint32_t> depths_;
  std::vector<Taken> log_;
};

}  // namespace

void walk_to_centre(const Graph& graph, const DepthMap& map, Direction inward,
                    std::span<const Word> states, std::span<std::uint32_t> depths,
                    std::vector<MoveId>* moves) {
  const auto walk = [&](auto walkers) {
    walkers.walk(depths);
    if (moves != nullptr) walkers.append_moves(depths, *moves);
  };
  const IndexedMap* indexed = map.by_index();
  if (indexed == nullptr || !indexed->indexing().can_step()) {
    walk(Walkers(AmongStates{graph, map, inward}, states));
    return;
  }
  std::vector<std::uint64_t> indices(depths.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] = indexed->indexing().index_of(&states[i * graph.width()]);
  }
  walk(Walkers(AmongIndices{*indexed}, indices));
}

void throw_broken_path() {
  throw std::logic_error("the puzzle's successors and predecessors do not agree");
}

}  // namespace strata::detail
