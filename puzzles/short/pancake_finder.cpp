// Short paths for pancakes, burnt or not: a beam on the number of gaps.
//
// A flip parts one pair of neighbours and joins another. So it changes one term of the score, and
// one of a hash that adds up the pairs, which together determine the stack.
#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/search/beam.hpp"
#include "puzzles/bounds/pancake_stack.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/short/finders.hpp"

namespace strata::puzzles {
namespace {

/// For one attempt. It leaves out the stacks that have too many gaps to beat a given length.
class GapGuide final : public detail::Guide {
 public:
  GapGuide(const PancakeStack& stack, std::uint32_t to_beat)
      : stack_(stack), to_beat_(to_beat), keys_((height_ + 1) << turn_) {
    Random random(0, 0);
    for (std::uint64_t& key : keys_) key = random.next() | 1;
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
      head.hash += key(pancakes[place], pancakes[place + 1]);
    }
    std::memcpy(node.data(), &head, sizeof head);
    return {std::move(node), head.hash, head.gaps};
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
      const std::uint32_t most = std::min(cutoff, to_beat_ - head.depth - 2);
      const unsigned top = pancakes[0] ^ turn_;
      for (const std::size_t size : stack_.sizes) {
        const unsigned upper = pancakes[size - 1];
        const unsigned lower = pancakes[size];
        const std::uint32_t gaps = head.gaps + gap(top, lower) - gap(upper, lower);
        if (gaps > most) continue;
        out.push_back(
            {head.hash + key(top, lower) - key(upper, lower), gaps, begin, stack_.flip_of[size]});
      }
    }
  }

  void make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                     std::byte* children) const override {
    for (const detail::Candidate& each : chosen) {
      const std::byte* parent = parents + each.parent * node_bytes();
      Head head;
      std::memcpy(&head, parent, sizeof head);
      head = {each.hash, each.score, head.depth + 1};
      std::memcpy(children, parent, node_bytes());
      std::memcpy(children, &head, sizeof head);
      const Pancake* from = pancakes_of(parent);
      Pancake* to = pancakes_of(children);
      const std::size_t size = sizes_[each.move];
      for (std::size_t i = 0; i < size; ++i)
        to[i] = static_cast<Pancake>(from[size - 1 - i] ^ turn_);
      children += node_bytes();
    }
  }

 private:
  using Pancake = std::uint16_t;
  /// A node is a head, the pancakes from the top down, and the plate.
  struct Head {
    std::uint64_t hash;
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

  /// Of the two sides that touch, so it stays the same when the pair is turned over.
  std::uint64_t key(unsigned upper, unsigned lower) const {
    const std::uint64_t product = keys_[upper ^ turn_] * keys_[lower];
    return product ^ product >> 32;
  }

  const PancakeStack& stack_;
  std::uint32_t to_beat_;
  std::size_t height_ = stack_.slots.size();
  unsigned turn_ = stack_.is_burnt ? 1 : 0;
  std::vector<std::uint64_t> keys_;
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
    constexpr double kPancakeNanoseconds = 8;
    const double node_nanoseconds =
        kNodeNanoseconds + kPancakeNanoseconds * static_cast<double>(stack_.slots.size());
    const auto attempt = [&](std::size_t width, std::uint32_t to_beat) {
      const GapGuide guide(stack_, to_beat);
      const detail::BeamStart start = guide.start(codec_, state);
      detail::BeamResult done =
          detail::beam_search(guide, {&start, 1}, {.width = width, .to_beat = to_beat}, context);
      if (!done.goals.empty())
        return detail::BeamAttempt{std::move(done.goals[0].moves), done.nodes * node_nanoseconds};
      // A beam that was never full has tried everything, so a wider one is not worth any price.
      const bool was_full = done.nodes >= static_cast<double>(width);
      return detail::BeamAttempt{std::nullopt, was_full ? done.nodes * node_nanoseconds
                                                        : std::numeric_limits<double>::max()};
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
