#include "engine/tables/table_cache.hpp"

#include <algorithm>
#include <system_error>

#include <fcntl.h>

#include "engine/core/costs.hpp"
#include "engine/core/file_replacement.hpp"
#include "engine/core/hash.hpp"
#include "engine/tables/pattern_file.hpp"

namespace strata::detail {
namespace {

CacheHeader header_for(std::uint64_t key, std::span<const Word> table) {
  return {.key = key, .words = table.size(), .checksum = checksum(table)};
}

/// The table is copied, not mapped, so nothing that happens to the file later can change it.
bool read_cached(const std::filesystem::path& path, std::uint64_t key, std::span<Word> table) {
  try {
    const File file(path, O_RDONLY | O_NONBLOCK);
    CacheHeader header;
    if (file.size() != sizeof header + table.size_bytes()) return false;
    file.read(0, std::as_writable_bytes(std::span(&header, 1)));
    file.read(sizeof header, std::as_writable_bytes(table));
    if (header == header_for(key, table)) return true;
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return false;
  }
  std::ranges::fill(table, 0);
  return false;
}

}  // namespace

TableCache::TableCache(std::filesystem::path folder,
                       std::function<void(std::string_view)> on_warning)
    : folder_(std::move(folder)), on_warning_(std::move(on_warning)) {}

std::filesystem::path TableCache::path_of(std::uint64_t key) const {
  return folder_ / (std::to_string(key) + ".pattern");
}

double TableCache::nanoseconds_for(std::uint64_t key, double bytes, double to_build) const {
  std::error_code ignored;
  const bool is_kept = !folder_.empty() && is_regular_file(path_of(key), ignored);
  return is_kept ? std::min(to_build, bytes * costs::kCachedByte) : to_build;
}

void TableCache::fill(std::uint64_t key, std::span<Word> table,
                      const std::function<void()>& build) const {
  if (folder_.empty()) return build();
  if (read_cached(path_of(key), key, table)) return;
  build();
  try {
    create_directories(folder_);
    FileReplacement replacement(path_of(key));
    const CacheHeader header = header_for(key, table);
    replacement.draft().write(0, std::as_bytes(std::span(&header, 1)));
    replacement.draft().write(sizeof header, std::as_bytes(table));
    replacement.commit(Durability::cached);
  } catch (const std::system_error& error) {
    if (!on_warning_) return;
    on_warning_("a table cannot be kept in " + folder_.string() + ": " + error.code().message());
  }
}

}  // namespace strata::detail
