// The folder that a search keeps its files in. Whatever else is there is left alone.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/file.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"
#include "strata/detail/space.hpp"

namespace strata::detail {

// A checkpoint: all that a search needs to go on, apart from the sections themselves.
// docs/formats.md gives the format.

/// Every file in a work folder starts with this.
inline constexpr std::string_view kWorkMagic = "STRATAWF";
inline constexpr std::uint64_t kSlots = 3;

/// Where a section is kept.
struct SectionRecord {
  /// `kSlots` for a section that holds no state, and so is kept nowhere.
  std::uint64_t slot = kSlots;
  std::uint64_t checksum = 0;
};

/// How the states are laid out in sections.
struct PlaneLayout {
  std::string name;
  std::uint64_t tiles = 0;
  std::uint64_t tile_words = 0;
  std::uint64_t part_words = 0;
  std::uint64_t section_tiles = 0;

  bool operator==(const PlaneLayout&) const = default;
};

/// What a search has found so far.
struct Progress {
  std::vector<std::uint64_t> layers;
  /// The least states of the last layer, if they were looked for.
  std::vector<Word> least_states;
};

struct Manifest {
  std::uint64_t fingerprint = 0;
  PlaneLayout layout;
  Progress progress;
  /// The tiles' status.
  std::vector<std::uint32_t> counts;
  std::vector<std::uint8_t> grew;
  std::vector<SectionRecord> sections;
};

std::string encode_manifest(const Manifest& manifest);

/// Throws std::invalid_argument, naming the file, if it is damaged or from a newer version.
Manifest decode_manifest(std::string_view bytes, const std::string& file);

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
