// A file that is read where it lies in the page cache, and that nothing can change meanwhile.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "engine/core/file.hpp"

namespace strata::detail {

class MappedFile {
 public:
  /// Null unless the system grants a lease, which makes any writer wait. It grants none on another
  /// user's file, on one that is open for writing, or on most network file systems.
  static std::shared_ptr<MappedFile> lease(File file);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  const File& file() const { return file_; }
  std::span<const std::byte> bytes() const { return bytes_; }
  /// Brings in some of the bytes. Throws std::system_error where reading them would crash.
  void fetch(std::span<const std::byte> part) const;
  /// To judge by a sample, which must be the first of it to be read.
  bool has_huge_pages() const;

  /// A writer is waiting, so the mapping must go. The system lets it in after 45 seconds anyway.
  bool is_recalled() const;

 private:
  MappedFile(File file, std::span<const std::byte> bytes);

  File file_;
  std::span<const std::byte> bytes_;
};

}  // namespace strata::detail
