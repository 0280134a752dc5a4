#include "engine/methods/tiled/disk/store.hpp"

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "engine/core/hash.hpp"

namespace strata::detail {
namespace {

/// No two sections share a page, since two machines may be writing them.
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
                         grid_.section_tiles()},
              .sections = std::vector<SectionRecord>(grid_.sections())} {
  if (std::optional<Manifest> saved = folder_.read_manifest()) {
    require_same_search(*saved, opened_, folder_.manifest_path().string());
    opened_ = std::move(*saved);
    has_checkpoint_ = true;
  }
  committed_ = previous_ = current_ = next_ = opened_.sections;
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

/// A resumed search needs this too: the first release left a seed's section out of its checkpoints
/// until that section had grown.
void Store::write_seeds(std::span<const std::uint64_t> seeds) {
  const std::uint64_t section_bits = grid_.section_words() * 64;
  for (auto seed = seeds.begin(); seed != seeds.end();) {
    const std::size_t section = *seed / section_bits;
    const auto end = std::lower_bound(seed, seeds.end(), (section + 1) * section_bits);
    const std::span in_section(std::exchange(seed, end), end);
    if (!own_sections().contains(section)) continue;
    const Buffer<Word> words(grid_.section_words());
    read(section, words.data());
    for (const std::uint64_t index : in_section) {
      Word& word = words[index % section_bits / 64];
      if (!is_empty(section) && (word >> index % 64 & 1) == 0)
        refuse_section(section, current_[section]);
      word |= Word{1} << index % 64;
    }
    if (is_empty(section)) write(section, words.data());
  }
  flip();
  bytes_read_ = bytes_written_ = 0;
}

std::uint64_t Store::offset_of(std::size_t section) const {
  return kDiskPage * (1 + section * divide_up(grid_.section_words() * sizeof(Word), kDiskPage));
}

void Store::read_version(std::size_t section, SectionRecord record, Word* out) const {
  const std::span words(out, grid_.words_in(section));
  if (record.slot == kSlots) {
    std::ranges::fill(words, 0);
    return;
  }
  const File& file = folder_.slot(record.slot);
  if (file.read(offset_of(section), std::as_writable_bytes(words)) < words.size_bytes() ||
      checksum(words) != record.checksum) {
    refuse_section(section, record);
  }
  bytes_read_ += words.size_bytes();
}

void Store::refuse_section(std::size_t section, SectionRecord record) const {
  throw std::invalid_argument(folder_.slot(record.slot).path().string() + ": block " +
                              std::to_string(section) + " is damaged. Remove " +
                              folder_.manifest_path().string() + " to start again");
}

void Store::write(std::size_t section, const Word* words) {
  const std::span data(words, grid_.words_in(section));
  std::uint64_t slot = 0;
  while (slot == committed_[section].slot || slot == current_[section].slot) ++slot;
  next_[section] = {slot, checksum(data)};
  folder_.slot(slot).write(offset_of(section), std::as_bytes(data));
  bytes_written_ += data.size_bytes();
}

void Store::flip() { previous_ = std::exchange(current_, next_); }

void Store::count_traffic(LayerReport& report) {
  report.bytes_read += bytes_read_.exchange(0);
  report.bytes_written += bytes_written_.exchange(0);
}

void Store::commit(const Progress& progress, const TileStatus& status) {
  for (std::size_t slot = 0; slot < kSlots; ++slot) folder_.slot(slot).sync();
  const Range own = own_sections();
  const std::span grew = status.grew_flags();
  const Manifest manifest{
      .fingerprint = opened_.fingerprint,
      .layout = opened_.layout,
      .progress = progress,
      .counts = cluster_.gather(status.counts(grid_.tiles_of(own))),
      .grew = {grew.begin(), grew.end()},
      .sections = cluster_.gather(std::span(current_).subspan(own.begin, own.size()))};
  if (cluster_.leads()) folder_.write_manifest(manifest);
  has_checkpoint_ = true;
  cluster_.barrier();
  committed_ = current_;
}

void Store::rewind() {
  opened_.progress = {};
  previous_ = current_ = next_ = std::vector<SectionRecord>(grid_.sections());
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
