#include "engine/tables/pattern_file.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include <fcntl.h>

#include "engine/core/file.hpp"
#include "engine/core/file_replacement.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/machine.hpp"
#include "engine/tables/table_file.hpp"

namespace strata::detail {
namespace {

/// Version 1 has one checksum of the whole table, which only one thread can work out. Version 2 has
/// the checksum of those of its blocks.
constexpr std::uint64_t kWholeChecksumVersion = 1;
constexpr std::size_t kBlockWords = (1 << 20) / sizeof(Word);
/// A task reads whole pages, so that no two wait for the same one to be cleared.
constexpr std::size_t kBlocksPerHugePage = kHugePageBytes / (kBlockWords * sizeof(Word));
/// A smaller file is read in about the time that it takes to ask how much memory is free.
constexpr std::size_t kFewestPassingBlocks = 32;

bool is_known_version(const CacheHeader& header) {
  return header.version == kWholeChecksumVersion || header.version == CacheHeader().version;
}

/// Empty unless the file is as long as this table, and names it.
std::optional<CacheHeader> header_for(const File& file, std::uint64_t key, std::size_t words) {
  CacheHeader header;
  if (file.size() != sizeof header + words * sizeof(Word)) return std::nullopt;
  file.read(0, std::as_writable_bytes(std::span(&header, 1)));
  const bool is_its_own = header.magic == CacheHeader().magic && is_known_version(header) &&
                          header.key == key && header.words == words;
  return is_its_own ? std::optional(header) : std::nullopt;
}

/// Calls `move(offset, bytes)` for each block in parallel, and returns version 2's checksum.
template <class Words, class Move>
std::uint64_t move_blocks(Words table, const Context& context, Move move) {
  std::vector<std::uint64_t> sums(divide_up(table.size(), kBlockWords));
  for_each_index(context, {"cache", sums.size(), kBlocksPerHugePage}, [&](std::size_t i) {
    const Words rest = table.subspan(i * kBlockWords);
    const Words block = rest.first(std::min(kBlockWords, rest.size()));
    move(sizeof(CacheHeader) + i * kBlockWords * sizeof(Word), block);
    sums[i] = checksum(block);
  });
  return checksum(std::span(sums));
}

/// The kernel drops only whole groups of pages, so this reaches back over some blocks.
void drop_pages_before(const File& file, std::uint64_t offset) {
  const std::uint64_t bytes = std::min<std::uint64_t>(offset, 4 * kBlockWords * sizeof(Word));
  posix_fadvise(file.descriptor(), static_cast<off_t>(offset - bytes), static_cast<off_t>(bytes),
                POSIX_FADV_DONTNEED);
}

/// In little memory.
std::uint64_t checksum_of(const File& file, const CacheHeader& header) {
  std::vector<std::byte> block(kBlockWords * sizeof(Word));
  std::vector<std::uint64_t> sums(divide_up(header.words, kBlockWords));
  XXH3_state_t whole{};
  XXH3_64bits_reset(&whole);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const auto got = std::span(block).first(file.read(sizeof header + i * block.size(), block));
    if (header.version == kWholeChecksumVersion) {
      XXH3_64bits_update(&whole, got.data(), got.size());
    } else {
      sums[i] = checksum(got);
    }
  }
  return header.version == kWholeChecksumVersion ? XXH3_64bits_digest(&whole)
                                                 : checksum(std::span(sums));
}

}  // namespace

bool read_pattern_file(const std::filesystem::path& path, std::uint64_t key, std::span<Word> table,
                       const Context& context) {
  try {
    const File file(path, O_RDONLY | O_NONBLOCK);
    const std::optional<CacheHeader> header = header_for(file, key, table.size());
    if (!header) return false;
    // A file that cannot stay in the page cache is read far faster through a few reused pages.
    const bool is_passing =
        table.size() > kFewestPassingBlocks * kBlockWords && table.size_bytes() > free_memory() / 2;
    const std::uint64_t sum = move_blocks(table, context, [&](std::uint64_t at, auto block) {
      file.read(at, std::as_writable_bytes(block));
      if (is_passing) drop_pages_before(file, at);
    });
    if (header->checksum == (header->version == kWholeChecksumVersion ? checksum(table) : sum))
      return true;
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return false;
  }
  std::ranges::fill(table, 0);
  return false;
}

