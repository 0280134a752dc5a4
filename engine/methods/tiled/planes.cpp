#include "engine/methods/tiled/planes.hpp"

#include <array>

#include "engine/core/invariant.hpp"

namespace strata::detail {

/// A visitor is shown so many words at a time, which stay in the first-level cache.
constexpr std::size_t kWordsPerVisit = 4096;

Planes::Planes(const TileStatus& status, Range range, std::span<const std::uint64_t> seeds,
               Update update, Context context)
    : status_(status),
      range_(range),
      update_(update),
      context_(std::move(context)),
      words_(context_.memory,
             (update == Update::always_in_place ? 1 : 2) * range.size() * status.shape().words),
      which_(context_.memory, range.size()) {
  plant(seeds);
}

void Planes::restart(std::span<const std::uint64_t> seeds) {
  for (std::size_t tile = range_.begin; tile < range_.end; ++tile) {
    if (std::ranges::max(status_.counts({tile, tile + 1})) == 0) continue;
    std::fill_n(current(tile), status_.shape().words, 0);
    if (update_ != Update::always_in_place) std::fill_n(other(tile), status_.shape().words, 0);
  }
  plant(seeds);
}

void Planes::plant(std::span<const std::uint64_t> seeds) {
  const std::size_t words = status_.shape().words;
  for (const std::uint64_t seed : seeds) {
    const std::size_t tile = seed / 64 / words;
    if (range_.contains(tile)) current(tile)[seed / 64 % words] |= Word{1} << seed % 64;
  }
}

void Planes::flip() {
  constexpr std::size_t kTilesPerTask = 4096;
  if (update_ == Update::always_in_place) return;
  for_each_index(context_, {"flip", range_.size(), kTilesPerTask}, [&](std::size_t i) {
    const std::size_t tile = range_.begin + i;
    if (status_.growing(tile) && moves(tile)) which_[i] ^= 1;
  });
}

Word* Planes::make_contiguous(Range tiles) {
  for (std::size_t tile = tiles.begin; tile < tiles.end; ++tile) {
    if (std::exchange(which_[tile - range_.begin], 0) == 0) continue;
    std::copy_n(in_plane(1, tile), status_.shape().words, in_plane(0, tile));
  }
  return in_plane(0, tiles.begin);
}

void Planes::visit_fresh(const BitsVisitor& visit) const {
  invariant(update_ == Update::keeping_the_old, "a search that is visited keeps its last plane");
  const TileShape& shape = status_.shape();
  const std::size_t parts = shape.parts();
  const auto visit_part = [&](std::size_t item) {
    const std::size_t tile = range_.begin + item / parts;
    if (!status_.grew(tile)) return;
    const std::size_t first = item % parts * shape.part_words;
    const std::size_t words = std::min(shape.part_words, shape.words - first);
    visit_difference(visit, tile * shape.words + first, {current(tile) + first, words},
                     other(tile) + first);
  };
  for_each_index(context_,
                 {"visit", range_.size() * parts, divide_up(kWordsPerVisit, shape.part_words)},
                 visit_part);
}

void visit_difference(const BitsVisitor& visit, std::uint64_t first_word, std::span<const Word> now,
                      const Word* before) {
  std::array<Word, kWordsPerVisit> fresh;
  for (std::size_t first = 0; first < now.size(); first += fresh.size()) {
    const std::size_t words = std::min(fresh.size(), now.size() - first);
    Word any = 0;
    for (std::size_t i = 0; i < words; ++i) any |= fresh[i] = now[first + i] & ~before[first + i];
    if (any != 0) visit(first_word + first, std::span(fresh).first(words));
  }
}

}  // namespace strata::detail
