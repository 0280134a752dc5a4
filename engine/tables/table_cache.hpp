// Pattern tables kept between runs, one file each. docs/formats.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "engine/core/context.hpp"
#include "strata/detail/space.hpp"

namespace strata::detail {

/// A key is a hash of all that decides a table's bits, the name of its layout included.
class TableCache {
 public:
  /// With an empty path it keeps nothing.
  explicit TableCache(std::filesystem::path folder = {},
                      std::function<void(std::string_view)> on_warning = {});

  /// A copy that maps large files. Its user must drop their tables soon after `is_recalled`.
  TableCache mapping() const;
  /// Somebody waits to write to a file that is mapped.
  bool is_recalled() const;

  bool is_used() const { return !folder_.empty(); }

  /// What filling the table would take, if building it takes so long.
  double nanoseconds_for(std::uint64_t key, double bytes, double to_build) const;

  /// Puts the file's own pages in place of the table's, if it can. That saves time and memory, as
  /// all runs then share one copy.
  bool map(std::uint64_t key, Buffer<Word>& table, const Context& context) const;
  /// Reads the table if a whole and sound copy is kept. Otherwise calls `build` with the table
  /// zeroed, and keeps the result. If it cannot be kept, that is only a warning.
  void fill(std::uint64_t key, std::span<Word> table, const Context& context,
            const std::function<void()>& build) const;

  /// Calls `build`, which fills stronger tables. Then removes the large files that this cache or a
  /// copy of it wrote before, unless `build` used them too. Other runs' files always stay.
  void superseding(const std::function<void()>& build) const;
  /// Smaller files cost little to copy or to keep, and a later run starts on them.
  static constexpr std::size_t kLeastLargeBytes = 32 << 20;

 private:
  struct Files;

  std::filesystem::path path_of(std::uint64_t key) const;
  void keep_in_use(std::uint64_t key) const;

  std::filesystem::path folder_;
  std::function<void(std::string_view)> on_warning_;
  bool maps_ = false;
  std::shared_ptr<Files> files_;
};

}  // namespace strata::detail
