// One file of the table cache, looked at without its puzzle. docs/formats.md gives the format.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace strata::detail {

struct CacheHeader {
  std::array<char, 8> magic{'S', 'T', 'R', 'A', 'T', 'A', 'P', 'T'};
  std::uint64_t version = 1;
  std::uint64_t key = 0;
  std::uint64_t words = 0;
  std::uint64_t checksum = 0;

  friend bool operator==(const CacheHeader&, const CacheHeader&) = default;
};

/// Empty if the file does not begin as a pattern table does. Throws DamagedTable if its length is
/// wrong or, with `verifies`, its checksum, and std::invalid_argument if it cannot be read.
std::optional<CacheHeader> read_cache_header(const std::filesystem::path& path, bool verifies);

}  // namespace strata::detail
