#include "engine/tables/table_cache.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "engine/core/costs.hpp"
#include "engine/tables/pattern_file.hpp"

namespace strata::detail {

struct TableCache::Written {
  std::mutex mutex;
  std::set<std::uint64_t> in_use;
  std::set<std::uint64_t> superseded;
};

TableCache::TableCache(std::filesystem::path folder,
                       std::function<void(std::string_view)> on_warning)
    : folder_(std::move(folder)),
      on_warning_(std::move(on_warning)),
      written_(std::make_shared<Written>()) {}

std::filesystem::path TableCache::path_of(std::uint64_t key) const {
  return folder_ / (std::to_string(key) + ".pattern");
}

double TableCache::nanoseconds_for(std::uint64_t key, double bytes, double to_build) const {
  std::error_code ignored;
  const bool is_kept = !folder_.empty() && is_regular_file(path_of(key), ignored);
  return is_kept ? std::min(to_build, bytes * costs::kCachedByte) : to_build;
}

void TableCache::fill(std::uint64_t key, std::span<Word> table, const Context& context,
                      const std::function<void()>& build) const {
  if (folder_.empty()) return build();
  if (read_pattern_file(path_of(key), key, table, context)) {
    const std::lock_guard lock(written_->mutex);
    if (written_->superseded.erase(key) > 0) written_->in_use.insert(key);
    return;
  }
  build();
  try {
    create_directories(folder_);
    write_pattern_file(path_of(key), key, table, context);
    const std::lock_guard lock(written_->mutex);
    if (table.size_bytes() >= kLeastBytesToSupersede) written_->in_use.insert(key);
  } catch (const std::system_error& error) {
    if (!on_warning_) return;
    // Tables may be built side by side, and the user's function expects one caller at a time.
    const std::lock_guard lock(written_->mutex);
    on_warning_("a table cannot be kept in " + folder_.string() + ": " + error.code().message());
  }
}

void TableCache::superseding(const std::function<void()>& build) const {
  std::unique_lock lock(written_->mutex);
  written_->superseded.merge(written_->in_use);
  lock.unlock();
  build();
  lock.lock();
  for (const std::uint64_t key : std::exchange(written_->superseded, {})) {
    std::error_code ignored;
    std::filesystem::remove(path_of(key), ignored);
  }
}

}  // namespace strata::detail
