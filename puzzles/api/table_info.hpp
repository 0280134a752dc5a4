// Saved distance tables and cached pattern tables, looked at without their puzzle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "strata/options.hpp"

namespace strata::puzzles {

struct TableInfo {
  std::string puzzle;
  std::uint64_t fingerprint = 0;
  std::uint64_t version = 0;
  std::string layout;
  std::uint64_t bytes = 0;
  Census census;
};

/// A pattern table of the cache.
struct CacheFileInfo {
  std::uint64_t key = 0;
  std::uint64_t version = 0;
  std::uint64_t checksum = 0;
  std::uint64_t table_bytes = 0;
};

/// Empty for any other kind of file.
std::optional<CacheFileInfo> read_cache_file_info(const std::string& path);

TableInfo read_table_info(const std::string& path);

/// Reads the whole table, of either kind, and says what is wrong with it, if anything.
std::optional<std::string> find_table_damage(const std::string& path);

}  // namespace strata::puzzles
