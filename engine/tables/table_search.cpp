#include "engine/tables/table_search.hpp"

#include <memory>
#include <mutex>
#include <utility>

#include <tbb/task_arena.h>

#include "engine/core/shared_buffer.hpp"

namespace strata::detail {
namespace {

/// Each thread unpacks a tile's sources, and holds the tile before and after.
double bytes_beside_table(double tiles, double tile_bytes, double links) {
  return tiles * sizeof(tbb::spin_mutex) +
         tbb::this_task_arena::max_concurrency() * (links + 2) * tile_bytes;
}

}  // namespace

TableSearch::TableSearch(const Space& space, const Tiling& tiling, std::uint32_t modulus,
                         std::vector<Buffer<Word>>& slabs, Context context)
    : tiling_(tiling),
      modulus_(modulus),
      slabs_(slabs),
      context_(std::move(context)),
      seeds_(seed_indices(space, tiling)),
      status_(tiling, seeds_, context_),
      lease_(context_.memory, static_cast<std::uint64_t>(bytes_beside_table(
                                  static_cast<double>(status_.shape().tiles),
                                  static_cast<double>(status_.shape().tile_bytes()),
                                  static_cast<double>(status_.shape().links)))),
      locks_(status_.shape().tiles) {
  slabs_.emplace_back(context_.memory, slab_words(tiling.size()));
  for (const std::uint64_t seed : seeds_) {
    const Word bit = Word{1} << seed % 64;
    write_code(slabs_, seed / 64, {&bit, 1}, code_of(0, modulus_));
  }
}

double TableSearch::bytes_for(const Offer<Tiling>& offer) {
  return bytes_beside_table(offer.tiles, offer.size / offer.tiles / 8, offer.links);
}

void TableSearch::expect_to_fill() {
  will_fill_ = true;
  for (const Buffer<Word>& slab : slabs_) place_pages(context_, slab);
}

LayerReport TableSearch::advance() {
  constexpr std::size_t kWordsPerPull = 16384;
  const TileShape& shape = status_.shape();
  if (slabs_.size() < slabs_for(code_of(depth_ + 1, modulus_))) {
    slabs_.emplace_back(context_.memory, slabs_[0].size());
    if (will_fill_) place_pages(context_, slabs_.back());
  }
  const auto pull_chunk = [&](std::size_t begin, std::size_t end) {
    const std::size_t words = (shape.links + 2) * shape.words;
    const auto scratch = std::make_unique_for_overwrite<Word[]>(words);
    std::vector<const Word*> sources(shape.links);
    for (; begin < end; ++begin) pull(static_cast<TileId>(begin), {scratch.get(), words}, sources);
  };
  for_each_chunk(context_, {"pull", shape.tiles, divide_up(kWordsPerPull, shape.words), true},
                 pull_chunk);
  ++depth_;
  return status_.close_layer();
}

void TableSearch::pull(TileId tile, std::span<Word> scratch, std::vector<const Word*>& sources) {
  if (status_.full(tile)) return;
  const std::size_t words = status_.shape().words;
  const auto spare = [&](std::size_t i) { return scratch.subspan(i * words, words); };
  const std::span<const TileId> links = tiling_.sources(tile);
  std::size_t used = 0;
  for (std::size_t link = 0; link < links.size(); ++link) {
    const TileId source = links[link];
    if (source == kNoTile || !status_.grew(source)) {
      sources[link] = nullptr;
    } else if (link > 0 && links[link - 1] == source) {
      sources[link] = sources[link - 1];
    } else {
      // Older layers that share the last one's code lead to nothing new.
      const std::lock_guard lock(locks_[source]);
      read_states(source, code_of(depth_, modulus_), true, spare(used));
      sources[link] = spare(used++).data();
    }
  }
  if (used == 0) return;

  const std::span<Word> before = spare(used);
  const std::span<Word> after = spare(used + 1);
  read_states(tile, 0, false, before);
  if (!status_.pull_whole({tile, 0, before.data(), after.data(), sources.data()})) return;
  for (std::size_t word = 0; word < words; ++word) after[word] &= ~before[word];
  const std::lock_guard lock(locks_[tile]);
  write_code(slabs_, tile * words, after, code_of(depth_ + 1, modulus_));
}

/// The states of a tile that have the code, or those that have another.
void TableSearch::read_states(TileId tile, std::uint32_t code, bool has_it,
                              std::span<Word> bits) const {
  const auto all_if = [](bool set) { return set ? ~Word{0} : 0; };
  for (std::size_t slab = 0; slab < slabs_.size(); ++slab) {
    const Word* pairs = &slabs_[slab][2 * bits.size() * tile];
    const Word low = all_if((digit_of(code, slab) & 1) != 0);
    const Word high = all_if((digit_of(code, slab) & 2) != 0);
    const Word invert = all_if(has_it && slab + 1 == slabs_.size());
    for (std::size_t word = 0; word < bits.size(); ++word) {
      const Word differ = (pairs[2 * word] ^ low) | (pairs[2 * word + 1] ^ high);
      bits[word] = (slab == 0 ? differ : differ | bits[word]) ^ invert;
    }
  }
}

}  // namespace strata::detail
