#include "puzzles/bounds/twisty/perimeter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>

#include "engine/tables/pattern_fill.hpp"
#include "puzzles/bounds/twisty/table_key.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

constexpr double kPerimeterStatesPerWord = detail::BloomFilter::kHashesPerWord;
constexpr std::size_t kLargestPerimeterRadius = 32;
constexpr double kNanosecondsPerPerimeterState = 12;
constexpr double kNanosecondsPerMovedSticker = 0.3;

Model with_moves_undone(Model model) {
  for (Move& move : model.moves) move = inverse(model, move);
  return model;
}

}  // namespace

std::vector<PerimeterSize> PerimeterSize::list(const StickerPuzzle& puzzle,
                                               const MovePruning& pruning) {
  const auto moves = static_cast<double>(puzzle.moves.size());
  double moved = 0;
  for (const std::vector<Sticker>& move : puzzle.moves) {
    for (Sticker from = 0; from < move.size(); ++from) moved += move[from] != from ? 1 : 0;
  }
  const double each = kNanosecondsPerPerimeterState + kNanosecondsPerMovedSticker * moved / moves;
  // Each parent's paint is copied whole.
  const double each_parent =
      kNanosecondsPerMovedSticker * static_cast<double>(puzzle.stickers.size());
  const std::vector<double> layers = count_sequences(pruning, kLargestPerimeterRadius);
  std::vector<PerimeterSize> sizes(1);
  double states = 1;
  for (std::uint32_t radius = 1; radius < layers.size() && layers[radius] > 0; ++radius) {
    const double parents = std::exchange(states, states + layers[radius]);
    const double words = std::ceil(states / kPerimeterStatesPerWord);
    if (words > detail::BloomFilter::kMostWords) break;
    sizes.push_back(
        {radius, static_cast<std::size_t>(words), states * each + parents * each_parent});
  }
  return sizes;
}

PerimeterSize PerimeterSize::within(std::span<const PerimeterSize> sizes, double nanoseconds,
                                    double bytes) {
  const auto fits = [&](const PerimeterSize& size) {
    return size.bytes() <= bytes && size.build_nanoseconds <= nanoseconds;
  };
  return sizes[std::ranges::count_if(sizes.subspan(1), fits)];
}

/// A depth-first search outward from the goal, which keeps no states.
class Perimeter::Filling {
 public:
  struct Root {
    std::vector<std::uint32_t> moves;
    MovePruning::History history = MovePruning::kNoMoves;
  };

  Filling(const Perimeter& perimeter, const MovePruning& pruning, std::span<const Changes> undoing,
          const detail::Context& context)
      : perimeter_(perimeter),
        pruning_(pruning),
        undoing_(undoing),
        context_(context),
        stickers_(perimeter.colours_.size()),
        paints_((perimeter.radius_ + 1) * stickers_) {
    std::ranges::copy(perimeter.colours_, paints_.begin());
  }

  /// Adds the states along the root's moves, and all beyond it.
  void fill_from(const Root& root) {
    std::uint64_t hash = std::inner_product(perimeter_.colours_.begin(), perimeter_.colours_.end(),
                                            perimeter_.weights_.begin(), std::uint64_t{0});
    add(hash);
    for (std::size_t depth = 0; depth < root.moves.size(); ++depth) {
      add(hash = changed(hash, undoing_[root.moves[depth]], paint_at(depth)));
      undo(root.moves[depth], depth);
    }
    descend(root.moves.size(), hash, root.history);
    flush();
  }

 private:
  std::uint64_t* paint_at(std::size_t depth) { return &paints_[depth * stickers_]; }

  void undo(std::size_t move, std::size_t depth) {
    const std::uint64_t* before = paint_at(depth);
    std::uint64_t* after = std::copy_n(before, stickers_, paint_at(depth + 1)) - stickers_;
    for (const Change& change : undoing_[move]) after[change.to] = before[change.from];
  }

  void descend(std::size_t depth, std::uint64_t hash, MovePruning::History history) {
    if (depth == perimeter_.radius_) return;
    for (const auto [move, next] : pruning_.options(history)) {
      const std::uint64_t child = changed(hash, undoing_[move], paint_at(depth));
      add(child);
      if (depth + 1 == perimeter_.radius_) continue;
      undo(move, depth);
      descend(depth + 1, child, next);
    }
  }

