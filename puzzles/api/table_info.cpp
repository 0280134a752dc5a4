#include "puzzles/api/table_info.hpp"

#include "engine/core/context.hpp"
#include "engine/tables/pattern_file.hpp"
#include "engine/tables/table_file.hpp"

namespace strata::puzzles {

std::optional<CacheFileInfo> read_cache_file_info(const std::string& path) {
  const auto header = detail::read_cache_header(path, false);
  if (!header) return std::nullopt;
  return CacheFileInfo{header->key, header->version, header->checksum,
                       header->words * sizeof(detail::Word)};
}

TableInfo read_table_info(const std::string& path) {
  const detail::TableFile file(path);
  const detail::TableHeader& header = file.header();
  return {header.puzzle.str(), header.fingerprint,  header.version,
          header.layout.str(), header.file_bytes(), file.census()};
}

std::optional<std::string> find_table_damage(const std::string& path) {
  try {
    if (detail::read_cache_header(path, true)) return std::nullopt;
    detail::MemoryBudget memory;
    detail::TableFile(path).verify({memory});
    return std::nullopt;
  } catch (const detail::DamagedTable& damage) {
    return damage.what();
  }
}

}  // namespace strata::puzzles