std::shared_ptr<MappedFile> map_pattern_file(const std::filesystem::path& path, std::uint64_t key,
                                             Buffer<Word>& table, const Context& context) try {
  std::shared_ptr<MappedFile> mapped = MappedFile::lease(File(path, O_RDONLY | O_NONBLOCK));
  if (!mapped || !mapped->has_huge_pages()) return nullptr;
  const std::optional<CacheHeader> header = header_for(mapped->file(), key, table.size());
  if (!header || header->version == kWholeChecksumVersion) return nullptr;
  const std::span words(reinterpret_cast<const Word*>(&mapped->bytes()[sizeof *header]),
                        table.size());
  const auto fetch = [&](std::uint64_t, auto block) { mapped->fetch(std::as_bytes(block)); };
  if (move_blocks(words, context, fetch) != header->checksum) return nullptr;
  table.replace({mapped, const_cast<Word*>(words.data())});
  return mapped;
} catch (const std::system_error&) {
  return nullptr;
}

void write_pattern_file(const std::filesystem::path& path, std::uint64_t key,
                        std::span<const Word> table, const Context& context) {
  FileReplacement replacement(path);
  CacheHeader header{.key = key, .words = table.size()};
  header.checksum = move_blocks(table, context, [](std::uint64_t, auto) {});
  // The page cache keeps a huge page of the file as one only if it is written at once.
  const std::size_t size = sizeof header + table.size_bytes();
  for_each_index(context, {"cache", divide_up(size, kHugePageBytes)}, [&](std::size_t page) {
    const std::size_t begin = std::max(page * kHugePageBytes, sizeof header);
    const std::size_t end = std::min((page + 1) * kHugePageBytes, size);
    replacement.draft().write(begin,
                              std::as_bytes(table).subspan(begin - sizeof header, end - begin));
  });
  replacement.draft().write(0, std::as_bytes(std::span(&header, 1)));
  replacement.commit(Durability::cached);
}

std::optional<CacheHeader> read_cache_header(const std::filesystem::path& path, bool verifies) try {
  const File file(path, O_RDONLY | O_NONBLOCK);
  // An unfinished distance table begins with the same letters.
  TableHeader other{};
  file.read(0, std::as_writable_bytes(std::span(&other, 1)));
  if (other.own_checksum == other.expected_checksum()) return std::nullopt;
  const CacheHeader ours;
  CacheHeader header{.magic = {}};
  const std::size_t got = file.read(0, std::as_writable_bytes(std::span(&header, 1)));
  if (header.magic != ours.magic) return std::nullopt;
  const std::string name = path.string() + ": the pattern table is ";
  if (got < sizeof header) throw DamagedTable(name + "truncated: it has no whole header");
  if (!is_known_version(header)) {
    throw std::invalid_argument(name + "in format " + std::to_string(header.version) +
                                ", and this version of strata reads up to " +
                                std::to_string(ours.version));
  }
  const std::uint64_t bytes = file.size() - sizeof header;
  if (bytes % sizeof(Word) != 0 || bytes / sizeof(Word) != header.words) {
    throw DamagedTable(name + "truncated or damaged: its header gives " +
                       std::to_string(header.words) + " words, and " + std::to_string(bytes) +
                       " bytes follow");
  }
  if (verifies && checksum_of(file, header) != header.checksum)
    throw DamagedTable(name + "damaged: it is not as it was written");
  return header;
} catch (const std::system_error& error) {
  throw std::invalid_argument(error.what());
}

}  // namespace strata::detail
