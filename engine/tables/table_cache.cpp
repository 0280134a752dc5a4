#include "engine/tables/table_cache.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/core/costs.hpp"
#include "engine/tables/pattern_file.hpp"

namespace strata::detail {

struct TableCache::Files {
  std::mutex mutex;
  /// The large ones that this run wrote.
  std::set<std::uint64_t> in_use;
  std::set<std::uint64_t> superseded;
  std::vector<std::weak_ptr<MappedFile>> mapped;
};

TableCache::TableCache(std::filesystem::path folder,
                       std::function<void(std::string_view)> on_warning)
    : folder_(std::move(folder)),
      on_warning_(std::move(on_warning)),
      files_(std::make_shared<Files>()) {}

TableCache TableCache::mapping() const {
  TableCache copy = *this;
  copy.maps_ = is_used();
  return copy;
}

bool TableCache::is_recalled() const {
  const std::lock_guard lock(files_->mutex);
  return std::ranges::any_of(files_->mapped, [](const std::weak_ptr<MappedFile>& each) {
    const std::shared_ptr<MappedFile> file = each.lock();
    return file && file->is_recalled();
  });
}

std::filesystem::path TableCache::path_of(std::uint64_t key) const {
  return folder_ / (std::to_string(key) + ".pattern");
}

double TableCache::nanoseconds_for(std::uint64_t key, double bytes, double to_build) const {
  std::error_code ignored;
  const bool is_kept = !folder_.empty() && is_regular_file(path_of(key), ignored);
  return is_kept ? std::min(to_build, bytes * costs::kCachedByte) : to_build;
}

void TableCache::keep_in_use(std::uint64_t key) const {
  const std::lock_guard lock(files_->mutex);
  if (files_->superseded.erase(key) > 0) files_->in_use.insert(key);
}

bool TableCache::map(std::uint64_t key, Buffer<Word>& table, const Context& context) const {
  if (!maps_ || table.span().size_bytes() < kLeastLargeBytes) return false;
  const std::shared_ptr<MappedFile> file = map_pattern_file(path_of(key), key, table, context);
  if (!file) return false;
  keep_in_use(key);
  const std::lock_guard lock(files_->mutex);
  files_->mapped.push_back(file);
  return true;
}

void TableCache::fill(std::uint64_t key, std::span<Word> table, const Context& context,
                      const std::function<void()>& build) const {
  if (folder_.empty()) return build();
  if (read_pattern_file(path_of(key), key, table, context)) return keep_in_use(key);
  build();
  try {
    create_directories(folder_);
    write_pattern_file(path_of(key), key, table, context);
    const std::lock_guard lock(files_->mutex);
    if (table.size_bytes() >= kLeastLargeBytes) files_->in_use.insert(key);
  } catch (const std::system_error& error) {
    if (!on_warning_) return;
    // Tables may be built side by side, and the user's function expects one caller at a time.
    const std::lock_guard lock(files_->mutex);
    on_warning_("a table cannot be kept in " + folder_.string() + ": " + error.code().message());
  }
}

void TableCache::superseding(const std::function<void()>& build) const {
  std::unique_lock lock(files_->mutex);
  files_->superseded.merge(files_->in_use);
  lock.unlock();
  build();
  lock.lock();
  for (const std::uint64_t key : std::exchange(files_->superseded, {})) {
    std::error_code ignored;
    std::filesystem::remove(path_of(key), ignored);
  }
}

}  // namespace strata::detail
