// The tiled method, with every tile in this process's memory.
#pragma once

#include "engine/core/levels.hpp"
#include "engine/tiled/planes.hpp"
#include "engine/tiled/tile_ledger.hpp"

namespace strata::detail {

class TiledSearch final : public DenseSearch {
 public:
  TiledSearch(const Space& space, const Tiling& tiling, Update update, const Context& context)
      : DenseSearch(space, tiling),
        ledger_(tiling, tiling.index_of(space.root()), context),
        planes_(ledger_, ledger_.all(), update, context) {
    planes_.set(tiling.index_of(space.root()));
  }

  Method method() const override { return Method::tiled; }

  LayerReport advance() override {
    ledger_.sweep(
        ledger_.all(), true, [&](TileId source) { return planes_.current(source); },
        [&](TileId tile, std::size_t /*part*/) {
          return TilePlaces{planes_.current(tile), planes_.next(tile)};
        });
    planes_.turn_over();
    return ledger_.close_layer();
  }

  void visit_bits(const BitsVisitor& visit) override { planes_.visit_fresh(visit); }

  TileLedger& ledger() { return ledger_; }
  Planes* planes() { return &planes_; }

 private:
  TileLedger ledger_;
  Planes planes_;
};

}  // namespace strata::detail
