// One file of the table cache. docs/formats.md gives the format.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "engine/core/context.hpp"
#include "engine/core/mapped_file.hpp"

namespace strata::detail {

struct CacheHeader {
  std::array<char, 8> magic{'S', 'T', 'R', 'A', 'T', 'A', 'P', 'T'};
  std::uint64_t version = 2;
  std::uint64_t key = 0;
  std::uint64_t words = 0;
  std::uint64_t checksum = 0;
};

/// Fills a zeroed table from the file, in parallel. False if the file is not a whole and sound copy
/// of that table, which is then zero again.
bool read_pattern_file(const std::filesystem::path& path, std::uint64_t key, std::span<Word> table,
                       const Context& context);

/// Makes the table the file's own pages, and returns their mapping. Null, with the table as it was,
/// if the file is not sound, cannot be leased, or comes in small pages, which would slow a search.
std::shared_ptr<MappedFile> map_pattern_file(const std::filesystem::path& path, std::uint64_t key,
                                             Buffer<Word>& table, const Context& context);

/// The file has its name only once it is whole. Throws std::system_error.
void write_pattern_file(const std::filesystem::path& path, std::uint64_t key,
                        std::span<const Word> table, const Context& context);

/// Empty if the file does not begin as a pattern table does. Throws DamagedTable if its length is
/// wrong or, with `verifies`, its checksum, and std::invalid_argument if it cannot be read.
std::optional<CacheHeader> read_cache_header(const std::filesystem::path& path, bool verifies);

}  // namespace strata::detail
