#include "engine/methods/tiled/disk/disk_search.hpp"

#include <algorithm>
#include <atomic>

#include <tbb/task_arena.h>

namespace strata::detail {
namespace {

constexpr std::size_t kNoSection = ~std::size_t{0};
/// In sections. Larger windows read no faster, and the fewest frames are a stripe and two windows.
constexpr std::size_t kLargestWindow = 128;
constexpr std::size_t kFewestFrames = 3;
/// Bytes for lists of tiles, and for a manifest on its way to the disk.
constexpr std::size_t kScratchPerPart = 16;

/// Reading from the page cache is a copy, which one thread cannot do fast enough for many.
std::size_t io_thread_count() {
  constexpr int kMostIoThreads = 8;
  return static_cast<std::size_t>(
      std::clamp(tbb::this_task_arena::max_concurrency() / 2, 1, kMostIoThreads));
}

}  // namespace

DiskSearch::DiskSearch(const Space& space, const Tiling& tiling, Store& store,
                       const Context& context)
    : TiledSearch(space, tiling, context),
      store_(store),
      context_(context),
      grid_(store.grid()),
      in_window_(context.memory, grid_.shape().tiles),
      frames_(divide_memory(grid_, context.memory)),
      stripe_(context.memory, frames_.stripe * grid_.section_words()),
      windows_(context.memory, 2 * frames_.window * grid_.section_words()),
      held_(frames_.stripe, kNoSection),
      io_threads_(io_thread_count()) {}

double DiskSearch::bytes_for(double plane_bytes, double tiles, double room) {
  const double section = SectionGrid::bytes_for(plane_bytes, tiles);
  const double lists = tiles * (sizeof(const Word*) + kScratchPerPart);
  return std::clamp(room, lists + kFewestFrames * section,
                    lists + plane_bytes + 2 * kLargestWindow * section);
}

void DiskSearch::refuse(double bytes_needed, const MemoryBudget& memory) {
  throw OutOfMemory("not enough memory: even on disk the search needs " +
                    describe_bytes(memory.total_for(bytes_needed)) + ", and the budget is " +
                    describe_bytes(static_cast<double>(memory.total())));
}

DiskSearch::Frames DiskSearch::divide_memory(const SectionGrid& grid, const MemoryBudget& memory) {
  // A window gets at least one frame in so many. A pass has several, so that reads overlap pulls.
  constexpr std::size_t kLeastWindowShare = 32;
  constexpr std::size_t kFewestWindows = 8;
  const TileShape& shape = grid.shape();
  const std::uint64_t kept_back = kScratchPerPart * shape.tiles * shape.parts();
  const std::uint64_t section_bytes = grid.section_words() * sizeof(Word);
  const std::size_t frames = (memory.left() - std::min(memory.left(), kept_back)) / section_bytes;
  if (frames < kFewestFrames) {
    refuse(static_cast<double>(memory.used() + kept_back + kFewestFrames * section_bytes), memory);
  }
  // Each stripe costs a pass over the sources, so there are as few as can be.
  const std::size_t least_window =
      std::clamp<std::size_t>(frames / kLeastWindowShare, 1, kLargestWindow);
  const std::size_t stripes = divide_up(grid.sections(), frames - 2 * least_window);
  const std::size_t stripe = divide_up(grid.sections(), stripes);
  return {stripe, std::min({(frames - stripe) / 2, kLargestWindow,
                            divide_up(grid.sections(), kFewestWindows)})};
}

LayerReport DiskSearch::advance() {
  const std::size_t stripes = divide_up(grid_.sections(), frames_.stripe);
  for (std::size_t done = 0; done < stripes; ++done) {
    const std::size_t first = (backwards_ ? stripes - 1 - done : done) * frames_.stripe;
    advance_stripe({first, std::min(first + frames_.stripe, grid_.sections())}, done, stripes);
  }
  backwards_ = !backwards_;
  store_.flip();
  LayerReport report = status().close_layer();
  store_.count_traffic(report);
  return report;
}

DiskSearch::Schedule DiskSearch::schedule(Range stripe) const {
  constexpr std::size_t kTilesPerTask = 2048;
  std::vector<std::uint8_t> needed(grid_.sections());
  Sections last_source(stripe.size(), kNoSection);
  const auto find_sources = [&](std::size_t i) {
    const Range tiles = grid_.tiles_of(stripe[i]);
    for (std::size_t tile = tiles.begin; tile < tiles.end; ++tile) {
      status().for_each_useful_source(tile, [&](TileId source) {
        const std::size_t section = grid_.section_of(source);
        const std::atomic_ref flag(needed[section]);
        if (flag.load(std::memory_order_relaxed) == 0) flag.store(1, std::memory_order_relaxed);
        if (last_source[i] == kNoSection || section > last_source[i]) last_source[i] = section;
      });
    }
  };
  for_each_index(context_,
                 {"find sources", stripe.size(), divide_up(kTilesPerTask, grid_.section_tiles())},
                 find_sources);

  Schedule work;
  Sections window_of(grid_.sections());
  for (std::size_t section = 0; section < grid_.sections(); ++section) {
    if (needed[section] == 0) continue;
    if (work.windows.empty() || work.windows.back().size() == frames_.window) {
      work.windows.emplace_back();
    }
    work.windows.back().push_back(section);
    window_of[section] = work.windows.size() - 1;
  }
  work.finished_by.resize(work.windows.size());
  for (std::size_t i = 0; i < stripe.size(); ++i) {
    if (last_source[i] == kNoSection) continue;
    work.targets.push_back(stripe[i]);
    work.finished_by[window_of[last_source[i]]].push_back(stripe[i]);
  }
  return work;
}

void DiskSearch::advance_stripe(Range stripe, std::size_t stripes_done, std::size_t stripes) {
  const Schedule work = schedule(stripe);
  const std::size_t windows = work.windows.size();
  const Sections none;
  // A turn reads one window, pulls from the one before, and writes what the one before that ended.
  for (std::size_t turn = 0; windows > 0 && turn < windows + 2; ++turn) {
    const Sections& to_read = turn < windows ? work.windows[turn] : none;
    const Sections& to_write = turn >= 2 ? work.finished_by[turn - 2] : none;
    const auto transfer = [&](std::size_t i) {
      if (i < to_read.size()) {
        load_source(to_read[i], window_frame(turn % 2, i));
      } else {
        save_target(to_write[i - to_read.size()]);
      }
    };
    io_threads_.overlap(to_read.size() + to_write.size(), transfer, [&] {
      if (turn == 0) {
        for_each_index(context_, {"read", work.targets.size()},
                       [&](std::size_t i) { load_target(work.targets[i]); });
      } else if (turn <= windows) {
        pull_window(stripe, work.windows[turn - 1], (turn - 1) % 2);
        context_.report_progress(stripes_done * windows + turn, stripes * windows);
      }
    });
  }
}

void DiskSearch::pull_window(Range stripe, const Sections& window, std::size_t side) {
  const std::size_t words = grid_.shape().words;
  for (std::size_t place = 0; place < window.size(); ++place) {
    const Range tiles = grid_.tiles_of(window[place]);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      in_window_[tiles[i]] = window_frame(side, place) + i * words;
    }
  }
  const Range targets = grid_.tiles_of(stripe);
  // A window's readers tend to lie close together, so the threads share a list of them.
  const auto readers =
      status().readers_of(grid_.tiles_of({window.front(), window.back() + 1}), targets);
  status().pull_into(
      readers, false, [&](TileId source) { return in_window_[source]; },
      [&](TileId tile, std::size_t /*part*/) {
        Word* const place = &stripe_[(tile - targets.begin) * words];
        return TilePlaces{place, place};
      });
  for (const std::size_t section : window) {
    const Range tiles = grid_.tiles_of(section);
    std::fill_n(&in_window_[tiles.begin], tiles.size(), nullptr);
  }
}

