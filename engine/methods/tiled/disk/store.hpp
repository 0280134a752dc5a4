// A plane on disk. Each section has a place in each of three slot files, and a new version goes to
// one that holds neither the version that the checkpoint names nor one that is still being read.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/methods/tiled/disk/work_folder.hpp"
#include "engine/methods/tiled/section_grid.hpp"

namespace strata::detail {

/// Any threads may read and write different sections at once. The other calls are for all the ranks
/// to make together.
class Store {
 public:
  /// Opens the folder's checkpoint, if it has one. Throws std::invalid_argument if that is damaged
  /// or belongs to another search.
  Store(std::filesystem::path folder, std::uint64_t fingerprint, std::string layout,
        const TileShape& shape, Cluster& cluster);
  /// A folder with no checkpoint in it is of no use to a later run.
  ~Store();

  const SectionGrid& grid() const { return grid_; }
  Range own_sections() const { return grid_.all().share(cluster_.rank(), cluster_.size()); }
  /// What the checkpoint had found when it was opened: nothing, if there was none.
  const Progress& progress() const { return opened_.progress; }
  bool resumes() const { return !progress().layers.empty(); }
  /// Gives the tiles' status the checkpoint's record.
  void restore(TileStatus& status);

  /// Writes the seeds, given by ascending index, in those of this rank's sections that are empty.
  /// Throws std::invalid_argument if another section lacks its seeds.
  void write_seeds(std::span<const std::uint64_t> seeds);

  bool is_empty(std::size_t section) const { return current_[section].slot == kSlots; }
  /// Throws std::invalid_argument if the section is not as it was written.
  void read(std::size_t section, Word* out) const { read_version(section, current_[section], out); }
  /// The version before the last `flip`, until the next `write`.
  void read_previous(std::size_t section, Word* out) const {
    read_version(section, previous_[section], out);
  }
  /// The section is read as it was until `flip`.
  void write(std::size_t section, const Word* words);
  void flip();
  /// Adds the bytes read and written since the last call.
  void count_traffic(LayerReport& report);

  /// Makes the current sections the checkpoint. Each rank brings those of its share.
  void commit(const Progress& progress, const TileStatus& status);
  /// Empties every section for a new search, and leaves the checkpoint on the disk.
  void rewind();
  /// Drops the checkpoint too.
  void clear();

 private:
  void read_version(std::size_t section, SectionRecord record, Word* out) const;
  [[noreturn]] void refuse_section(std::size_t section, SectionRecord record) const;
  std::uint64_t offset_of(std::size_t section) const;

  Cluster& cluster_;
  WorkFolder folder_;
  SectionGrid grid_;
  Manifest opened_;
  bool has_checkpoint_ = false;
  std::vector<SectionRecord> committed_;
  std::vector<SectionRecord> previous_;
  std::vector<SectionRecord> current_;
  std::vector<SectionRecord> next_;
  mutable std::atomic<std::uint64_t> bytes_read_ = 0;
  std::atomic<std::uint64_t> bytes_written_ = 0;
};

}  // namespace strata::detail
