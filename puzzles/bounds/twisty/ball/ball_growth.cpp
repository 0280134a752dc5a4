#include "puzzles/bounds/twisty/ball/ball_growth.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/core/levels.hpp"

namespace strata::puzzles {
namespace {

/// A state, within its tile.
struct TileEntry {
  Coordinate::Value row;
  Coordinate::Value column;
};

/// A list of states for each tile.
struct TileLists {
  detail::Buffer<TileEntry> entries;
  detail::Buffer<std::span<const TileEntry>> of_tile;
  std::size_t states = 0;
};

/// For each symmetry and then each link of a tile, the value that they take to each value.
detail::Buffer<Coordinate::Value> maps_back(const BallAxis& axis, std::size_t degree,
                                            const detail::Context& context) {
  const std::size_t size = axis.coordinate.size();
  detail::Buffer<Coordinate::Value> maps(context.memory, axis.images.size() * degree);
  const detail::Loop loop{"map tiles", maps.size() / size, detail::divide_up(16384, size)};
  for_each_index(context, loop, [&](std::size_t map) {
    const Coordinate::Value* images = &axis.images[map / degree * size];
    const std::size_t move = map % degree;
    for (std::size_t value = 0; value < size; ++value) {
      const std::size_t moved = move + 1 < degree ? axis.coordinate.after(value, move) : value;
      maps[map * size + images[moved]] = static_cast<Coordinate::Value>(value);
    }
  });
  return maps;
}

class BallGrowth final : public detail::LayerCounter {
 public:
  BallGrowth(const PatternBall& ball, const TileGraph& graph, std::size_t list_bytes,
             const detail::Context& context)
      : layout_(ball.whole()),
        core_(ball.core()),
        graph_(graph),
        most_entries_(list_bytes / sizeof(TileEntry)),
        context_(context),
        rows_(ball.rows().coordinate.size()),
        row_maps_(maps_back(ball.rows(), graph.degree(), context)),
        column_maps_(maps_back(ball.columns(), graph.degree(), context)),
        lists_{{context.memory, 1}, {context.memory, graph.size()}, 1} {
    lists_.of_tile[0] = lists_.entries.span();
  }

  Method method() const override { return Method::tiled; }
  std::uint64_t seed_count() const override { return 1; }

  /// Finds no states, and keeps the lists that it has, if the next would take too much room.
  LayerReport advance() override {
    const std::size_t room = most_entries_ - std::min(most_entries_, lists_.entries.size());
    std::size_t most = 0;
    for (std::size_t tile = 0; tile < graph_.size(); ++tile) {
      most += lists_.of_tile[tile].size() * graph_.links_to(tile).size();
    }
    TileLists next{{context_.memory, std::min(room, most)}, {context_.memory, graph_.size()}};
    std::atomic<std::size_t> used = 0;
    for_each_next_list(false, [&](std::size_t tile, std::span<const TileEntry> list) {
      const std::size_t first = used.fetch_add(list.size(), std::memory_order_relaxed);
      if (first + list.size() > next.entries.size()) return;
      std::ranges::copy(list, &next.entries[first]);
      next.of_tile[tile] = next.entries.span().subspan(first, list.size());
    });
    next.states = used;
    if (next.states > next.entries.size()) return {};
    const std::size_t before = std::exchange(lists_, std::move(next)).states;
    return {.states = lists_.states - before};
  }

  /// Sets the bits of the states within two moves of the lists, and in the core those within one.
  void spread() const {
    constexpr std::size_t kTileLocks = 4093;
    std::vector<std::mutex> locks(kTileLocks);
    const auto tile_of = [&](std::uint32_t link) {
      return layout_.tile(graph_.keys()[link / graph_.degree()]);
    };
    for_each_next_list(true, [&](std::size_t tile, std::span<const TileEntry> list) {
      const auto set = [&](std::size_t link, std::uint8_t* bits, const std::uint8_t* next) {
        const auto stored = static_cast<std::size_t>(bits - layout_.tiles) / layout_.tile_bytes;
        const std::lock_guard lock(locks[stored % kTileLocks]);
        set_bits(list, maps_of(link), bits, next);
      };
      const std::span<const std::uint32_t> links = graph_.links_to(tile);
      std::uint8_t* const in_core = core_.tile(graph_.keys()[tile]);
      for (const std::uint32_t link : links) find_pages(tile_of(link));
      std::uint8_t* next = tile_of(links[0]);
      for (std::size_t i = 0; i < links.size(); ++i) {
        std::uint8_t* bits = next;
        next = i + 1 < links.size() ? tile_of(links[i + 1]) : in_core;
        set(links[i], bits, next);
      }
      set((tile + 1) * graph_.degree() - 1, in_core, in_core);
    });
  }

