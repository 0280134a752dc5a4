// Replaces a file in one step, so that a reader finds either the old one or the whole new one.
// A failure throws std::system_error, which names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "engine/core/file.hpp"

namespace strata::detail {

enum class Durability : std::uint8_t { cached, synced };

/// The file that writing to `path` should replace: never a link, a device or a protected file.
std::filesystem::path replaceable_file(const std::filesystem::path& path);

/// Renames a draft that is open as `file`. A `synced` replacement outlasts a power cut.
void replace_file(const std::filesystem::path& target, const std::filesystem::path& draft,
                  const File& file, Durability durability);

/// Removes a file when the object is destroyed, or at `remove_temp_files` before that.
class TempFile {
 public:
  explicit TempFile(std::string path);
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile();

  const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
};

/// For the handler of a signal that ends the process.
void remove_temp_files();

/// A draft that nobody else sees, and that leaves nothing behind unless it is committed.
class FileReplacement {
 public:
  /// The draft gets the owner and the mode of the file at `path`, if there is one.
  explicit FileReplacement(const std::filesystem::path& path);

  const File& draft() const { return draft_; }
  void commit(Durability durability);

 private:
  std::filesystem::path target_;
  File draft_;
  std::optional<TempFile> name_;
};

}  // namespace strata::detail
