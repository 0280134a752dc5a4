#include "puzzles/bounds/twisty/pattern_table.hpp"

#include <numeric>
#include <span>

#include "engine/methods/tiled/matrix_kernel.hpp"
#include "engine/methods/tiled/tiled_search.hpp"
#include "engine/tables/pattern_fill.hpp"
#include "puzzles/bounds/twisty/table_key.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {

using detail::TileId;
using detail::Word;

/// A tile is a matrix of bits, by row and column. A move takes it to another whole, with its rows
/// and its columns each permuted. A state is just its index.
class PatternTable::MatrixTiling final : public detail::Tiling {
 public:
  MatrixTiling(const PatternTable& table, std::size_t moves, const detail::Context& context)
      : table_(table), moves_(moves), row_words_(table.width_ / 64) {
    for (const Value value : table.tiles_) {
      for (std::size_t move = 0; move < moves; ++move) {
        sources_.push_back(source_of(value, move).tile);
      }
    }
    const std::size_t maps = table.row_images_.size() / table.rows_ * moves;
    row_maps_ = {context.memory, maps * table.rows_};
    column_maps_ = {context.memory, maps * table.width_};
    for (std::size_t map = 0; map < maps; ++map) tabulate(map / moves, map % moves);
  }

  std::uint64_t index_of(const Word* state) const override { return *state; }
  void state_at(std::uint64_t index, Word* state) const override { *state = index; }

  detail::TileShape shape() const override {
    return {table_.tiles_.size(), table_.rows_ * row_words_, part_rows() * row_words_, moves_};
  }
  std::span<const TileId> sources(TileId tile) const override {
    return std::span(sources_).subspan(tile * moves_, moves_);
  }
  std::uint64_t capacity(TileId /*tile*/) const override {
    return table_.rows_ * table_.coordinate(2).size();
  }

  std::uint32_t pull(const detail::TilePull& pull, const detail::TilePull&) const override {
    const std::size_t first = pull.part * part_rows();
    std::vector<detail::MatrixSource> sources;
    for (std::size_t move = 0; move < moves_; ++move) {
      if (pull.sources[move] == nullptr) continue;
      const std::size_t map = source_of(table_.tiles_[pull.tile], move).symmetry * moves_ + move;
      sources.push_back({pull.sources[move], &row_maps_[map * table_.rows_ + first],
                         &column_maps_[map * table_.width_]});
    }
    return kernel_({sources, std::min(part_rows(), table_.rows_ - first), row_words_,
                    pull.own + first * row_words_, pull.out + first * row_words_});
  }

 private:
  std::size_t part_rows() const {
    constexpr std::size_t kPanelsPerPart = 8;
    return std::min(table_.rows_, kPanelsPerPart * detail::kMatrixPanelRows);
  }

  Representative source_of(Value tile, std::size_t move) const {
    return table_.representatives_[table_.coordinate(0).after(tile, move)];
  }

  void tabulate(std::size_t symmetry, std::size_t move) {
    const std::size_t map = symmetry * moves_ + move;
    for (std::size_t row = 0; row < table_.rows_; ++row) {
      row_maps_[map * table_.rows_ + row] =
          table_.row_images_[symmetry * table_.rows_ + table_.coordinate(1).after(row, move)];
    }
    // The spare columns are empty, so they may go anywhere.
    const Coordinate& columns = table_.coordinate(2);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Value from =
          table_.column_images_[symmetry * table_.width_ + columns.after(column, move)];
      column_maps_[map * table_.width_ + detail::transposed_word(from)] =
          detail::transposed_word(column);
    }
  }

  const PatternTable& table_;
  std::size_t moves_;
  std::size_t row_words_;
  std::vector<TileId> sources_;
  /// By symmetry and then by move.
  detail::Buffer<std::uint16_t> row_maps_;
  detail::Buffer<std::uint16_t> column_maps_;
  detail::MatrixKernel kernel_ = detail::matrix_kernel();
};

