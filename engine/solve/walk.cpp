#include "engine/solve/walk.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/core/hash.hpp"

namespace strata::detail {
namespace {

class Walkers {
 public:
  Walkers(const Graph& graph, const DepthMap& map, Direction inward, std::span<const Word> states)
      : graph_(graph),
        map_(map),
        extent_(map.extent()),
        inward_(inward),
        width_(graph.width()),
        here_(states.begin(), states.end()),
        before_(here_),
        neighbours_(width_) {}

  void walk(std::span<std::uint32_t> depths) {
    for (std::uint32_t id = 0; id < depths.size(); ++id) {
      if (depths[id] != kOutside) walking_.push_back({.id = id, .depth = depths[id]});
    }
    for (std::uint32_t moves = 0; !walking_.empty(); ++moves) {
      if (moves > extent_.radius + 1) throw_broken_path();
      neighbours_.clear();
      choosing_.clear();
      for (Walker walker : walking_) {
        const Word* here = &here_[walker.id * width_];
        if (walker.depth == 0 && (extent_.is_exact() || extent_.space->is_seed(here))) {
          depths[walker.id] = moves;
          continue;
        }
        walker.depth = extent_.one_closer(walker.depth);
        walker.next = static_cast<std::uint32_t>(neighbours_.size());
        graph_.neighbours(here, inward_, neighbours_);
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
    tried_.resize(choosing_.size() * width_);
    std::size_t count = 0;
    for (Walker walker : choosing_) {
      const Word* before = &before_[walker.id * width_];
      if (walker.next < walker.end && same_state(neighbours_.state(walker.next), before, width_)) {
        ++walker.next;
      }
      if (walker.next == walker.end) throw_broken_path();
      if (walker.next + 1 == walker.end) {
        take_move(walker);
        continue;
      }
      copy_state(neighbours_.state(walker.next), &tried_[count * width_], width_);
      choosing_[count++] = walker;
    }
    depths_.resize(count);
    map_.depths_of(std::span(tried_).first(count * width_), depths_);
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
    Word* here = &here_[walker.id * width_];
    copy_state(here, &before_[walker.id * width_], width_);
    copy_state(neighbours_.state(walker.next), here, width_);
    log_.push_back({walker.id, neighbours_.move(walker.next)});
    walking_.push_back(walker);
  }

  const Graph& graph_;
  const DepthMap& map_;
  Extent extent_;
  Direction inward_;
  std::size_t width_;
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
  Walkers walkers(graph, map, inward, states);
  walkers.walk(depths);
  if (moves != nullptr) walkers.append_moves(depths, *moves);
}

void throw_broken_path() {
  throw std::logic_error("the puzzle's successors and predecessors do not agree");
}

}  // namespace strata::detail
