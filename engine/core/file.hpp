// An open file, read and written at offsets by any number of threads.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <utility>

namespace strata::detail {

/// Throws std::system_error: `cannot ACTION NAME`, and the cause.
[[noreturn]] void fail_to(std::string_view action, const std::filesystem::path& name,
                          int cause = errno);

/// A failure throws std::system_error, which names the file.
class File {
 public:
  File() = default;
  /// Takes the flags of `open`.
  File(std::filesystem::path path, int flags);
  /// For a draft, which messages call by the `name` that it is to take.
  File(const std::filesystem::path& draft, int flags, std::filesystem::path name);
  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept {
    std::swap(path_, other.path_);
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  std::uint64_t size() const;
  /// False once its name has been removed or given to another file.
  bool has_its_name() const;

  /// Returns how many bytes it read: all of them, unless the file ends first.
  std::size_t read(std::uint64_t offset, std::span<std::byte> out) const;
  void write(std::uint64_t offset, std::span<const std::byte> data) const;
  /// Makes what has been written outlast a power cut.
  void sync() const;

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

/// Unlike `canonical`, it follows a link to a file that does not exist yet.
std::filesystem::path behind_links(std::filesystem::path path);

/// Makes the folder's names outlast a power cut.
void sync_folder(const std::filesystem::path& folder);

}  // namespace strata::detail