 private:
  /// Takes the states of a link's far tile to those of its own tile that lead there.
  struct Maps {
    TileEntry operator()(TileEntry entry) const { return {rows[entry.row], columns[entry.column]}; }

    const Coordinate::Value* rows;
    const Coordinate::Value* columns;
  };

  Maps maps_of(std::size_t link) const {
    const std::size_t map = graph_.link(link).symmetry * graph_.degree() + link % graph_.degree();
    return {&row_maps_[map * rows_], &column_maps_[map * layout_.columns]};
  }

  /// Calls `take(tile, list)` with the states within one move of the lists, if the tile has any.
  template <class Take>
  void for_each_next_list(bool is_last, Take take) const {
    const auto list_chunk = [&](std::size_t begin, std::size_t end) {
      std::vector<std::uint8_t> seen(layout_.tile_bytes);
      std::vector<TileEntry> list;
      for (std::size_t tile = begin; tile < end; ++tile) {
        const std::size_t size = list_next(tile, seen.data(), list);
        if (size == 0) continue;
        take(tile, std::span(list).first(size));
        std::ranges::fill(seen, 0);
        if (is_last) context_.throw_if_stopped();
      }
    };
    for_each_chunk(context_, {"grow ball", graph_.size(), 16, is_last}, list_chunk);
  }

  std::size_t list_next(std::size_t tile, std::uint8_t* __restrict seen,
                        std::vector<TileEntry>& list) const {
    const std::uint32_t columns = layout_.columns;
    std::size_t size = 0;
    for (std::size_t link = tile * graph_.degree(); link < (tile + 1) * graph_.degree(); ++link) {
      const std::span<const TileEntry> sources = lists_.of_tile[graph_.link(link).tile];
      if (sources.empty()) continue;
      if (size + sources.size() > list.size()) list.resize(2 * (size + sources.size()));
      TileEntry* out = list.data();
      const Maps maps = maps_of(link);
      for (const TileEntry source : sources) {
        const TileEntry entry = out[size] = maps(source);
        const std::uint32_t bit = entry.row * columns + entry.column;
        size += ~seen[bit / 8] >> bit % 8 & 1;
        seen[bit / 8] |= static_cast<std::uint8_t>(1 << bit % 8);
      }
    }
    return size;
  }

  /// A prefetch waits for its page to be found. In a loop of their own, many wait together.
  void find_pages(const std::uint8_t* tile) const {
    constexpr std::size_t kPageBytes = 4096;
    for (std::size_t at = 0; at < layout_.tile_bytes; at += kPageBytes) {
      __builtin_prefetch(tile + at, 1, 2);
    }
  }

  /// Fetches the `next` tile meanwhile, a few lines at a time.
  void set_bits(std::span<const TileEntry> list, Maps maps, std::uint8_t* __restrict bits,
                const std::uint8_t* next) const {
    constexpr std::size_t kEntriesAtOnce = 16;
    const std::uint32_t columns = layout_.columns;
    const auto set = [&](TileEntry source) {
      const TileEntry entry = maps(source);
      const std::uint32_t bit = entry.row * columns + entry.column;
      bits[bit / 8] |= static_cast<std::uint8_t>(1 << bit % 8);
    };
    const std::size_t steps = list.size() / kEntriesAtOnce;
    const std::size_t lines_at_once = detail::divide_up(layout_.tile_bytes, 64 * (steps + 1));
    const std::uint8_t* const end = next + layout_.tile_bytes;
    for (std::size_t step = 0; step < steps; ++step) {
      for (std::size_t i = 0; i < lines_at_once && next < end; ++i, next += 64) {
        __builtin_prefetch(next, 1, 2);
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kEntriesAtOnce; ++i) set(list[step * kEntriesAtOnce + i]);
    }
    std::ranges::for_each(list.subspan(steps * kEntriesAtOnce), set);
  }

  BallLayout layout_;
  BallLayout core_;
  const TileGraph& graph_;
  std::size_t most_entries_;
  const detail::Context& context_;
  std::size_t rows_;
  detail::Buffer<Coordinate::Value> row_maps_;
  detail::Buffer<Coordinate::Value> column_maps_;
  TileLists lists_;
};

}  // namespace

std::uint32_t grow_ball(const PatternBall& ball, const TileGraph& graph, const BallPattern& pattern,
                        const detail::Context& context) {
  BallGrowth growth(ball, graph, pattern.list_bytes, context);
  std::uint32_t radius = 0;
  while (radius + 2 < pattern.radius && run_level(growth, radius + 1, context) > 0) ++radius;
  growth.spread();
  return radius + 2;
}

}  // namespace strata::puzzles
