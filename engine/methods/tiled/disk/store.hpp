// A plane on disk. Each block has a place in each of three slot files, and a new version goes to
// one that holds neither the version that the checkpoint names nor one that is still being read.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/methods/tiled/block_grid.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/methods/tiled/disk/work_folder.hpp"

namespace strata::detail {

/// Any threads may read and write different blocks at once. The other calls are for all the ranks
/// to make together.
class Store {
 public:
  /// Opens the folder's checkpoint, if it has one. Throws std::invalid_argument if that is damaged
  /// or belongs to another search.
  Store(std::filesystem::path folder, std::uint64_t fingerprint, std::string layout,
        const TileShape& shape, Cluster& cluster);
  /// A folder with no checkpoint in it is of no use to a later run.
  ~Store();

  const BlockGrid& grid() const { return grid_; }
  Range own_blocks() const { return grid_.all().share(cluster_.rank(), cluster_.size()); }
  /// What the checkpoint had found when it was opened: nothing, if there was none.
  const Progress& progress() const { return opened_.progress; }
  bool resumes() const { return !progress().layers.empty(); }
  /// Gives the tiles' status the checkpoint's record.
  void restore(TileStatus& status);

  /// Writes the seeds, given by ascending index, in those of this rank's blocks that are empty.
  /// Throws std::invalid_argument if another block lacks its seeds.
  void write_seeds(std::span<const std::uint64_t> seeds);

  bool is_empty(std::size_t block) const { return current_[block].slot == kSlots; }
  /// Throws std::invalid_argument if the block is not as it was written.
  void read(std::size_t block, Word* out) const { read_version(block, current_[block], out); }
  /// The version before the last `flip`, until the next `write`.
  void read_previous(std::size_t block, Word* out) const {
    read_version(block, previous_[block], out);
  }
  /// The block is read as it was until `flip`.
  void write(std::size_t block, const Word* words);
  void flip();
  /// Adds the bytes read and written since the last call.
  void count_traffic(LayerReport& report);

  /// Makes the current blocks the checkpoint. Each rank brings those of its share.
  void commit(const Progress& progress, const TileStatus& status);
  /// Empties every block for a new search, and leaves the checkpoint on the disk.
  void rewind();
  /// Drops the checkpoint too.
  void clear();

 private:
  void read_version(std::size_t block, BlockRecord record, Word* out) const;
  [[noreturn]] void refuse_block(std::size_t block, BlockRecord record) const;
  std::uint64_t offset_of(std::size_t block) const;

  Cluster& cluster_;
  WorkFolder folder_;
  BlockGrid grid_;
  Manifest opened_;
  bool has_checkpoint_ = false;
  std::vector<BlockRecord> committed_;
  std::vector<BlockRecord> previous_;
  std::vector<BlockRecord> current_;
  std::vector<BlockRecord> next_;
  mutable std::atomic<std::uint64_t> bytes_read_ = 0;
  std::atomic<std::uint64_t> bytes_written_ = 0;
};

}  // namespace strata::detail
