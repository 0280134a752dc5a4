// The tiled method, wherever its tiles are, and the simplest place for them: this process's memory.
#pragma once

#include <utility>
#include <vector>

#include "engine/core/levels.hpp"
#include "engine/methods/tiled/planes.hpp"
#include "engine/methods/tiled/tile_status.hpp"

namespace strata::detail {

class TiledSearch : public DenseSearch {
 public:
  TiledSearch(const Space& space, const Tiling& tiling, const Context& context)
      : DenseSearch(space, tiling), status_(tiling, seeds(), context) {}
  /// For a tiling that belongs to no space. `width` is that of the states that it indexes.
  TiledSearch(const Tiling& tiling, std::size_t width, std::vector<std::uint64_t> indices,
              const Context& context)
      : DenseSearch(tiling, width, std::move(indices)), status_(tiling, seeds(), context) {}

  Method method() const final { return Method::tiled; }
  TileStatus& status() { return status_; }
  const TileStatus& status() const { return status_; }
  /// Null if the tiles are on disk.
  virtual Planes* planes() { return nullptr; }

  void expect_to_fill() final {
    if (const Planes* in_memory = planes()) in_memory->expect_to_fill();
  }

 private:
  TileStatus status_;
};

class MemorySearch final : public TiledSearch {
 public:
  MemorySearch(const Space& space, const Tiling& tiling, Update update, const Context& context)
      : MemorySearch(tiling, space.graph().width(), seed_indices(space, tiling), update, context) {}
  MemorySearch(const Tiling& tiling, std::size_t width, std::vector<std::uint64_t> indices,
               Update update, const Context& context)
      : TiledSearch(tiling, width, std::move(indices), context),
        planes_(status(), status().all(), seeds(), update, context) {}

  /// Begins again round another index, which is cheaper than new planes.
  void restart(std::uint64_t seed) {
    planes_.restart({&seed, 1});
    status().restart({&seed, 1});
  }

  LayerReport advance() override {
    status().pull_into(
        status().all(), true, [&](TileId source) { return planes_.current(source); },
        [&](TileId tile, std::size_t /*part*/) {
          return TilePlaces{planes_.current(tile), planes_.next(tile)};
        });
    planes_.flip();
    return status().close_layer();
  }

  void visit_bits(const BitsVisitor& visit) override { planes_.visit_fresh(visit); }
  Planes* planes() override { return &planes_; }

 private:
  Planes planes_;
};

}  // namespace strata::detail
