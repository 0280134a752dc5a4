// The gap bound (Helmert, 2010). A gap is a pair of neighbours in a stack, the plate included, that
// do not belong together. A flip parts only one pair, so it closes at most one gap.
#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/pancake_stack.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {
namespace {

using Pancake = std::uint8_t;

class GapBound final : public detail::Heuristic {
 public:
  GapBound(const Model& model, PancakeStack stack)
      : codec_(model),
        stack_(std::move(stack)),
        height_(model.slots()),
        turn_(stack_.is_burnt ? 1 : 0) {}

  std::size_t node_bytes() const override {
    return sizeof(Head) + detail::divide_up(height_ + 1, kChunk) * kChunk;
  }

  std::uint32_t start(const Word* state, std::byte* node) const override {
    Pancake* pancakes = pancakes_of(node);
    stack_.read(codec_, state, pancakes);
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
        if (stack_.flip_of[size] != PancakeStack::kNoFlip) try_flip(size);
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

  unsigned gap(unsigned upper, unsigned lower) const { return pancake_gap(turn_, upper, lower); }

  /// With no move to spare, only the flips that put the top on a neighbour are worth a look.
  /// They are in move order, and 0 stands for none.
  std::array<std::size_t, 2> closing_flips(const Pancake* pancakes) const {
    const auto place_of = [&](unsigned pancake) -> std::size_t {
      if (pancake > UINT8_MAX) return 0;
      const void* found = std::memchr(pancakes, static_cast<int>(pancake), height_ + 1);
      return found == nullptr ? 0 : static_cast<const Pancake*>(found) - pancakes;
    };
    const auto [one, other] = fits_under(turn_, pancakes[0] ^ turn_);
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
  PancakeStack stack_;
  std::size_t height_;
  unsigned turn_;
};

}  // namespace

HeuristicOffers offer_gap_bound(const std::shared_ptr<const Model>& model) {
  const PieceSet& set = model->sets[0];
  const std::optional<PancakeStack> stack = PancakeStack::of(*model);
  if (!stack || set.slots * set.twists > UINT8_MAX) return {};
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