  void add(std::uint64_t hash) {
    perimeter_.prefetch(hash);
    waiting_[count_++] = mixed(hash);
    if (count_ == waiting_.size()) flush();
  }

  void flush() {
    for (const std::uint64_t mix : std::span(waiting_).first(std::exchange(count_, 0))) {
      perimeter_.filter_.add_atomically(mix);
    }
    context_.throw_if_stopped();
  }

  const Perimeter& perimeter_;
  const MovePruning& pruning_;
  std::span<const Changes> undoing_;
  const detail::Context& context_;
  std::size_t stickers_;
  /// By depth.
  std::vector<std::uint64_t> paints_;
  /// Those whose words are being fetched.
  std::array<std::uint64_t, 256> waiting_{};
  std::size_t count_ = 0;
};

Perimeter::Perimeter(const Model& model, const StickerPuzzle& puzzle, const PerimeterSize& size,
                     const detail::TableCache& cache, const detail::Context& context)
    : puzzle_(puzzle), radius_(size.radius), filter_({context.memory, size.words}) {
  for (Sticker sticker = 0; sticker < puzzle.stickers.size(); ++sticker) {
    colours_.push_back(Random(puzzle.full[sticker], 0).next());
    weights_.push_back(Random(sticker, 1).next());
    next_.push_back(static_cast<Place>(puzzle.stickers.twisted(sticker, 1)));
  }
  for (const std::vector<Sticker>& move : puzzle.moves) {
    Changes& changes = changes_.emplace_back();
    for (Sticker from = 0; from < move.size(); ++from) {
      if (move[from] == from) continue;
      changes.push_back({weights_[move[from]] - weights_[from], static_cast<Place>(from),
                         static_cast<Place>(move[from])});
    }
  }
  fill_pattern(filter_.words(),
               {cache_key(puzzle, size), "all, within " + std::to_string(radius_) + " moves",
                size.words * 64},
               cache, context, [&](const detail::Context& own) { fill(model, own); });
}

std::uint64_t Perimeter::cache_key(const StickerPuzzle& puzzle, const PerimeterSize& size) {
  TableKey key("perimeter-1", size.radius, puzzle);
  key.add(puzzle.full);
  key.add(std::array{size.words});
  return key.value();
}

void Perimeter::fill(const Model& model, const detail::Context& context) const {
  constexpr std::size_t kLeastRoots = 1024;
  const MovePruning pruning(with_moves_undone(model), MovePruning::kFewSequences);
  std::vector<Changes> undoing = changes_;
  for (Changes& changes : undoing) {
    for (Change& change : changes) change = {0 - change.weight, change.to, change.from};
  }
  // A root with no move to follow it stays, so that its state is added.
  std::vector<Filling::Root> roots(1);
  for (std::uint32_t depth = 0; depth + 2 < radius_ && roots.size() < kLeastRoots; ++depth) {
    for (const Filling::Root& root : std::exchange(roots, {})) {
      if (pruning.options(root.history).empty()) roots.push_back(root);
      for (const auto [move, history] : pruning.options(root.history)) {
        roots.emplace_back(Filling::Root{root.moves, history}).moves.push_back(move);
      }
    }
  }
  for_each_chunk(context, {"grow ball", roots.size(), 1, true},
                 [&](std::size_t begin, std::size_t end) {
                   Filling filling(*this, pruning, undoing, context);
                   for (; begin < end; ++begin) filling.fill_from(roots[begin]);
                 });
}

std::uint64_t Perimeter::paint_state(const Place* places, std::uint64_t* paint) const {
  std::uint64_t hash = 0;
  for (std::size_t piece = 0; piece < puzzle_.slots; ++piece) {
    Place place = places[piece];
    for (Sticker sticker = puzzle_.stickers.first(piece);
         sticker < puzzle_.stickers.first(piece + 1); ++sticker, place = next_[place]) {
      hash += weights_[place] * (paint[place] = colours_[sticker]);
    }
  }
  return hash;
}

}  // namespace strata::puzzles
