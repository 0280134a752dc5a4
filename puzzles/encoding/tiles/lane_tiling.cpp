// Tiles whose rows are lanes. A row has three coordinates: the orders of the second and third
// groups, and the rest of the state. The longest is innermost, and one run of it is one call of
// the kernel.
#include <algorithm>
#include <array>

#include "engine/methods/tiled/lane_kernel.hpp"
#include "puzzles/encoding/indexings.hpp"
#include "puzzles/encoding/tiles/rest_orbit.hpp"
#include "puzzles/encoding/tiles/tile_colours.hpp"

namespace strata::puzzles {
namespace {

using detail::kLaneBytes;
using detail::kLaneOrders;
using detail::LaneSource;
using detail::TileId;
using detail::TilePull;

constexpr std::size_t kLaneBits = 8 * kLaneBytes;
constexpr std::size_t kLaneWords = kLaneBytes / sizeof(Word);
constexpr std::size_t kRowsPerPart = 4096;
/// Rows are found by 32-bit offsets in bytes.
constexpr double kMostRows = 0x1p32 / kLaneBytes;
/// Coordinates 1 and 2 are those groups' orders, and this one is the rest.
constexpr std::size_t kRest = 0;

std::size_t count_orders(std::size_t pieces) {
  return pieces <= 1 ? 1 : pieces * count_orders(pieces - 1);
}

struct RowShape {
  RowShape(const Grouping& grouping, std::size_t rests)
      : sizes{rests, count_orders(grouping.counts[1]), count_orders(grouping.counts[2])} {
    std::ranges::sort(inner_first, std::greater(),
                      [&](std::size_t axis) { return std::pair(sizes[axis], axis); });
    for (const std::size_t axis : inner_first) {
      strides[axis] = rows;
      rows *= sizes[axis];
    }
    part_rows = std::min(rows, run() > kRowsPerPart ? kRowsPerPart : kRowsPerPart / run() * run());
  }

  std::size_t run() const { return sizes[inner_first[0]]; }

  std::array<std::size_t, 3> sizes;
  std::array<std::size_t, 3> inner_first{0, 1, 2};
  std::array<std::size_t, 3> strides{};
  std::size_t rows = 1;
  std::size_t part_rows;
};

class LaneTiling final : public detail::Tiling {
 public:
  LaneTiling(const ModelSpace& space, const Grouping& grouping,
             std::shared_ptr<const RestOrbit> rests, const detail::Context& context)
      : rests_(std::move(rests)),
        rests_lease_(context.memory, static_cast<std::uint64_t>(rests_->bytes())),
        colours_(space, grouping),
        rows_(grouping, rests_->size()),
        shape_{colours_.tiles(), rows_.rows * kLaneWords, rows_.part_rows * kLaneWords,
               TileColours::most_links(space)},
        sources_(context.memory, shape_.tiles * shape_.links),
        links_(context.memory, shape_.tiles * shape_.links),
        allowed_(context.memory, shape_.tiles) {
    offsets_[kRest] = {context.memory, space.model().moves.size() * rests_->size()};
    rests_->tabulate(opposite(space.outward()), bytes_per_step(kRest), offsets_[kRest].span(),
                     context);
    for (const std::size_t group : {1, 2}) tabulate_orders(group, grouping.counts[group]);
    const auto link_tiles = [&](std::size_t begin, std::size_t end) {
      for (std::size_t tile = begin; tile < end; ++tile) {
        const std::size_t first = tile * shape_.links;
        allowed_[tile] = colours_.link(tile, sources_.span().subspan(first, shape_.links),
                                       links_.data() + first);
      }
    };
    detail::for_each_chunk(context, {"link", shape_.tiles, 128}, link_tiles);
  }

  std::uint64_t index_of(const Word* state) const override {
    const auto [tile, orders] = colours_.place_of(state);
    const std::uint32_t rest = rests_->index_of(state);
    if (tile == kNoIndex || rest == RestOrbit::kAbsent) return kNoIndex;
    const std::uint64_t row =
        rest * rows_.strides[kRest] + orders[1] * rows_.strides[1] + orders[2] * rows_.strides[2];
    return (tile * rows_.rows + row) * kLaneBits + detail::lane_bit(orders[0]);
  }

  void state_at(std::uint64_t index, Word* state) const override {
    const std::size_t row = index / kLaneBits % rows_.rows;
    const auto order = [](std::size_t rank) { return static_cast<std::uint8_t>(rank); };
    rests_->rest_at(coordinate(row, kRest), state);
    colours_.write({index / kLaneBits / rows_.rows,
                    {order(detail::rank_at_lane_bit(index % kLaneBits)), order(coordinate(row, 1)),
                     order(coordinate(row, 2))}},
                   state);
  }

  detail::TileShape shape() const override { return shape_; }

  std::span<const TileId> sources(TileId tile) const override {
    return sources_.span().subspan(tile * shape_.links, shape_.links);
  }

  std::uint64_t capacity(TileId tile) const override {
    return allowed_[tile] ? rows_.rows * kLaneOrders : 0;
  }

