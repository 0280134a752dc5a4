// A checkpoint: all that a search needs to go on, apart from the sections themselves.
// docs/formats.md gives the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "strata/detail/space.hpp"

namespace strata::detail {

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

}  // namespace strata::detail
