// A saved table. Each page is checked when it is read, so a table opens at once and yet damage
// never reaches an answer.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>
#include "engine/core/file.hpp"
#include "engine/tables/table_header.hpp"
#include <memory>
#include "engine/core/context.hpp"
#include "engine/tables/depth_map.hpp"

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

  std::string name() const { return file_.path().string(); }
  const TableHeader& header() const { return header_; }
  const Census& census() const { return census_; }

  /// Fills and returns `out`. Throws DamagedTable unless the page is as it was when opened.
  const Word* read_page(std::size_t page, Word* out) const;
  /// Throws DamagedTable unless the whole body is sound.
  void verify(const Context& context) const;

 private:
  void read_trailer();
  void check_header(std::size_t bytes_read, std::uint64_t file_bytes) const;
  bool sizes_agree() const;
  [[noreturn]] void refuse(const std::string& cause) const;

  File file_;
  TableHeader header_;
  Census census_;
  std::vector<Word> checksums_;
};

/// Throws what TableFile does, and std::invalid_argument for a table of another space or layout.
/// The map keeps a reference to the space, and a look-up throws DamagedTable if it meets damage.
std::unique_ptr<DepthMap> open_table(const std::filesystem::path& path, const Space& space,
                                     std::uint64_t fingerprint, const Context& context);

}  // namespace strata::detail