  std::uint32_t pull(const TilePull& pull, const TilePull& next) const override {
    thread_local std::vector<LaneSource> scratch;
    scratch.resize(2 * shape_.links);
    LaneSource* sources = scratch.data();
    LaneSource* coming = sources + shape_.links;

    std::size_t row = pull.part * rows_.part_rows;
    const std::size_t last = std::min(rows_.rows, row + rows_.part_rows);
    const std::size_t used = find_run(pull, row, sources);
    std::uint32_t count = 0;
    while (row < last) {
      const std::size_t end = std::min(last, row - row % rows_.run() + rows_.run());
      const std::size_t ahead = end < last ? find_run(pull, end, coming)
                                           : find_run(next, next.part * rows_.part_rows, coming);
      for (std::size_t i = 0; i < used; ++i) {
        sources[i].ahead = i < ahead ? coming[i].base : sources[i].base;
      }
      count += kernel_({{sources, used},
                        end - row,
                        reinterpret_cast<const std::uint8_t*>(pull.own + row * kLaneWords),
                        reinterpret_cast<std::uint8_t*>(pull.out + row * kLaneWords)});
      std::swap(sources, coming);
      row = end;
    }
    return count;
  }

 private:
  std::size_t coordinate(std::size_t row, std::size_t axis) const {
    return row / rows_.strides[axis] % rows_.sizes[axis];
  }

  std::uint32_t bytes_per_step(std::size_t axis) const {
    return static_cast<std::uint32_t>(rows_.strides[axis] * kLaneBytes);
  }

  void tabulate_orders(std::size_t group, std::size_t pieces) {
    const std::size_t orders = rows_.sizes[group];
    offsets_[group] = detail::Buffer<std::uint32_t>(orders * orders);
    const std::vector<std::uint8_t> products = detail::reordering_table(pieces);
    for (std::size_t i = 0; i < products.size(); ++i) {
      offsets_[group][i] = products[i] * bytes_per_step(group);
    }
  }

  /// Lists where the run that starts at this row comes from. Returns how many sources it has.
  std::size_t find_run(const TilePull& pull, std::size_t row, LaneSource* sources) const {
    const auto [inner, middle, outer] = rows_.inner_first;
    std::array<const std::uint32_t*, 3> at{};
    for (std::size_t axis = 0; axis < at.size(); ++axis) {
      at[axis] = offsets_[axis].data() + (row == 0 ? 0 : coordinate(row, axis));
    }
    const TileLink* links = links_.data() + pull.tile * shape_.links;
    std::size_t count = 0;
    for (std::size_t i = 0; i < shape_.links; ++i) {
      if (pull.sources[i] == nullptr) continue;
      const auto& [reorderings, move] = links[i];
      const std::array offsets{at[kRest] + move * rows_.sizes[kRest],
                               at[1] + reorderings[1] * rows_.sizes[1],
                               at[2] + reorderings[2] * rows_.sizes[2]};
      const auto* tile = reinterpret_cast<const std::uint8_t*>(pull.sources[i]);
      sources[count++] = {.base = tile + *offsets[middle] + *offsets[outer],
                          .offsets = offsets[inner],
                          .reordering = reorderings[0]};
    }
    return count;
  }

  std::shared_ptr<const RestOrbit> rests_;
  detail::Lease rests_lease_;
  TileColours colours_;
  RowShape rows_;
  detail::TileShape shape_;
  detail::Buffer<TileId> sources_;
  detail::Buffer<TileLink> links_;
  detail::Buffer<bool> allowed_;
  /// For each coordinate, and each way to move it, where each value comes from, in bytes.
  std::array<detail::Buffer<std::uint32_t>, 3> offsets_;
  detail::LaneKernel kernel_ = detail::lane_kernel();
};

}  // namespace

detail::Offer<detail::Tiling> offer_lane_tiling(const ModelSpace& space) {
  const auto grouped = group_pieces(space);
  if (const auto* refusal = std::get_if<std::string>(&grouped)) return {.refusal = *refusal};
  const auto& grouping = std::get<Grouping>(grouped);
  const double tiles = MultisetRanks::size_for(grouping.counts);
  if (tiles >= detail::kNoTile) return {.refusal = "it has too many tiles to number"};
  const std::optional<RestOrbit::Count> rests = RestOrbit::count(space, grouping);
  if (rests && rests->size == 0) {
    return {.refusal = "its twists and further sets take more memory than this to list"};
  }
  const RowShape shape(grouping, rests ? rests->size : 1);
  const auto rows = static_cast<double>(shape.rows);
  if (!rests || rows > kMostRows) {
    return {.refusal = "its twists and further sets have too many arrangements"};
  }

  const auto links = static_cast<double>(TileColours::most_links(space));
  const auto parts = static_cast<double>(detail::divide_up(shape.rows, shape.part_rows));
  const double tile_bytes =
      links * (sizeof(TileId) + sizeof(TileLink)) + 1 + parts * detail::kStatusBytesPerPart;
  const auto offsets = static_cast<double>(space.model().moves.size() * rests->size);
  const auto build = [&space, grouping, counted = *rests](const detail::Context& context) {
    return std::make_unique<LaneTiling>(space, grouping,
                                        RestOrbit::of(space, grouping, counted, context), context);
  };
  return {.build = build,
          .layout = "lanes-1",
          .size = tiles * rows * kLaneBits,
          .table_bytes = tiles * tile_bytes + offsets * sizeof(std::uint32_t) +
                         RestOrbit::bytes_for(space.codec().width(), rests->size),
          .alternates = hole_alternates(space.model(), space.root_state()),
          .tiles = tiles};
}

}  // namespace strata::puzzles
