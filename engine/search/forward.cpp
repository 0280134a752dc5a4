#include "engine/search/forward.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "engine/core/hash.hpp"

namespace strata::detail {
namespace {

constexpr std::uint32_t kStartNumber = 1;
/// The table is kept sparse, since a collision is the only branch that cannot be predicted.
constexpr std::size_t kSlotsPerState = 4;

/// Keeps the first `used` items.
template <class T>
void grow_buffer(Buffer<T>& buffer, std::size_t used, std::size_t size, MemoryBudget& memory) {
  if (size <= buffer.size()) return;
  Buffer<T> larger(memory, size);
  std::copy_n(buffer.data(), used, larger.data());
  buffer = std::move(larger);
}

}  // namespace

std::optional<CaseAnswer> ForwardSearch::run(const Space& space, const Question& question,
                                             OpenCase& open, std::size_t most_states,
                                             const Context& context) {
  constexpr std::uint32_t kParentsAtOnce = 32;
  const Graph& graph = space.graph();
  width_ = graph.width();
  slot_count_ = size_ = edges_ = 0;
  layer_ends_.clear();
  Neighbours found(width_);
  copy_state(open.state, found.add(0), width_);
  make_room(1, context.memory);
  add_new<0>(found);

  std::uint32_t next = kStartNumber;
  for (std::uint32_t depth = 0; next < size_ && depth != open.limit(question); ++depth) {
    open.ruled_out = std::max(open.ruled_out, depth);
    layer_ends_.push_back(size_ - kStartNumber);
    for (const std::uint32_t layer_end = size_; next < layer_end;) {
      context.throw_if_stopped();
      if (size_ > most_states || edges_ > UINT32_MAX / 2) return std::nullopt;
      const std::uint32_t end = std::min(next + kParentsAtOnce, layer_end);
      context.count_nodes(end - next);
      expand(graph, std::exchange(next, end), end, found);
      make_room(found.size(), context.memory);
      const std::uint32_t first_new = size_;
      width_ == 1 ? add_new<1>(found) : width_ == 2 ? add_new<2>(found) : add_new<0>(found);
      for (std::uint32_t number = first_new; number < size_; ++number) {
        if (!space.is_seed(state(number))) continue;
        CaseAnswer answer{{Status::solved, depth + 1}};
        if (question.moves) trace_back(number, next, answer.moves);
        return answer;
      }
    }
  }
  return CaseAnswer{question.no_path()};
}

std::unique_ptr<BallMap> ForwardSearch::as_ball(const Graph& graph, const Context& context) const {
  const Word* start = state(kStartNumber);
  auto map = std::make_unique<BallMap>(graph, start, Direction::forward, context);
  map->ball().adopt({start, layer_ends_.back() * width_}, layer_ends_);
  return map;
}

void ForwardSearch::expand(const Graph& graph, std::uint32_t begin, std::uint32_t end,
                           Neighbours& out) {
  out.clear();
  for (std::uint32_t number = begin; number < end; ++number) {
    if (number == kStartNumber) {
      graph.neighbours(state(number), Direction::forward, out);
    } else {
      graph.successors_after(links_[number].move, state(number), out);
    }
    links_[number].edges_end = edges_ + static_cast<std::uint32_t>(out.size());
  }
}

void ForwardSearch::make_room(std::size_t more, MemoryBudget& memory) {
  constexpr std::size_t kFewestSlots = 4096;
  const std::size_t least = (size_ + more + 1) * kSlotsPerState;
  if (least <= slot_count_) return;
  slot_count_ = std::max(kFewestSlots, std::bit_ceil(2 * least));
  const std::size_t capacity = slot_count_ / kSlotsPerState;
  grow_buffer(states_, size_ * width_, capacity * width_, memory);
  grow_buffer(links_, size_, capacity, memory);
  grow_buffer(slots_, 0, slot_count_, memory);
  std::fill_n(slots_.data(), slot_count_, 0);
  for (std::uint32_t number = kStartNumber; number < size_; ++number) {
    slot_of(state(number), width_) = number;
  }
  size_ = std::max(size_, kStartNumber);
}

/// The slot that holds the state, or else the empty one that would. State 0 is a sentinel: with
/// the wanted state there, one test stops at either.
inline std::uint32_t& ForwardSearch::slot_of(const Word* wanted, std::size_t width) const {
  Word* const states = states_.data();
  const std::size_t last = slot_count_ - 1;
  std::size_t slot = hash_state(wanted, width) & last;
  copy_state(wanted, states, width);
  while (!same_state(&states[slots_[slot] * width], wanted, width)) slot = (slot + 1) & last;
  return slots_[slot];
}

/// Writes each state after the last, and keeps it if it is new. A `kWidth` of 0 serves any width.
template <std::size_t kWidth>
void ForwardSearch::add_new(const Neighbours& found) {
  const std::size_t width = kWidth == 0 ? width_ : kWidth;
  const Word* each = found.states().data();
  const auto count = static_cast<std::uint32_t>(found.size());
  std::uint32_t size = size_;
  for (std::uint32_t i = 0; i < count; ++i, each += width) {
    std::uint32_t& number = slot_of(each, width);
    const std::uint32_t is_new = number == 0 ? 1 : 0;
    number += is_new * size;
    copy_state(each, &states_[size * width], width);
    links_[size].edge = edges_ + i;
    links_[size].move = found.move(i);
    size += is_new;
  }
  size_ = size;
  edges_ += count;
}

void ForwardSearch::trace_back(std::uint32_t number, std::uint32_t expanded,
                               std::vector<MoveId>& path) const {
  const std::span<const Link> parents(&links_[kStartNumber], &links_[expanded]);
  while (number != kStartNumber) {
    path.push_back(links_[number].move);
    const auto parent =
        std::ranges::upper_bound(parents, links_[number].edge, {}, &Link::edges_end);
    number = kStartNumber + static_cast<std::uint32_t>(parent - parents.begin());
  }
  std::ranges::reverse(path);
}

}  // namespace strata::detail
