// The folder that a search keeps its files in. Whatever else is there is left alone.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/file.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/methods/tiled/disk/manifest.hpp"

namespace strata::detail {

class WorkFolder {
 public:
  /// Makes the folder if need be, and locks it for all the ranks. Throws std::invalid_argument if
  /// another run has it, or if a file that strata did not make has one of its files' names.
  WorkFolder(std::filesystem::path path, Cluster& cluster);

  /// Every file that a search may keep in such a folder.
  static std::vector<std::string> files_in(const std::filesystem::path& path);

  std::filesystem::path manifest_path() const;
  const File& slot(std::size_t which) const { return slots_[which]; }

  /// Needs no lock, since a manifest is replaced at a stroke.
  static std::optional<Manifest> read_manifest(const std::filesystem::path& path);
  std::optional<Manifest> read_manifest() const { return read_manifest(path_); }

  // The rest is for one rank to call.

  /// Throws std::system_error unless the first `slots` files can grow to `bytes` in all. The folder
  /// need not exist yet.
  static void require_space(const std::filesystem::path& path, std::size_t slots, double bytes);
  /// Atomically and durably.
  void write_manifest(const Manifest& manifest) const;
  void remove_manifest() const;
  void remove_files() const;

 private:
  void claim();
  void join();
  File open_own(const std::filesystem::path& name, int flags) const;

  std::filesystem::path path_;
  File lock_;
  std::array<File, kSlots> slots_;
};

}  // namespace strata::detail
