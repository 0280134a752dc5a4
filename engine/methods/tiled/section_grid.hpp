// A plane cut into sections of whole tiles: what is read, written and dealt out to processes.
// Messages and the manual call a section a block.
#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/methods/tiled/tile_status.hpp"

namespace strata::detail {

class SectionGrid {
 public:
  explicit SectionGrid(const TileShape& shape)
      : shape_(shape),
        section_tiles_(std::max<std::size_t>(
            1, std::min(kSectionBytes / shape.tile_bytes(), shape.tiles / kFewestSections))) {}

  /// The most that a section can take, for estimates.
  static double bytes_for(double plane_bytes, double tiles) {
    return std::max(plane_bytes / tiles,
                    std::min<double>(kSectionBytes, plane_bytes / kFewestSections));
  }

  const TileShape& shape() const { return shape_; }
  std::size_t sections() const { return divide_up(shape_.tiles, section_tiles_); }
  /// The last section may have fewer.
  std::size_t section_tiles() const { return section_tiles_; }
  std::size_t section_words() const { return section_tiles_ * shape_.words; }

  std::size_t words_in(std::size_t section) const {
    return tiles_of(section).size() * shape_.words;
  }
  std::size_t section_of(std::size_t tile) const { return tile / section_tiles_; }
  Range tiles_of(std::size_t section) const { return tiles_of(Range{section, section + 1}); }
  Range tiles_of(Range sections) const {
    return {std::min(sections.begin * section_tiles_, shape_.tiles),
            std::min(sections.end * section_tiles_, shape_.tiles)};
  }
  Range all() const { return {0, sections()}; }

 private:
  /// Large enough that a disk spends its time on transfers, and not on seeks.
  static constexpr std::size_t kSectionBytes = std::size_t{1} << 20;
  /// A small plane has smaller sections, so that it too divides evenly.
  static constexpr std::size_t kFewestSections = 128;

  TileShape shape_;
  std::size_t section_tiles_;
};

}  // namespace strata::detail
