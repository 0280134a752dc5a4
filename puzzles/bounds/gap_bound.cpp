// The gap bound (Helmert, 2010). A gap is a pair of neighbours in a stack, the plate included, that
// do not belong together. A flip parts only one pair, so it closes at most one gap.
#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <optional>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {
namespace {

/// A pancake is its place in the goal. A burnt one is twice that, plus one if it is upside down.
using Pancake = std::uint8_t;
constexpr MoveId kNoFlip = ~MoveId{0};

struct Stack {
  /// From the top down.
  std::vector<Slot> slots;
  bool is_burnt = false;
  /// The first move that flips so many pancakes, and the sizes of the flips in move order.
  std::vector<MoveId> flip_of;
  std::vector<std::size_t> sizes;
};

/// How many pancakes the move flips, if that is all that it does.
std::optional<std::size_t> flip_size(const Stack& stack, const Move& move) {
  const std::vector<Slot>& slots = stack.slots;
  const auto is_still = [&](Slot slot) {
    return move.takes[slot] == slot && move.twists[slot] == 0;
  };
  std::size_t size = slots.size();
  while (size > 0 && is_still(slots[size - 1])) --size;
  for (std::size_t i = 0; i < size; ++i) {
    const bool is_turned = move.twists[slots[i]] == 1;
    if (move.takes[slots[i]] != slots[size - 1 - i] || is_turned != stack.is_burnt) return {};
  }
  return size;
}

/// The stack that has its top at one end of the slots, if every move flips it.
std::optional<Stack> stack_of(const Model& model, bool top_is_last) {
  Stack stack{std::vector<Slot>(model.slots()), model.sets[0].twists == 2,
              std::vector(model.slots() + 1, kNoFlip)};
  std::iota(stack.slots.begin(), stack.slots.end(), Slot{0});
  if (top_is_last) std::ranges::reverse(stack.slots);
  for (MoveId id = 0; id < model.moves.size(); ++id) {
    const std::optional<std::size_t> size = flip_size(stack, model.moves[id]);
    if (!size) return std::nullopt;
    if (*size == 0 || stack.flip_of[*size] != kNoFlip) continue;
    stack.flip_of[*size] = id;
    stack.sizes.push_back(*size);
  }
  return stack;
}

class GapBound final : public detail::Heuristic {
 public:
  GapBound(const Model& model, Stack stack)
      : codec_(model),
        stack_(std::move(stack)),
        height_(model.slots()),
        turn_(stack_.is_burnt ? 1 : 0),
        homes_(model.labels.size()) {
    for (std::size_t place = 0; place < height_; ++place) {
      const Cell cell = model.goal[stack_.slots[place]];
      homes_[cell.label] = static_cast<Pancake>(place << turn_ | cell.twist);
    }
  }

  std::size_t node_bytes() const override {
    return sizeof(Head) + detail::divide_up(height_ + 1, kChunk) * kChunk;
  }

  std::uint32_t start(const Word* state, std::byte* node) const override {
    Pancake* pancakes = pancakes_of(node);
    for (std::size_t place = 0; place < height_; ++place) {
      const Cell cell = codec_.fields()[stack_.slots[place]].cell_in(state);
      pancakes[place] = static_cast<Pancake>(homes_[cell.label] ^ cell.twist);
    }
    pancakes[height_] = static_cast<Pancake>(height_ << turn_);
    Head head{};
    for (std::size_t place = 0; place < height_; ++place) {
      head.gaps += gap(pancakes[place], pancakes[place + 1]);
    }
    std::memcpy(node, &head, sizeof head);
    return head.gaps;
  }

  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              detail::NodeList& children) const override {
    const std::size_t bytes = node_bytes();
    std::size_t kept = 0;
    for (std::uint32_t parent = 0; parent < count; ++parent) {
      const std::byte* node = parents + parent * bytes;
      const Pancake* pancakes = pancakes_of(node);
      Head head;
      std::memcpy(&head, node, sizeof head);
      const auto try_flip = [&](std::size_t size) {
        const std::uint32_t gaps = head.gaps + gap(pancakes[0] ^ turn_, pancakes[size]) -
                                   gap(pancakes[size - 1], pancakes[size]);
        if (gaps > left || size == head.last_flip) return;
        children.reserve(kept + 1);
        flip(node, {gaps, static_cast<std::uint32_t>(size)}, children.node(kept));
        children.branches()[kept++] = {parent, stack_.flip_of[size]};
      };
      if (head.gaps <= left) {
        for (const std::size_t size : stack_.sizes) try_flip(size);
        continue;
      }
      for (const std::size_t size : closing_flips(pancakes)) {
        if (stack_.flip_of[size] != kNoFlip) try_flip(size);
      }
    }
    children.set_size(kept);
  }

