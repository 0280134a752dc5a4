// The tiled method with no planes: it reads each layer out of the table that it is filling. That
// takes half the memory of a search beside its table, and a little more time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tbb/spin_mutex.h>

#include "engine/methods/tiled/tile_status.hpp"
#include "engine/tables/dense_table.hpp"

namespace strata::detail {

class TableSearch final : public LayerCounter {
 public:
  /// `slabs` must be empty, and outlive the search. It gets each slab when a layer first needs it.
  TableSearch(const Space& space, const Tiling& tiling, std::uint32_t modulus,
              std::vector<Buffer<Word>>& slabs, Context context);

  /// What it holds beside the table and the tiling.
  static double bytes_for(const Offer<Tiling>& offer);

  Method method() const override { return Method::tiled; }
  std::uint64_t seed_count() const override { return seeds_.size(); }
  LayerReport advance() override;
  void expect_to_fill() override;

 private:
  void pull(TileId tile, std::span<Word> scratch, std::vector<const Word*>& sources);
  void read_states(TileId tile, std::uint32_t code, bool has_it, std::span<Word> bits) const;

  const Tiling& tiling_;
  std::uint32_t modulus_;
  std::vector<Buffer<Word>>& slabs_;
  Context context_;
  std::vector<std::uint64_t> seeds_;
  TileStatus status_;
  Lease lease_;
  /// A code has several bits, so a tile that is being written must not be read.
  std::vector<tbb::spin_mutex> locks_;
  std::uint32_t depth_ = 0;
  bool will_fill_ = false;
};

}  // namespace strata::detail
