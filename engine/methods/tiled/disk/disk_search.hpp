// The tiled method, with the plane in a Store.
//
// A stripe of sections is held in memory and gathers its new states, while the sections that it
// pulls from stream past in windows. The stripe that one layer ends with is the one that the next
// starts with, so a plane that fits in one stripe is read once and written once in each layer.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/core/io_threads.hpp"
#include "engine/methods/tiled/disk/store.hpp"
#include "engine/methods/tiled/tiled_search.hpp"

namespace strata::detail {

class DiskSearch final : public TiledSearch {
 public:
  /// Works in the memory that the budget has left.
  DiskSearch(const Space& space, const Tiling& tiling, Store& store, const Context& context);

  /// About what it takes of `room` for a plane of this size; more than that if it cannot do.
  static double bytes_for(double plane_bytes, double tiles, double room);
  /// Throws OutOfMemory.
  [[noreturn]] static void refuse(double bytes_needed, const MemoryBudget& memory);

  LayerReport advance() override;
  void visit_bits(const BitsVisitor& visit) override;

 private:
  using Sections = std::vector<std::size_t>;

  /// How the memory is divided, in sections.
  struct Frames {
    std::size_t stripe;
    /// There are two: one is filled while the other is pulled from.
    std::size_t window;
  };

  /// A stripe's work in one layer.
  struct Schedule {
    /// The stripe's sections that have something to pull.
    Sections targets;
    std::vector<Sections> windows;
    /// The targets that each window is the last to give to.
    std::vector<Sections> finished_by;
  };

  static Frames divide_memory(const SectionGrid& grid, const MemoryBudget& memory);
  Schedule schedule(Range stripe) const;
  void advance_stripe(Range stripe, std::size_t stripes_done, std::size_t stripes);
  void pull_window(Range stripe, const Sections& window, std::size_t side);
  void load_target(std::size_t section);
  void save_target(std::size_t section);
  void load_source(std::size_t section, Word* frame);

  Word* target_frame(std::size_t section) const {
    return &stripe_[section % frames_.stripe * grid_.section_words()];
  }
  Word* window_frame(std::size_t side, std::size_t place) const {
    return &windows_[(side * frames_.window + place) * grid_.section_words()];
  }

  Store& store_;
  Context context_;
  SectionGrid grid_;
  /// For each tile, where it is in the window being pulled from, or null.
  Buffer<const Word*> in_window_;
  Frames frames_;
  Buffer<Word> stripe_;
  Buffer<Word> windows_;
  /// The section that each frame of the stripe holds.
  Sections held_;
  bool backwards_ = false;
  IoThreads io_threads_;
};

}  // namespace strata::detail
