#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/core/hash.hpp"
#include "engine/search/lookup.hpp"
#include "engine/search/walked_layer.hpp"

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
  Walkers(const Ground& ground, std::vector<Word> starts, const WalkedLayer* walked)
      : ground_(ground),
        walked_(walked),
        extent_(ground.map.extent()),
        here_(std::move(starts)),
        before_(here_),
        neighbours_(width()) {}

  void look_up(std::span<std::uint32_t> depths) const { ground_.look_up(here_, depths); }

  void walk(std::span<std::uint32_t> depths) {
    walking_.reserve(depths.size());
    choosing_.reserve(depths.size());
    picked_.resize(depths.size());
    for (std::uint32_t id = 0; id < depths.size(); ++id) {
      if (depths[id] != kOutside) walking_.push_back({.id = id, .depth = depths[id]});
    }
    for (std::uint32_t moves = 0; !walking_.empty(); ++moves) {
      if (moves > extent_.radius + 1) throw_broken_path();
      if (walked_ != nullptr) end_on_walked_layer(moves, depths);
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
    for (const Ending& ending : endings_)
      std::ranges::copy(walked_->path(ending.path), &moves[places[ending.id]]);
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

  struct Ending {
    std::uint32_t id;
    /// Its number in the walked layer.
    std::uint32_t path;
  };

  /// Ends the walks that have reached that layer after so many moves. A depth may be known only
  /// modulo something, so some that seem to have are farther out.
  void end_on_walked_layer(std::uint32_t moves, std::span<std::uint32_t> depths) {
    const std::uint32_t depth = walked_->depth() % extent_.modulus;
    std::size_t count = 0;
    std::size_t left = 0;
    for (const Walker walker : walking_) {
      const std::size_t may_be_there = walker.depth == depth ? 1 : 0;
      picked_[count] = walking_[left] = walker;
      count += may_be_there;
      left += 1 - may_be_there;
    }
    tried_.resize(count * width());
    for (std::size_t i = 0; i < count; ++i)
      copy_state(&here_[picked_[i].id * width()], &tried_[i * width()], width());
    paths_.resize(count);
    walked_->find(tried_, paths_.data());
    for (std::size_t i = 0; i < count; ++i) {
      if (paths_[i] == StateMap::kAbsent) {
        walking_[left++] = picked_[i];
      } else {
        __builtin_prefetch(walked_->path(paths_[i]).data());
        depths[picked_[i].id] = moves + walked_->depth();
        endings_.push_back({picked_[i].id, paths_[i]});
      }
    }
    walking_.resize(left);
  }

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
    std::size_t closer = 0;
    std::size_t left = 0;
    // Whether a neighbour is closer is much like a coin toss, so it must not be a branch.
    for (std::size_t i = 0; i < count; ++i) {
      Walker walker = picked_[closer] = choosing_[i];
      const std::size_t is_closer = depths_[i] == walker.depth ? 1 : 0;
      ++walker.next;
      choosing_[left] = walker;
      closer += is_closer;
      left += 1 - is_closer;
    }
    choosing_.resize(left);
    for (const Walker& walker : std::span(picked_).first(closer)) take_move(walker);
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
  const WalkedLayer* walked_;
  Extent extent_;
  std::vector<Word> here_;
  std::vector<Word> before_;
  Neighbours neighbours_;
  std::vector<Walker> walking_;
  std::vector<Walker> choosing_;
  /// Room for every walker, for those that a loop sets apart.
  std::vector<Walker> picked_;
  std::vector<Word> tried_;
  std::vector<std::uint32_t> depths_;
  std::vector<Taken> log_;
  std::vector<std::uint32_t> paths_;
  std::vector<Ending> endings_;
};

/// Calls `use` with walkers that stand on the states.
template <class Use>
void with_walkers(const Graph& graph, const DepthMap& map, Direction inward,
                  std::span<const Word> states, const WalkedLayer* walked, Use use) {
  std::vector<Word> keys = walk_keys(graph, map, states);
  if (walks_among_indices(map)) {
    use(Walkers(AmongIndices{*map.by_index()}, std::move(keys), walked));
  } else {
    use(Walkers(AmongStates{graph, map, inward}, std::move(keys), walked));
  }
}

}  // namespace

void walk_to_centre(const Graph& graph, const DepthMap& map, Direction inward,
                    std::span<const Word> states, std::span<std::uint32_t> depths,
                    std::vector<MoveId>* moves) {
  with_walkers(graph, map, inward, states, nullptr, [&](auto walkers) {
    walkers.walk(depths);
    if (moves != nullptr) walkers.append_moves(depths, *moves);
  });
}

void look_up_and_walk(const Graph& graph, const DepthMap& map, Direction inward,
                      std::span<const Word> states, std::span<std::uint32_t> depths,
                      std::vector<MoveId>* moves, const WalkedLayer* walked) {
  with_walkers(graph, map, inward, states, walked, [&](auto walkers) {
    walkers.look_up(depths);
    walkers.walk(depths);
    if (moves != nullptr) walkers.append_moves(depths, *moves);
  });
}

std::size_t walkers_at_once(const Graph& graph) {
  constexpr double kMostWalkers = 256;
  const double words_each = graph.degree() * static_cast<double>(graph.width());
  return static_cast<std::size_t>(
      std::clamp(Neighbours::kBatchWords / words_each, 1.0, kMostWalkers));
}

bool walks_among_indices(const DepthMap& map) {
  return map.by_index() != nullptr && map.by_index()->indexing().can_step();
}

std::vector<Word> walk_keys(const Graph& graph, const DepthMap& map, std::span<const Word> states) {
  if (!walks_among_indices(map)) return {states.begin(), states.end()};
  const Indexing& indexing = map.by_index()->indexing();
  const std::size_t width = graph.width();
  std::vector<Word> indices(states.size() / width);
  for (std::size_t i = 0; i < indices.size(); ++i)
    indices[i] = indexing.index_of(&states[i * width]);
  return indices;
}

void throw_broken_path() {
  throw std::logic_error("the puzzle's successors and predecessors do not agree");
}

}  // namespace strata::detail
