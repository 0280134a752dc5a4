#include "puzzles/bounds/sliding/sliding_kernel.hpp"

#include <cstring>
#include <numeric>

#include "engine/core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzles/bounds/sliding/sliding_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// It uses no vectors, but it needs a popcount instruction, which baseline x86-64 lacks.
HWY_BEFORE_NAMESPACE();
namespace strata::puzzles::HWY_NAMESPACE {
namespace {

using Head = SlidingTables::Head;
using Tracked = SlidingTables::Tracked;

template <class T>
HWY_INLINE T read_at(const std::byte* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

/// A child that has passed the views so far.
struct Candidate {
  detail::Branch branch;
  MovePruning::History history;
  std::array<std::uint16_t, SlidingTables::kMostViews> sums;
  /// For each view: the pattern that moved, and where that goes in the node, or 0.
  std::array<Tracked, SlidingTables::kMostViews> moved;
  std::array<std::uint16_t, SlidingTables::kMostViews> offsets;
  std::uint8_t label;
  SlidingTables::Slide slide;
};

/// A table's bit that is on its way from memory. It takes two misses: the zone's, then its own.
struct LookUp {
  const ZoneTable* table;
  const std::uint8_t* record;
  const detail::Word* word;
  PieceOrders::Place order;
  /// Where the hole goes.
  std::uint8_t cell;

  HWY_INLINE void find_word() {
    word = table->word_at(table->index_of(Zones::zone_in(record, cell), order));
    __builtin_prefetch(word);
  }
  HWY_INLINE detail::Word bit() const { return *word >> order.bit % 64; }
};

class BatchExpansion {
 public:
  /// A batch goes through each step together, so that the cache misses of a step overlap.
  static constexpr std::size_t kMostCandidates = 256;

  BatchExpansion(const SlidingTables& tables, const std::byte* parents, std::uint32_t left)
      : tables_(tables),
        parents_(parents),
        node_bytes_(tables.node_bytes()),
        board_offset_(tables.board_offset()),
        left_(left) {}

  /// Returns the first parent that there was no room for.
  HWY_INLINE std::uint32_t list_moves(std::uint32_t parent, std::size_t parents) {
    const SlidingTables::Slide* slides = tables_.slides.data();
    std::size_t count = 0;
    for (; parent < parents && count + BoardGraph::kMostCells <= kMostCandidates; ++parent) {
      const std::byte* node = parents_ + parent * node_bytes_;
      const auto head = read_at<Head>(node);
      for (const MovePruning::Option option : tables_.pruning.options(head.history)) {
        const SlidingTables::Slide slide = slides[option.move];
        if (slide.hole != head.hole) continue;
        Candidate& candidate = candidates_[count++];
        candidate.branch = {parent, option.move};
        candidate.history = option.next;
        candidate.sums = head.sums;
        candidate.label = read_at<std::uint8_t>(node + board_offset_ + slide.cell);
        candidate.slide = slide;
      }
    }
    std::iota(alive_.begin(), alive_.begin() + static_cast<std::ptrdiff_t>(count), 0);
    count_ = count;
    return parent;
  }

  HWY_INLINE void filter(std::size_t view) {
    const std::size_t count = count_;
    for (std::size_t i = 0; i < count; ++i) look_ups_[i] = slide(candidates_[alive_[i]], view);
    for (LookUp& look_up : std::span(look_ups_).first(count)) {
      if (look_up.table != nullptr) look_up.find_word();
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      Candidate& candidate = candidates_[alive_[i]];
      if (const LookUp& look_up = look_ups_[i]; look_up.table != nullptr) {
        // The depth goes up by one if that gives it the second bit that the table has.
        Tracked& moved = candidate.moved[view];
        const unsigned down = (((moved + 1) >> 1) ^ look_up.bit()) & 1;
        moved = (moved & ~Tracked{3}) | ((moved + 1 + 2 * down) & 3);
        candidate.sums[view] = static_cast<std::uint16_t>(candidate.sums[view] + 1 - 2 * down);
      }
      alive_[kept] = alive_[i];
      kept += candidate.sums[view] <= left_ ? 1 : 0;
    }
    count_ = kept;
  }

  HWY_INLINE void append_to(detail::NodeList& children) const {
    constexpr std::size_t kChunk = 16;
    const std::size_t bytes = node_bytes_;
    std::size_t size = children.size();
    children.reserve(size + count_);
    std::byte* const first = children.node(0);
    detail::Branch* const branches = children.branches();
    for (const std::uint8_t number : std::span(alive_).first(count_)) {
      const Candidate& candidate = candidates_[number];
      const std::byte* parent = parents_ + candidate.branch.parent * bytes;
      std::byte* child = first + size * bytes;
      for (std::size_t at = 0; at < bytes; at += kChunk)
        std::memcpy(child + at, parent + at, kChunk);
      for (std::size_t view = 0; view < tables_.views.size(); ++view) {
        std::memcpy(child + candidate.offsets[view], &candidate.moved[view], sizeof(Tracked));
      }
      const Head head{candidate.history & 0xFFFFFF, candidate.slide.cell, candidate.sums};
      std::memcpy(child, &head, sizeof head);
      std::byte* board = child + board_offset_;
      std::swap(board[candidate.slide.cell], board[candidate.slide.hole]);
      branches[size] = candidate.branch;
      size +=
          left_ > 0 || std::memcmp(board, tables_.goal.data(), tables_.goal.size()) == 0 ? 1 : 0;
    }
    children.set_size(size);
  }

 private:
  HWY_INLINE LookUp slide(Candidate& candidate, std::size_t number) const {
    const BoardView& view = tables_.views[number];
    const std::size_t label = view.labels[candidate.label];
    const std::size_t cell = view.cells[candidate.slide.cell];
    const std::size_t hole = view.cells[candidate.slide.hole];
    const std::size_t which = tables_.table_of[label];
    if (which == SlidingTables::kNoPattern) {
      const auto& from_home = tables_.from_home[label];
      candidate.sums[number] =
          static_cast<std::uint16_t>(candidate.sums[number] + from_home[hole] - from_home[cell]);
      candidate.offsets[number] = 0;
      candidate.moved[number] = 0;
      return {};
    }
    const ZoneTable& table = tables_.tables[which];
    const std::size_t offset = tables_.offset_of(which, number);
    const auto tracked =
        read_at<Tracked>(parents_ + candidate.branch.parent * node_bytes_ + offset);
    const PatternPlace before = SlidingTables::place_in(tracked);
    const CellSet cells = before.cells ^ cell_bit(cell) ^ cell_bit(hole);
    const PieceOrders::Place order = table.zones().orders().after(
        before.order,
        PieceOrders::shift(cells_before(before.cells, cell), cells_before(cells, hole)));
    const std::uint8_t* record = table.zones().record_of(cells);
    __builtin_prefetch(record);
    candidate.offsets[number] = static_cast<std::uint16_t>(offset);
    candidate.moved[number] = SlidingTables::track({cells, order}, tracked & 3);
    return {&table, record, nullptr, order, static_cast<std::uint8_t>(cell)};
  }

  const SlidingTables& tables_;
  const std::byte* parents_;
  std::size_t node_bytes_;
  std::size_t board_offset_;
  std::uint32_t left_;
  std::array<Candidate, kMostCandidates> candidates_;
  std::array<LookUp, kMostCandidates> look_ups_;
  std::array<std::uint8_t, kMostCandidates> alive_;
  std::size_t count_ = 0;
};

[[gnu::flatten]] void expand_slides(const SlidingTables& tables, const std::byte* parents,
                                    std::size_t count, std::uint32_t left,
                                    detail::NodeList& children) {
  children.set_size(0);
  BatchExpansion batch(tables, parents, left);
  for (std::uint32_t parent = 0; parent < count;) {
    parent = batch.list_moves(parent, count);
    for (std::size_t view = 0; view < tables.views.size(); ++view) batch.filter(view);
    batch.append_to(children);
  }
}

}  // namespace
}  // namespace strata::puzzles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::puzzles {

SlidingKernel sliding_kernel() { return STRATA_DISPATCH(expand_slides); }

}  // namespace strata::puzzles
#endif
