#include "engine/tables/pattern_file.hpp"

#include <span>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include <fcntl.h>

#include "engine/core/file.hpp"
#include "engine/core/hash.hpp"
#include "engine/tables/table_file.hpp"

namespace strata::detail {
namespace {

std::uint64_t checksum_from(const File& file, std::uint64_t offset) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  std::vector<std::byte> piece(kPieceBytes);
  XXH3_state_t hash{};
  XXH3_64bits_reset(&hash);
  for (std::size_t got = kPieceBytes; got == kPieceBytes; offset += got) {
    got = file.read(offset, piece);
    XXH3_64bits_update(&hash, piece.data(), got);
  }
  return XXH3_64bits_digest(&hash);
}

}  // namespace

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
  if (header.version != ours.version) {
    throw std::invalid_argument(name + "in format " + std::to_string(header.version) +
                                ", and this version of strata reads " +
                                std::to_string(ours.version));
  }
  const std::uint64_t bytes = file.size() - sizeof header;
  if (bytes % sizeof(Word) != 0 || bytes / sizeof(Word) != header.words) {
    throw DamagedTable(name + "truncated or damaged: its header gives " +
                       std::to_string(header.words) + " words, and " + std::to_string(bytes) +
                       " bytes follow");
  }
  if (verifies && checksum_from(file, sizeof header) != header.checksum)
    throw DamagedTable(name + "damaged: it is not as it was written");
  return header;
} catch (const std::system_error& error) {
  throw std::invalid_argument(error.what());
}

}  // namespace strata::detail
