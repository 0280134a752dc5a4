// The file that a table is written in, beside the place that it takes when it is whole.
#pragma once

#include <cstdint>
#include <filesystem>

#include "engine/core/file.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/tables/table_header.hpp"

namespace strata::detail {

/// All the ranks construct it together, and only the leader may change it other than by `file()`.
class PartialFile {
 public:
  /// Throws std::invalid_argument if the name is another run's or not ours, or std::system_error.
  PartialFile(const std::filesystem::path& table, Cluster& cluster);
  /// Removes the file, unless a later run could go on from it.
  ~PartialFile();

  const File& file() const { return file_; }
  /// The header that an earlier run left, or that was last written. Blank if there is none.
  const TableHeader& header() const { return header_; }

  /// Returns once the header would outlast a power cut.
  void write_header(const TableHeader& header);
  /// Drops what lies beyond, or pads with zeros.
  void resize(std::uint64_t bytes) const;
  /// Finds out now whether the disk has room.
  void reserve(std::uint64_t bytes) const;
  /// Gives the file the table's name, atomically and durably.
  void replace_table();

 private:
  void claim(const std::filesystem::path& path);

  std::filesystem::path table_;
  File file_;
  TableHeader header_;
  bool is_ours_ = false;
};

}  // namespace strata::detail
