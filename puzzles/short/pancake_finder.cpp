// Short paths for pancakes, burnt or not: a beam on the number of gaps.
//
// A flip can close a gap only where a pancake has a free side facing up. So of two stacks with
// as many gaps, the better has more lone pancakes, with both sides free, and fewer runs.
//
// A flip parts one pair of neighbours and joins another. So it changes one term of the score, and
// one of a hash that adds up the pairs, which together determine the stack.
#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/search/beam.hpp"
#include "puzzles/bounds/pancake_stack.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/pair_hash.hpp"

namespace strata::puzzles {
namespace {

/// For one attempt. It leaves out the stacks that have too many gaps to beat a given length.
class GapGuide final : public detail::Guide {
 public:
  GapGuide(const PancakeStack& stack, std::uint32_t to_beat)
      : stack_(stack), to_beat_(to_beat), key_((height_ + 1) << turn_, turn_) {
    for (const std::size_t size : stack.sizes) {
      sizes_.resize(stack.flip_of[size] + 1);
      sizes_.back() = size;
    }
  }

  detail::BeamStart start(const KeyCodec& codec, const Word* state) const {
    std::vector<std::byte> node(node_bytes());
    Pancake* pancakes = pancakes_of(node.data());
    stack_.read(codec, state, pancakes);
    Head head{};
    for (std::size_t place = 0; place < height_; ++place) {
      head.gaps += gap(pancakes[place], pancakes[place + 1]);
      head.hash += key_(pancakes[place], pancakes[place + 1]);
    }
    for (std::size_t place = 0; place < height_; ++place) {
      const unsigned above = place == 0 ? 1 : gap(pancakes[place - 1], pancakes[place]);
      head.score += cost(above, gap(pancakes[place], pancakes[place + 1]));
    }
    std::memcpy(node.data(), &head, sizeof head);
    return {std::move(node), head.hash, head.score};
  }

  std::size_t node_bytes() const override {
    return sizeof(Head) + detail::divide_up((height_ + 1) * sizeof(Pancake), 8) * 8;
  }

  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<detail::Candidate>& out) const override {
    for (; begin < end; ++begin) {
      const std::byte* node = nodes + begin * node_bytes();
      const Pancake* pancakes = pancakes_of(node);
      Head head;
      std::memcpy(&head, node, sizeof head);
      if (head.depth + head.gaps >= to_beat_) continue;
      const auto try_flip = [&](std::size_t size) {
        if (stack_.flip_of[size] == PancakeStack::kNoFlip) return;
        const Head child = after(head, pancakes, size);
        if (child.score <= cutoff && child.depth + child.gaps < to_beat_)
          out.push_back({child.hash, child.score, begin, stack_.flip_of[size]});
      };
      // Most nodes can afford only the flips that close a gap, which are quick to find.
      if (head.score <= cutoff && head.depth + head.gaps + 1 < to_beat_) {
        for (const std::size_t size : stack_.sizes) try_flip(size);
        continue;
      }
      for (const unsigned under : fits_under(turn_, pancakes[0] ^ turn_)) {
        const auto size =
            static_cast<std::size_t>(std::find(pancakes, pancakes + height_ + 1, under) - pancakes);
        if (size <= height_) try_flip(size);
      }
    }
  }

  void make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                     std::byte* children) const override {
    for (const detail::Candidate& each : chosen) {
      const std::byte* parent = parents + each.parent * node_bytes();
      Head head;
      std::memcpy(&head, parent, sizeof head);
      const std::size_t size = sizes_[each.move];
      head = after(head, pancakes_of(parent), size);
      std::memcpy(children, parent, node_bytes());
      std::memcpy(children, &head, sizeof head);
      const Pancake* from = pancakes_of(parent);
      Pancake* to = pancakes_of(children);
      for (std::size_t i = 0; i < size; ++i)
        to[i] = static_cast<Pancake>(from[size - 1 - i] ^ turn_);
      children += node_bytes();
    }
  }

 private:
  static constexpr std::uint32_t kGapCost = 8;
  static constexpr std::uint32_t kLoneBonus = 1;

