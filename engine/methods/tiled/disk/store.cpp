#include "engine/methods/tiled/disk/store.hpp"

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "engine/core/hash.hpp"

namespace strata::detail {
namespace {

/// No two blocks share a page, since two machines may be writing them.
constexpr std::uint64_t kDiskPage = 4096;

void require_same_search(const Manifest& saved, const Manifest& wanted, const std::string& file) {
  if (saved.fingerprint != wanted.fingerprint) {
    throw std::invalid_argument(file +
                                ": the checkpoint is of another puzzle, or of other moves or "
                                "another goal. Choose another work folder");
  }
  if (saved.layout != wanted.layout) {
    throw std::invalid_argument(file +
                                ": the checkpoint is from a version of strata that lays this "
                                "puzzle out differently. Remove it to start again");
  }
}

}  // namespace

Store::Store(std::filesystem::path folder, std::uint64_t fingerprint, std::string layout,
             const TileShape& shape, Cluster& cluster)
    : cluster_(cluster),
      folder_(std::move(folder), cluster),
      grid_(shape),
      opened_{.fingerprint = fingerprint,
              .layout = {std::move(layout), shape.tiles, shape.words, shape.part_words,
                         grid_.block_tiles()},
              .blocks = std::vector<BlockRecord>(grid_.blocks())} {
  if (std::optional<Manifest> saved = folder_.read_manifest()) {
    require_same_search(*saved, opened_, folder_.manifest_path().string());
    opened_ = std::move(*saved);
    has_checkpoint_ = true;
  }
  committed_ = previous_ = current_ = next_ = opened_.blocks;
}

Store::~Store() {
  if (has_checkpoint_ || !cluster_.leads()) return;
  try {
    folder_.remove_files();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the next run reuses them
  }
}

void Store::restore(TileStatus& status) {
  std::ranges::copy(std::exchange(opened_.counts, {}), status.counts(status.all()).begin());
  std::ranges::copy(std::exchange(opened_.grew, {}), status.grew_flags().begin());
  status.recount();
}

/// A resumed search needs this too: the first release left a seed's block out of its checkpoints
/// until that block had grown.
void Store::write_seeds(std::span<const std::uint64_t> seeds) {
  const std::uint64_t block_bits = grid_.block_words() * 64;
  for (auto seed = seeds.begin(); seed != seeds.end();) {
    const std::size_t block = *seed / block_bits;
    const auto end = std::lower_bound(seed, seeds.end(), (block + 1) * block_bits);
    const std::span in_block(std::exchange(seed, end), end);
    if (!own_blocks().contains(block)) continue;
    const Buffer<Word> words(grid_.block_words());
    read(block, words.data());
    for (const std::uint64_t index : in_block) {
      Word& word = words[index % block_bits / 64];
      if (!is_empty(block) && (word >> index % 64 & 1) == 0) refuse_block(block, current_[block]);
      word |= Word{1} << index % 64;
    }
    if (is_empty(block)) write(block, words.data());
  }
  flip();
  bytes_read_ = bytes_written_ = 0;
}

std::uint64_t Store::offset_of(std::size_t block) const {
  return kDiskPage * (1 + block * divide_up(grid_.block_words() * sizeof(Word), kDiskPage));
}

void Store::read_version(std::size_t block, BlockRecord record, Word* out) const {
  const std::span words(out, grid_.words_in(block));
  if (record.slot == kSlots) {
    std::ranges::fill(words, 0);
    return;
  }
  const File& file = folder_.slot(record.slot);
  if (file.read(offset_of(block), std::as_writable_bytes(words)) < words.size_bytes() ||
      checksum(words) != record.checksum) {
    refuse_block(block, record);
  }
  bytes_read_ += words.size_bytes();
}

void Store::refuse_block(std::size_t block, BlockRecord record) const {
  throw std::invalid_argument(folder_.slot(record.slot).path().string() + ": block " +
                              std::to_string(block) + " is damaged. Remove " +
                              folder_.manifest_path().string() + " to start again");
}

void Store::write(std::size_t block, const Word* words) {
  const std::span data(words, grid_.words_in(block));
  std::uint64_t slot = 0;
  while (slot == committed_[block].slot || slot == current_[block].slot) ++slot;
  next_[block] = {slot, checksum(data)};
  folder_.slot(slot).write(offset_of(block), std::as_bytes(data));
  bytes_written_ += data.size_bytes();
}

void Store::flip() { previous_ = std::exchange(current_, next_); }

void Store::count_traffic(LayerReport& report) {
  report.bytes_read += bytes_read_.exchange(0);
  report.bytes_written += bytes_written_.exchange(0);
}

void Store::commit(const Progress& progress, const TileStatus& status) {
  for (std::size_t slot = 0; slot < kSlots; ++slot) folder_.slot(slot).sync();
  const Range own = own_blocks();
  const std::span grew = status.grew_flags();
  const Manifest manifest{
      .fingerprint = opened_.fingerprint,
      .layout = opened_.layout,
      .progress = progress,
      .counts = cluster_.gather(status.counts(grid_.tiles_of(own))),
      .grew = {grew.begin(), grew.end()},
      .blocks = cluster_.gather(std::span(current_).subspan(own.begin, own.size()))};
  if (cluster_.leads()) folder_.write_manifest(manifest);
  has_checkpoint_ = true;
  cluster_.barrier();
  committed_ = current_;
}

void Store::rewind() {
  opened_.progress = {};
  previous_ = current_ = next_ = std::vector<BlockRecord>(grid_.blocks());
}

void Store::clear() {
  cluster_.barrier();
  if (cluster_.leads()) folder_.remove_manifest();
  has_checkpoint_ = false;
  cluster_.barrier();
  rewind();
  committed_ = current_;
}

}  // namespace strata::detail