PatternTable::PatternTable(const StickerPuzzle& puzzle, const Pattern& pattern,
                           const detail::TableCache& cache, const detail::Context& context)
    : entry_bits_(pattern.entry_bits), largest_entry_((1U << entry_bits_) - 1) {
  const double values = std::reduce(pattern.sizes.begin(), pattern.sizes.end());
  lease_ = {context.memory, static_cast<std::uint64_t>(Coordinate::bytes_for(
                                values, puzzle.moves.size() + pattern.symmetries.size()))};
  coordinates_ = detail::map_steps(
      pattern.coordinates.size(), 1, context.stop,
      [&](std::size_t axis) { return Coordinate(puzzle, pattern.coordinates[axis]); });
  rows_ = coordinate(1).size();
  width_ = detail::divide_up(coordinate(2).size(), detail::kMatrixPanelColumns) *
           detail::kMatrixPanelColumns;

  std::vector<std::vector<Value>> tile_images;
  for (const std::size_t i : pattern.symmetries) {
    tile_images.push_back(coordinate(0).images(puzzle.symmetries[i]));
    std::ranges::copy(coordinate(1).images(puzzle.symmetries[i]), std::back_inserter(row_images_));
    std::ranges::copy(coordinate(2).images(puzzle.symmetries[i]),
                      std::back_inserter(column_images_));
    column_images_.resize(tile_images.size() * width_);
  }
  for (std::size_t index = 0; index < coordinate(0).size(); ++index) {
    const auto value = static_cast<Value>(index);
    const auto to_kept = std::ranges::find_if(tile_images, [&](const auto& images) {
      return images[value] < value && representatives_[images[value]].symmetry == 0;
    });
    if (to_kept == tile_images.end()) {
      representatives_.push_back({static_cast<std::uint16_t>(tiles_.size()), 0});
      tiles_.push_back(value);
    } else {
      representatives_.push_back({representatives_[(*to_kept)[value]].tile,
                                  static_cast<std::uint16_t>(to_kept - tile_images.begin())});
    }
  }

  words_ = {context.memory, tiles_.size() * rows_ * width_ / 64 * entry_bits_ + 2};
  const std::uint64_t entries = tiles_.size() * rows_ * coordinate(2).size();
  fill_pattern(words_,
               {cache_key(puzzle, pattern), puzzle.stickers.describe(pattern.colouring), entries,
                pattern.states * static_cast<double>(tiles_.size()) / pattern.sizes[0]},
               cache, context,
               [&](const detail::Context& own) { search(pattern, puzzle.moves.size(), own); });
  horizon_ = static_cast<std::uint32_t>(words_[words_.size() - 2]);
}

std::uint64_t PatternTable::cache_key(const StickerPuzzle& puzzle, const Pattern& pattern) {
  TableKey key("matrices-1", pattern.entry_bits, puzzle);
  for (const Colouring& each : pattern.coordinates) key.add(each);
  for (const std::size_t i : pattern.symmetries) key.add(puzzle.symmetries[i].moves);
  return key.value();
}

std::vector<double> PatternTable::shares_beyond() const {
  constexpr int kSamples = 512;
  Random random(0, 0);
  std::vector<double> shares(horizon_ + 1);
  for (int i = 0; i < kSamples; ++i) {
    const std::uint64_t row = random.below(tiles_.size() * rows_);
    const std::uint32_t found = distance(row * width_ + random.below(coordinate(2).size()));
    for (double& share : std::span(shares).first(found)) share += 1.0 / kSamples;
  }
  return shares;
}

void PatternTable::enter(std::uint32_t depth, std::uint64_t first_word,
                         std::span<const Word> layer) {
  const std::size_t bits = entry_bits_;
  const Word lowest_bits = ~Word{0} / largest_entry_;
  const Word entry = largest_entry_ - depth;
  Word* words = &words_[first_word * bits];
  for (const Word states : layer) {
    if (states != 0) {
      for (std::size_t i = 0; i < bits; ++i) words[i] |= (states >> i & lowest_bits) * entry;
    }
    words += bits;
  }
}

void PatternTable::search(const Pattern& pattern, std::size_t moves,
                          const detail::Context& context) {
  const MatrixTiling tiling(*this, moves, context);
  detail::MemorySearch layers(tiling, 1, {0}, detail::Update::keeping_the_old, context);
  const double states = pattern.states * static_cast<double>(tiles_.size()) /
                        static_cast<double>(coordinate(0).size());
  std::uint64_t layer = 1;
  std::uint32_t depth = 0;
  for (double reached = 0; layer > 0; layer = detail::run_level(layers, depth, context)) {
    layers.visit_bits([&](std::uint64_t first, auto bits) { enter(depth, first, bits); });
    reached += static_cast<double>(layer);
    // The last layers cost the most, and tell the least.
    constexpr double kShareWorthReaching = 0.9;
    if (++depth == largest_entry_ || reached > kShareWorthReaching * states) break;
  }
  words_[words_.size() - 2] = depth;
  words_[words_.size() - 1] = layer == 0 ? 1 : 0;
}

}  // namespace strata::puzzles