  using Pancake = std::uint16_t;
  /// A node is a head, the pancakes from the top down, and the plate.
  struct Head {
    std::uint64_t hash;
    std::uint32_t score;
    std::uint32_t gaps;
    std::uint32_t depth;
  };

  static Pancake* pancakes_of(std::byte* node) {
    return reinterpret_cast<Pancake*>(node + sizeof(Head));
  }
  static const Pancake* pancakes_of(const std::byte* node) {
    return reinterpret_cast<const Pancake*>(node + sizeof(Head));
  }

  unsigned gap(unsigned upper, unsigned lower) const { return pancake_gap(turn_, upper, lower); }

  /// Of a pancake, given the gaps on its two sides. The top one counts as having a gap above.
  std::uint32_t cost(unsigned above, unsigned below) const {
    return below * (kGapCost - (turn_ == 0 ? above * kLoneBonus : 0));
  }

  /// The head of the child that a flip of so many pancakes gives.
  Head after(Head head, const Pancake* pancakes, std::size_t size) const {
    const unsigned top = pancakes[0] ^ turn_;
    const unsigned upper = pancakes[size - 1];
    const unsigned lower = pancakes[size];
    const unsigned parted = gap(upper, lower);
    const unsigned joined = gap(top, lower);
    head.hash += key_(top, lower) - key_(upper, lower);
    head.gaps += joined - parted;
    head.score += (joined - parted) * kGapCost;
    ++head.depth;
    if (turn_ != 0) return head;
    // Only the pancakes at the two ends of the flipped part, and the one below, can become lone.
    const unsigned under_top = gap(top, pancakes[1]);
    const unsigned over_upper = gap(pancakes[size - 2], upper);
    const unsigned under_lower = size < height_ ? gap(lower, pancakes[size + 1]) : 0;
    head.score += kLoneBonus * (under_top * (1 - joined) + over_upper * (parted - 1) +
                                under_lower * (parted - joined));
    return head;
  }

  const PancakeStack& stack_;
  std::uint32_t to_beat_;
  std::size_t height_ = stack_.slots.size();
  unsigned turn_ = stack_.is_burnt ? 1 : 0;
  PairHash key_;
  /// By move.
  std::vector<std::size_t> sizes_;
};

class PancakeFinder final : public detail::PathFinder {
 public:
  PancakeFinder(const Model& model, PancakeStack stack) : codec_(model), stack_(std::move(stack)) {}

  std::optional<detail::Path> find(const Word* state, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    constexpr std::size_t kFirstGapWidth = 64;
    constexpr double kNodeNanoseconds = 100;
    constexpr double kPancakeNanoseconds = 3;
    const double node_nanoseconds =
        kNodeNanoseconds + kPancakeNanoseconds * static_cast<double>(stack_.slots.size());
    const auto attempt = [&](std::size_t width, std::uint32_t to_beat) {
      const GapGuide guide(stack_, to_beat);
      const detail::BeamStart start = guide.start(codec_, state);
      return attempt_of(
          detail::beam_search(guide, {&start, 1}, {.width = width, .to_beat = to_beat}, context),
          width, node_nanoseconds);
    };
    // Most stacks take as many flips as they have gaps, or one more, and a narrow beam finds that.
    detail::PathRequest hasty = request;
    hasty.is_in_haste = true;
    return detail::search_ever_wider(hasty, kFirstGapWidth, attempt);
  }
  bool has_taut_paths() const override { return true; }

 private:
  KeyCodec codec_;
  PancakeStack stack_;
};

}  // namespace

Finder pancake_finder(const std::shared_ptr<const Model>& model,
                      const detail::Context& /*context*/) {
  std::optional<PancakeStack> stack =
      model->goals.empty() ? PancakeStack::of(*model) : std::nullopt;
  if (!stack || stack->sizes.empty()) return nullptr;
  // With some flips missing, the gaps say little of the distance.
  if (stack->sizes.size() + (stack->is_burnt ? 0 : 1) < model->slots()) return nullptr;
  return std::make_shared<PancakeFinder>(*model, std::move(*stack));
}

}  // namespace strata::puzzles
