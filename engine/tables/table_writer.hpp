// Saves a search as a table.
//
// A dense layer goes straight into the file: read, OR, write. That takes no memory, does no
// harm when a resumed search repeats it, and lets each rank of a cluster write its own words.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/file.hpp"
#include "engine/methods/plan.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/tables/table_file.hpp"

namespace strata::detail {

// The file that a table is written in, beside the place that it takes when it is whole.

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

class TableWriter final : public LayerRecorder {
 public:
  /// Writes nothing yet. `puzzle` is a name for people to read.
  TableWriter(std::filesystem::path path, const std::string& puzzle, const Space& space,
              const SearchRequest& request, Context context);

  /// The least that the table will take on the disk.
  double bytes_for(const Plan& plan) const;
  /// Opens the partial file, if `begin` has not, and returns its name. Throws what that does.
  const std::filesystem::path& claim();

  bool begin(const Plan& plan, const std::shared_ptr<const Indexing>& indexing,
             std::uint32_t layers_done) override;
  void record(LayerSearch& search, std::uint32_t depth) override;
  void sync() override;
  void finish(const Census& census) override;

 private:
  bool is_sorted() const { return static_cast<Method>(header_.method) == Method::hashed; }
  bool can_go_on_from(const TableHeader& earlier, std::uint32_t layers_done) const;
  void write_codes(std::uint64_t first_word, std::span<const Word> bits, std::uint32_t code) const;
  void append_records(LayerSearch& search, std::uint32_t depth);
  void sort_records() const;
  std::optional<std::vector<Word>> trailer_for(const Census& census) const;
  void complete_file(const Census& census);

  std::filesystem::path path_;
  Cluster& cluster_;
  Context context_;
  TableHeader header_;
  std::optional<PartialFile> partial_;
  std::atomic<std::uint64_t> bits_in_records_ = 0;
};

}  // namespace strata::detail
