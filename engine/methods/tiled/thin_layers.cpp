#include "engine/methods/tiled/thin_layers.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <utility>

#include "engine/core/costs.hpp"

namespace strata::detail {
namespace {

/// Two lists of so many indices lie within the process's own share of the memory.
constexpr std::size_t kMostPushedStates = std::size_t{1} << 16;
constexpr std::size_t kPushedStatesPerTask = 32;

/// True for the one caller that sets the bit.
bool set_bit_atomically(Word* plane, std::uint64_t index) {
  const std::atomic_ref word(plane[index / 64]);
  const Word bit = Word{1} << index % 64;
  return (word.load(std::memory_order_relaxed) & bit) == 0 &&
         (word.fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
}

}  // namespace

bool ThinLayers::pushing_repays(const TileStatus& status) const {
  if (frontier_.empty()) return false;
  const std::span flags = status.grew_flags();
  const double grown = std::accumulate(flags.begin(), flags.end(), TileId{0});
  const auto indices = static_cast<double>(64 * status.shape().words);
  return static_cast<double>(frontier_.size()) * costs::kPushedEdge <
         grown * (costs::kPulledTile + indices * costs::kPulledIndex);
}

void ThinLayers::push(Planes& planes, TileStatus& status) {
  // No tile has been pulled, so each plane is still one run of words.
  Word* const plane = planes.current(0);
  Word* const old_plane = planes.keeps_the_old() ? planes.other(0) : nullptr;
  const std::uint64_t tile_bits = 64 * status.shape().words;
  // Regrowing the list would hold the lock for long. Its pages come only as they are used.
  next_.reserve(kMostPushedStates);
  next_.clear();
  std::size_t found = 0;
  std::mutex mutex;

  const auto push_batch = [&](std::span<const std::uint64_t> states, Neighbours& neighbours) {
    neighbours.clear();
    for (const std::uint64_t index : states) {
      if (old_plane != nullptr) set_bit_atomically(old_plane, index);
      tiling_.step_inward(index, neighbours);
    }
    for (const std::uint64_t index : neighbours.states()) __builtin_prefetch(&plane[index / 64]);
    std::vector<std::uint64_t> fresh;
    fresh.reserve(neighbours.size());
    for (const std::uint64_t index : neighbours.states()) {
      const bool is_banned = tiling_.capacity(static_cast<TileId>(index / tile_bits)) == 0;
      if (!is_banned && set_bit_atomically(plane, index)) fresh.push_back(index);
    }

    const std::lock_guard lock(mutex);
    status.add_pushed(fresh, neighbours.size());
    found += fresh.size();
    if (found <= kMostPushedStates) next_.insert(next_.end(), fresh.begin(), fresh.end());
  };
  const std::size_t batch = divide_up(Neighbours::kBatchStates, status.shape().links + 1);
  const auto push_chunk = [&](std::size_t begin, std::size_t end) {
    Neighbours neighbours(1);
    for (; begin < end; begin += batch) {
      push_batch(std::span(frontier_).subspan(begin, std::min(batch, end - begin)), neighbours);
    }
  };
  for_each_chunk(context_, {"push", frontier_.size(), kPushedStatesPerTask, true}, push_chunk);
  if (found > kMostPushedStates) next_.clear();
  std::swap(frontier_, next_);
}

}  // namespace strata::detail
