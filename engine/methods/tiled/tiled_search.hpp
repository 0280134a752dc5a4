// The tiled method, with every tile in this process's memory.
#pragma once

#include "engine/core/levels.hpp"
#include "engine/methods/tiled/planes.hpp"
#include "engine/methods/tiled/tile_status.hpp"

namespace strata::detail {

class TiledSearch final : public DenseSearch {
 public:
  TiledSearch(const Space& space, const Tiling& tiling, Update update, const Context& context)
      : DenseSearch(space, tiling),
        status_(tiling, seeds(), context),
        planes_(status_, status_.all(), seeds(), update, context) {}

  Method method() const override { return Method::tiled; }

  LayerReport advance() override {
    status_.pull_into(
        status_.all(), true, [&](TileId source) { return planes_.current(source); },
        [&](TileId tile, std::size_t /*part*/) {
          return TilePlaces{planes_.current(tile), planes_.next(tile)};
        });
    planes_.turn_over();
    return status_.close_layer();
  }

  void visit_bits(const BitsVisitor& visit) override { planes_.visit_fresh(visit); }

  TileStatus& status() { return status_; }
  Planes* planes() { return &planes_; }

 private:
  TileStatus status_;
  Planes planes_;
};

}  // namespace strata::detail
