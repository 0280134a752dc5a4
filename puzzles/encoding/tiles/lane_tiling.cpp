// Tiles whose rows are lanes. One run of a tile's innermost coordinate, or one block of a run of
// rests, is pulled at a time.
#include <algorithm>
#include <array>

#include "engine/core/shared_buffer.hpp"
#include "engine/core/side_task.hpp"
#include "engine/methods/tiled/lane_kernel.hpp"
#include "puzzles/encoding/indexings.hpp"
#include "puzzles/encoding/tiles/lane_rows.hpp"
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
/// The kernel reads its sources side by side and in no order, so it is given no more at a time than
/// stay in the cache.
constexpr std::size_t kMostSourceBytes = std::size_t{128} << 10;
/// A shorter block would not repay a call of the kernel.
constexpr std::size_t kLeastBlockRows = 48;
/// Rows are found by 32-bit offsets in bytes.
constexpr double kMostRows = 0x1p32 / kLaneBytes;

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
        sources_(detail::shared_buffer<TileId>(context, shape_.tiles * shape_.links)),
        links_(detail::shared_buffer<TileLink>(context, shape_.tiles * shape_.links)),
        allowed_(context.memory, shape_.tiles),
        halved_(grouping.halved),
        odd_(context.memory, halved_ != 0 ? shape_.tiles : 0) {
    offsets_[kRest] = {context.memory, space.model().moves.size() * rests_->size()};
    rests_->tabulate(opposite(space.outward()), bytes_per_step(kRest), offsets_[kRest].span(),
                     context);
    block_ = rows_.inner_first[0] == kRest ? block_of_rests() : rows_.run();
    sources_at_once_ = detail::divide_up(kMostSourceBytes, block_ * kLaneBytes);

    const auto tabulate_lanes = [&] {
      reordered_bits_ = &detail::reordered_bits();
      for (const std::size_t group : {1, 2}) tabulate_orders(group, grouping.counts[group]);
    };
    detail::run_with_side_task([&] { link_tiles(context); }, tabulate_lanes);
    root_is_odd_ = halved_ != 0 && is_odd(colours_.place_of(space.root()));
  }

  std::uint64_t index_of(const Word* state) const override {
    const TileColours::Place place = colours_.place_of(state);
    const auto& [tile, orders] = place;
    const std::uint32_t rest = rests_->index_of(state);
    if (tile == kNoIndex || rest == RestOrbit::kAbsent) return kNoIndex;
    if (halved_ != 0 && is_odd(place) != root_is_odd_) return kNoIndex;
    const std::uint64_t row = rest * rows_.strides[kRest] +
                              groups_[1].row_of[orders[1]] * rows_.strides[1] +
                              groups_[2].row_of[orders[2]] * rows_.strides[2];
    return (tile * rows_.rows + row) * kLaneBits + detail::lane_bit(orders[0]);
  }

  void state_at(std::uint64_t index, Word* state) const override {
    const std::size_t row = index / kLaneBits % rows_.rows;
    const auto orders_of = [&](std::size_t group) {
      return groups_[group].orders[coordinate(row, group)];
    };
    TileColours::Place place{
        index / kLaneBits / rows_.rows,
        {static_cast<std::uint8_t>(detail::rank_at_lane_bit(index % kLaneBits)), orders_of(1)[0],
         orders_of(2)[0]}};
    if (halved_ != 0 && is_odd(place) != root_is_odd_)
      place.orders[halved_] = orders_of(halved_)[1];
    rests_->rest_at(coordinate(row, kRest), state);
    colours_.write(place, state);
  }

  bool can_step() const override { return shape_.links <= kMostOrderedLinks; }

  /// A state's neighbour is the bit that a pull would read for it.
  void step_inward(std::uint64_t index, detail::Neighbours& out) const override {
    const std::size_t tile = index / kLaneBits / rows_.rows;
    const Offsets at = offsets_at(index / kLaneBits - tile * rows_.rows);
    const TileId* sources = &sources_[tile * shape_.links];
    const TileLink* links = &links_[tile * shape_.links];
    for (std::size_t i = 0; i < shape_.links && sources[i] != detail::kNoTile; ++i) {
      const std::size_t next = links[i].in_move_order;
      const Offsets from = moved(at, links[next]);
      const std::uint64_t byte =
          sources[next] * shape_.tile_bytes() + *from[0] + *from[1] + *from[2];
      *out.add(links[next].move) =
          8 * byte + (*reordered_bits_)[links[next].reorderings[0]][index % kLaneBits];
    }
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
      const std::size_t end = std::min(last, row - row % block_ + block_);
      const std::size_t ahead = end < last ? find_run(pull, end, coming)
                                           : find_run(next, next.part * rows_.part_rows, coming);
      plan_prefetches({sources, used}, {coming, ahead});
      count += pull_block({sources, used}, pull, row, end);
      std::swap(sources, coming);
      row = end;
    }
    return count;
  }

 private:
  /// For each coordinate, a place in its table of offsets.
  using Offsets = std::array<const std::uint32_t*, 3>;

  std::size_t coordinate(std::size_t row, std::size_t axis) const {
    return row / rows_.strides[axis] % rows_.sizes[axis];
  }

  Offsets offsets_at(std::size_t row) const {
    Offsets at;
    for (const std::size_t axis : rows_.inner_first) {
      const std::size_t size = rows_.sizes[axis];
      const std::size_t outer = row < size ? 0 : row / size;
      at[axis] = offsets_[axis].data() + (row - outer * size);
      row = outer;
    }
    return at;
  }

  Offsets moved(const Offsets& at, const TileLink& link) const {
    return {at[kRest] + link.move * rows_.sizes[kRest],
            at[1] + link.reorderings[1] * rows_.sizes[1],
            at[2] + link.reorderings[2] * rows_.sizes[2]};
  }

  bool is_odd(const TileColours::Place& place) const {
    bool odd = odd_[place.tile];
    for (const unsigned order : place.orders) odd = odd != detail::is_odd_order(order);
    return odd;
  }

  std::uint32_t bytes_per_step(std::size_t axis) const {
    return static_cast<std::uint32_t>(rows_.strides[axis] * kLaneBytes);
  }

  void link_tiles(const detail::Context& context) {
    constexpr std::size_t kTilesPerTask = 128;
    detail::for_each_index(context, {"link", shape_.tiles, kTilesPerTask}, [&](std::size_t tile) {
      const std::size_t first = tile * shape_.links;
      allowed_[tile] =
          colours_.link(tile, sources_.span().subspan(first, shape_.links), links_.data() + first);
      if (halved_ != 0) odd_[tile] = colours_.is_odd(tile);
    });
  }

  void tabulate_orders(std::size_t group, std::size_t pieces) {
    const OrderRows& own = groups_[group] = {pieces, group == halved_};
    const std::size_t orders = count_orders(pieces);
    const std::size_t rows = rows_.sizes[group];
    offsets_[group] = detail::Buffer<std::uint32_t>(orders * rows);
    const std::vector<std::uint8_t> products = detail::reordering_table(pieces);
    for (std::size_t takes = 0; takes < orders; ++takes) {
      for (std::size_t row = 0; row < rows; ++row) {
        offsets_[group][takes * rows + row] =
            own.row_of[products[takes * orders + own.orders[row][0]]] * bytes_per_step(group);
      }
    }
  }

  /// The fewest rests in a row that every move takes to another such block, to judge by the first.
  /// They differ only in their first sets. A wrong guess would cost time, and nothing else.
  std::size_t block_of_rests() const {
    const std::size_t rests = rows_.sizes[kRest];
    const auto moves_whole = [&](std::size_t block) {
      for (std::size_t first = 0; first < offsets_[kRest].size(); first += rests) {
        const auto [least, most] =
            std::ranges::minmax(offsets_[kRest].span().subspan(first, block));
        if (least / kLaneBytes / block != most / kLaneBytes / block) return false;
      }
      return true;
    };
    for (std::size_t block = kLeastBlockRows; 2 * block <= rests; ++block) {
      if (rests % block == 0 && moves_whole(block)) return block;
    }
    return rests;
  }

  /// Each source prefetches for the one that takes its place in the kernel's next call.
  void plan_prefetches(std::span<LaneSource> sources, std::span<const LaneSource> coming) const {
    const std::size_t block_bytes = block_ * kLaneBytes;
    const auto block_of = [&](const LaneSource& source) {
      return source.base + (block_ < rows_.run() ? *source.offsets / block_bytes * block_bytes : 0);
    };
    const std::size_t lead = std::min(sources_at_once_, sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const bool is_in_this_block = i + lead < sources.size();
      const std::size_t next = is_in_this_block ? i + lead : i + lead - sources.size();
      sources[i].ahead = block_of(is_in_this_block       ? sources[next]
                                  : next < coming.size() ? coming[next]
                                                         : sources[i]);
    }
  }

  std::uint32_t pull_block(std::span<const LaneSource> sources, const TilePull& pull,
                           std::size_t row, std::size_t end) const {
    const auto* own = reinterpret_cast<const std::uint8_t*>(pull.own + row * kLaneWords);
    auto* out = reinterpret_cast<std::uint8_t*>(pull.out + row * kLaneWords);
    for (; sources.size() > sources_at_once_; sources = sources.subspan(sources_at_once_)) {
      kernel_({sources.first(sources_at_once_), end - row, own, out});
      own = out;
    }
    return kernel_({sources, end - row, own, out});
  }

  /// Lists where the run that starts at this row comes from. Returns how many sources it has.
  std::size_t find_run(const TilePull& pull, std::size_t row, LaneSource* sources) const {
    const auto [inner, middle, outer] = rows_.inner_first;
    const Offsets at = offsets_at(row);
    const TileLink* links = links_.data() + pull.tile * shape_.links;
    std::size_t count = 0;
    for (std::size_t i = 0; i < shape_.links; ++i) {
      if (pull.sources[i] == nullptr) continue;
      const Offsets offsets = moved(at, links[i]);
      const auto* tile = reinterpret_cast<const std::uint8_t*>(pull.sources[i]);
      sources[count++] = {.base = tile + *offsets[middle] + *offsets[outer],
                          .offsets = offsets[inner],
                          .reordering = links[i].reorderings[0]};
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
  std::size_t halved_;
  /// For each tile, if a group is halved.
  detail::Buffer<bool> odd_;
  bool root_is_odd_ = false;
  std::array<OrderRows, kOrderedGroups> groups_;
  /// For each coordinate, and each way to move it, where each value comes from, in bytes.
  std::array<detail::Buffer<std::uint32_t>, 3> offsets_;
  /// The rows of a run that moves keep together, which one call of the kernel pulls.
  std::size_t block_ = 0;
  std::size_t sources_at_once_ = 0;
  const detail::ReorderedBits* reordered_bits_ = nullptr;
  detail::LaneKernel kernel_ = detail::lane_kernel();
};

detail::Offer<detail::Tiling> offer_counted_lanes(const ModelSpace& space, const Grouping& grouping,
                                                  const RestOrbit::Count& rests) {
  using End = RestOrbit::End;
  if (rests.end == End::out_of_memory) {
    return {.refusal = "its twists and further sets take more memory than this to list"};
  }
  const RowShape shape(grouping, std::max<std::size_t>(rests.size, 1));
  const auto rows = static_cast<double>(shape.rows);
  if (rests.end == End::too_many || rows > kMostRows) {
    return {.refusal = "its twists and further sets have too many arrangements"};
  }

  const double tiles = MultisetRanks::size_for(grouping.counts);
  const auto links = static_cast<double>(TileColours::most_links(space));
  const auto parts = static_cast<double>(detail::divide_up(shape.rows, shape.part_rows));
  const double tile_bytes =
      links * (sizeof(TileId) + sizeof(TileLink)) + 2 + parts * detail::kStatusBytesPerPart;
  const auto offsets = static_cast<double>(space.model().moves.size() * rests.size);
  const auto build = [&space, grouping, rests](const detail::Context& context) {
    return std::make_unique<LaneTiling>(space, grouping,
                                        RestOrbit::of(space, grouping, rests, context), context);
  };
  return {.build = build,
          .layout = std::string(grouping.halved != 0 ? kEvenLaneLayout : kLaneLayout),
          .size = tiles * rows * kLaneBits,
          .table_bytes = tiles * tile_bytes + offsets * sizeof(std::uint32_t) +
                         RestOrbit::bytes_for(space.codec().width(), rests.size),
          .alternates = hole_sides(space.model(), space.root_state()).has_value(),
          .tiles = tiles,
          .degree = std::min(links, space.graph().degree()),
          .links = links};
}

}  // namespace

std::optional<detail::Offer<detail::Tiling>> offer_lane_tiling(const ModelSpace& space,
                                                               double nanoseconds) {
  using Offer = detail::Offer<detail::Tiling>;
  const auto grouped = group_pieces(space);
  if (const auto* refusal = std::get_if<std::string>(&grouped)) return Offer{.refusal = *refusal};
  const auto& grouping = std::get<Grouping>(grouped);
  if (MultisetRanks::size_for(grouping.counts) >= detail::kNoTile)
    return Offer{.refusal = "it has too many tiles to number"};

  const RestOrbit::Count rests = RestOrbit::count(space, grouping, nanoseconds);
  if (rests.end == RestOrbit::End::out_of_time) return std::nullopt;
  return offer_counted_lanes(space, grouping, rests);
}

}  // namespace strata::puzzles
