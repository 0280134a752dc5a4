#include "puzzles/bounds/sliding/zone_table.hpp"

#include <algorithm>
#include <array>

#include "engine/core/hash.hpp"
#include "engine/methods/tiled/tiled_search.hpp"
#include "engine/tables/depth_map.hpp"
#include "engine/tables/pattern_fill.hpp"
#include "puzzles/bounds/stickers.hpp"
#include "puzzles/model/fingerprint.hpp"

namespace strata::puzzles {
namespace {

using detail::TileId;
using detail::Word;

constexpr std::uint8_t kNotInPattern = UINT8_MAX;

}  // namespace

/// A zone is a tile. A state is only its index.
class ZoneTable::Tiles final : public detail::Tiling {
 public:
  explicit Tiles(const ZoneTable& table) : table_(table), zones_(table.zones()) {}

  void start_layer(std::size_t depth) { marks_layer_ = (depth & 2) != 0; }

  detail::TileShape shape() const override {
    return {zones_.count(), words(), words(), zones_.most_links()};
  }
  std::span<const TileId> sources(TileId tile) const override { return zones_.links(tile); }
  std::uint64_t capacity(TileId /*tile*/) const override { return table_.lanes_ * lane_orders_; }

  std::uint64_t index_of(const Word* state) const override { return *state; }
  void state_at(std::uint64_t index, Word* state) const override { *state = index; }

  std::uint32_t pull(const detail::TilePull& pull, const detail::TilePull& next) const override {
    // A piece has fewer neighbours than the board has cells.
    std::array<detail::RowSource, PieceOrders::kMostPieces * BoardGraph::kMostCells> sources;
    const std::uint8_t* shifts = zones_.shifts(pull.tile);
    std::size_t count = 0;
    for (std::size_t link = 0; link < zones_.links(pull.tile).size(); ++link) {
      sources[count] = {pull.sources[link], zones_.orders().shuffles(shifts[link])};
      count += pull.sources[link] != nullptr ? 1 : 0;
    }
    for (std::size_t link = 0; link < zones_.links(next.tile).size(); ++link) {
      if (next.sources[link] != nullptr) prefetch_tile(next.sources[link]);
    }
    Word* marks = marks_layer_ ? &table_.bits_[pull.tile * words()] : nullptr;
    return kernel_({std::span(sources).first(count), table_.lanes_, pull.out, marks});
  }

 private:
  void prefetch_tile(const Word* tile) const {
    constexpr std::size_t kLineWords = 8;
    constexpr std::size_t kMostWords = 16 * kLineWords;
    for (std::size_t word = 0; word < std::min(words(), kMostWords); word += kLineWords) {
      __builtin_prefetch(tile + word, 0, 2);
    }
  }

  std::size_t words() const { return table_.lanes_ * detail::kLaneBytes / sizeof(Word); }

  const ZoneTable& table_;
  const Zones& zones_;
  std::size_t lane_orders_ = zones_.orders().lane_orders();
  detail::RowKernel kernel_ = detail::row_kernel();
  bool marks_layer_ = false;
};

ZoneTable::ZoneTable(const Model& model, std::shared_ptr<const Zones> zones, CellSet homes,
                     const detail::TableCache& cache, const detail::Context& context)
    : zones_(std::move(zones)),
      lanes_(zones_->orders().lanes()),
      homes_(homes),
      numbers_(model.labels.size(), kNotInPattern),
      bits_(context.memory, zones_->count() * lanes_ * detail::kLaneBytes / sizeof(Word)) {
  std::vector<LabelId> pieces;
  detail::for_each_bit(homes, 0, [&](std::size_t cell) {
    pieces.push_back(model.goal[cell].label);
    numbers_[model.goal[cell].label] = static_cast<std::uint8_t>(cells_before(homes, cell));
  });
  const BoardGraph& board = zones_->board();
  goal_ = index_of(Zones::zone_in(zones_->record_of(homes), board.hole),
                   zones_->orders().place_of({0, 1, 2, 3, 4, 5, 6, 7}));
  const std::uint64_t entries = zones_->count() * lanes_ * zones_->orders().lane_orders();
  const detail::PatternFacts facts{key_for(fingerprint(model, model.goal), homes),
                                   describe_labels(model, pieces), entries,
                                   static_cast<double>(entries)};
  fill_pattern(bits_, facts, cache, context, [&](const detail::Context& own) {
    Tiles tiles(*this);
    detail::MemorySearch search(tiles, 1, {goal_}, detail::Update::always_in_place, own);
    run_levels(search, {.after_layer = [&](auto layers) { tiles.start_layer(layers.size()); }},
               own);
  });
}

std::uint64_t ZoneTable::key_for(std::uint64_t fingerprint, CellSet homes) {
  constexpr std::string_view kLayout = "zones-1";
  const std::array key{detail::checksum(std::span(kLayout)), fingerprint, homes};
  return detail::checksum(std::span<const std::uint64_t>(key));
}

PatternPlace ZoneTable::place_of(BoardLabels board) const {
  CellSet cells = 0;
  PieceOrders::Order order{};
  for (std::size_t cell = 0, seen = 0; cell < board.size(); ++cell) {
    if (numbers_[board[cell]] == kNotInPattern) continue;
    cells |= cell_bit(cell);
    order[seen++] = numbers_[board[cell]];
  }
  return {cells, zones_->orders().place_of(order)};
}

std::uint32_t ZoneTable::depth_of(PatternPlace place, std::size_t hole) const {
  // Far deeper than any table of a board this small. A state with no depth walks in circles.
  constexpr std::uint32_t kLongestWalk = 4096;
  TileId zone = Zones::zone_in(zones_->record_of(place.cells), hole);
  PieceOrders::Place order = place.order;
  unsigned residue = std::popcount((place.cells ^ homes_) & zones_->board().odd) % 2 +
                     2 * second_bit(index_of(zone, order));
  std::uint32_t depth = 0;
  for (; index_of(zone, order) != goal_; ++depth) {
    residue = (residue + 3) % 4;
    const std::span<const TileId> links = zones_->links(zone);
    const auto after = [&](std::size_t link) {
      return zones_->orders().after(order, zones_->shifts(zone)[link]);
    };
    std::size_t link = 0;
    while (link < links.size() && second_bit(index_of(links[link], after(link))) != residue / 2) {
      ++link;
    }
    if (link == links.size() || depth == kLongestWalk) return detail::kOutside;
    order = after(link);
    zone = links[link];
  }
  return depth;
}

}  // namespace strata::puzzles