void DiskSearch::load_target(std::size_t section) {
  if (std::exchange(held_[section % frames_.stripe], section) != section) {
    store_.read(section, target_frame(section));
  }
}

void DiskSearch::load_source(std::size_t section, Word* frame) {
  context_.throw_if_stopped();
  const TaskSpan span(context_.observer, "read");
  store_.read(section, frame);
}

void DiskSearch::save_target(std::size_t section) {
  context_.throw_if_stopped();
  if (!status().any_growing(grid_.tiles_of(section))) return;
  const TaskSpan span(context_.observer, "write");
  store_.write(section, target_frame(section));
}

void DiskSearch::visit_bits(const BitsVisitor& visit) {
  Sections grown;
  for (std::size_t section = 0; section < grid_.sections(); ++section) {
    if (status().any_grew(grid_.tiles_of(section))) grown.push_back(section);
  }
  const auto visit_section = [&](std::size_t section, std::size_t place) {
    const bool held = held_[section % frames_.stripe] == section;
    Word* const now = held ? target_frame(section) : window_frame(0, place);
    if (!held) store_.read(section, now);
    store_.read_previous(section, window_frame(1, place));
    visit_difference(visit, section * grid_.section_words(), {now, grid_.words_in(section)},
                     window_frame(1, place));
  };
  for (std::size_t first = 0; first < grown.size(); first += frames_.window) {
    for_each_index(context_, {"visit", std::min(frames_.window, grown.size() - first)},
                   [&](std::size_t i) { visit_section(grown[first + i], i); });
  }
}

}  // namespace strata::detail
