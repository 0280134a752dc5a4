// A saved table, mapped into memory. Each block is checked when it is first read, so a table
// opens at once and yet damage never reaches an answer.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/tables/table_header.hpp"

namespace strata::detail {

/// The file is not a table as it was written.
class DamagedTable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Threads may share it. Every message names the file.
class TableFile {
 public:
  /// Checks all but the body. Throws DamagedTable, or std::invalid_argument for a file that
  /// cannot be read or that comes from a newer version.
  explicit TableFile(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  const TableHeader& header() const { return header_; }
  const Census& census() const { return census_; }
  std::span<const Word> body() const { return body_; }

  /// Throws DamagedTable unless this word of the body is sound.
  void vouch_for(const Word* word) const {
    const auto block = static_cast<std::size_t>(word - body_.data()) / TableHeader::kBlockWords;
    if (!is_checked_[block].load(std::memory_order_relaxed)) check_block(block);
  }
  /// Throws DamagedTable unless the whole body is sound.
  void verify(const Context& context) const;

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(void* mapping) const;
  };

  void check_header(std::size_t bytes_read, std::uint64_t file_bytes) const;
  bool sizes_agree() const;
  void check_block(std::size_t block) const;
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string name_;
  TableHeader header_;
  std::unique_ptr<void, Unmap> mapping_;
  std::span<const Word> body_;
  std::span<const Word> checksums_;
  Census census_;
  mutable std::vector<std::atomic<bool>> is_checked_;
};

}  // namespace strata::detail
