// The tiled method, wherever its tiles are, and the simplest place for them: this process's memory.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "engine/core/levels.hpp"
#include "engine/core/side_task.hpp"
#include "engine/methods/tiled/planes.hpp"
#include "engine/methods/tiled/thin_layers.hpp"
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
  /// `resumes` says that its planes and status will be loaded from a checkpoint.
  MemorySearch(const Space& space, const Tiling& tiling, Update update, bool resumes,
               const Context& context)
      : MemorySearch(tiling, space.graph().width(), seed_indices(space, tiling), update, context) {
    if (resumes) return;
    if (tiling.can_step() && space.graph().longest_undo() == 1)
      thin_layers_.emplace(tiling, seeds(), context);
    if (const auto states = space.reachable())
      states_left_ = static_cast<std::uint64_t>(*states) - seed_count();
  }
  MemorySearch(const Tiling& tiling, std::size_t width, std::vector<std::uint64_t> indices,
               Update update, const Context& context)
      : TiledSearch(tiling, width, std::move(indices), context),
        planes_(status(), status().all(), seeds(), update, context) {}

  /// Begins again round another index, which is cheaper than new planes.
  void restart(std::uint64_t seed) {
    thin_layers_.reset();
    states_left_.reset();
    planes_.restart({&seed, 1});
    status().restart({&seed, 1});
  }

  LayerReport advance() override {
    if (!thin_layers_) {
      pull();
    } else if (thin_layers_->pushing_repays(status())) {
      thin_layers_->push(planes_, status());
    } else {
      run_with_side_task([&] { pull(); }, [&] { thin_layers_.reset(); });
    }
    const LayerReport report = status().close_layer();
    if (states_left_) *states_left_ -= report.states;
    return report;
  }

  void visit_bits(const BitsVisitor& visit) override { planes_.visit_fresh(visit); }
  Planes* planes() override { return &planes_; }

 private:
  void pull() {
    if (states_left_ == 0) return;
    status().pull_into(
        status().all(), true, [&](TileId source) { return planes_.current(source); },
        [&](TileId tile, std::size_t /*part*/) {
          return TilePlaces{planes_.current(tile), planes_.next(tile)};
        });
    planes_.flip();
  }

  Planes planes_;
  std::optional<ThinLayers> thin_layers_;
  /// Where some indices are never reached, no tile is ever full, and only this saves a last pass.
  std::optional<std::uint64_t> states_left_;
};

}  // namespace strata::detail