 private:
  static constexpr std::size_t kChunk = sizeof(std::uint64_t);

  /// A node is a head, the pancakes from the top down, and the plate.
  struct Head {
    std::uint32_t gaps;
    std::uint32_t last_flip;
  };

  static Pancake* pancakes_of(std::byte* node) {
    return reinterpret_cast<Pancake*>(node + sizeof(Head));
  }
  static const Pancake* pancakes_of(const std::byte* node) {
    return reinterpret_cast<const Pancake*>(node + sizeof(Head));
  }

  /// What belongs under a pancake: either neighbour, or the one that its lower side faces.
  std::array<unsigned, 2> fits_under(unsigned upper) const {
    if (turn_ == 0) return {upper - 1, upper + 1};
    return {(upper & 1) != 0 ? upper - 2 : upper + 2, ~0U};
  }

  unsigned gap(unsigned upper, unsigned lower) const {
    const auto [one, other] = fits_under(upper);
    return static_cast<unsigned>(lower != one) & static_cast<unsigned>(lower != other);
  }

  /// With no move to spare, only the flips that put the top on a neighbour are worth a look.
  /// They are in move order, and 0 stands for none.
  std::array<std::size_t, 2> closing_flips(const Pancake* pancakes) const {
    const auto place_of = [&](unsigned pancake) -> std::size_t {
      if (pancake > UINT8_MAX) return 0;
      const void* found = std::memchr(pancakes, static_cast<int>(pancake), height_ + 1);
      return found == nullptr ? 0 : static_cast<const Pancake*>(found) - pancakes;
    };
    const auto [one, other] = fits_under(pancakes[0] ^ turn_);
    const std::array sizes{place_of(one), place_of(other)};
    const std::size_t first = stack_.flip_of[sizes[0]] < stack_.flip_of[sizes[1]] ? 0 : 1;
    return {sizes[first], sizes[1 - first]};
  }

  /// Flips eight pancakes at a time, and so reads into the head, and writes into the next node.
  void flip(const std::byte* node, Head head, std::byte* child) const {
    const Pancake* from = pancakes_of(node);
    Pancake* to = pancakes_of(child);
    const std::size_t size = head.last_flip;
    const std::uint64_t turns = turn_ * 0x0101010101010101U;
    for (std::size_t done = 0; done < size; done += kChunk) {
      std::uint64_t chunk = 0;
      std::memcpy(&chunk, from + size - done - kChunk, kChunk);
      chunk = __builtin_bswap64(chunk) ^ turns;
      std::memcpy(to + done, &chunk, kChunk);
    }
    std::memcpy(to + size, from + size, height_ + 1 - size);
    std::memcpy(child, &head, sizeof head);
  }

  KeyCodec codec_;
  Stack stack_;
  std::size_t height_;
  unsigned turn_;
  /// The pancake that each label is, when it is untwisted.
  std::vector<Pancake> homes_;
};

}  // namespace

HeuristicOffers offer_gap_bound(const std::shared_ptr<const Model>& model) {
  const PieceSet& set = model->sets[0];
  if (model->sets.size() > 1 || set.twists > 2 || set.slots * set.twists > UINT8_MAX ||
      !moves_are_always_legal(*model) || ignores_a_twist(*model, set) ||
      !pieces_all_differ(*model, model->goal)) {
    return {};
  }
  std::optional<Stack> stack = stack_of(*model, false);
  if (!stack) stack = stack_of(*model, true);
  if (!stack) return {};
  constexpr double kNodeNanoseconds = 20;
  constexpr double kPancakeNanoseconds = 0.5;
  const auto build = [model, found = *stack](const detail::Context& /*context*/) {
    return std::make_unique<GapBound>(*model, found);
  };
  return {{.build = build,
           .node_nanoseconds =
               kNodeNanoseconds + static_cast<double>(set.slots) * kPancakeNanoseconds}};
}

}  // namespace strata::puzzles
