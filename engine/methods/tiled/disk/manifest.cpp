#include "engine/methods/tiled/disk/manifest.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "engine/core/context.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/invariant.hpp"

namespace strata::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "files hold words as memory does");

constexpr std::uint64_t kManifestVersion = 1;

class ManifestWriter {
 public:
  void operator()(std::uint64_t number) { append(std::span(&number, 1)); }
  template <std::ranges::contiguous_range List>
  void operator()(const List& list) {
    (*this)(list.size());
    append(std::span(list));
  }

  std::string bytes{kWorkMagic};

 private:
  template <class T>
  void append(std::span<T> items) {
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  }
};

class ManifestReader {
 public:
  ManifestReader(std::string_view bytes, const std::string& file) : rest_(bytes), file_(file) {
    require(rest_.starts_with(kWorkMagic));
    rest_.remove_prefix(kWorkMagic.size());
  }

  void operator()(std::uint64_t& number) { take(std::span(&number, 1)); }
  template <std::ranges::contiguous_range List>
  void operator()(List& list) {
    const std::uint64_t size = number();
    require(size <= rest_.size() / sizeof(list[0]));
    list.resize(size);
    take(std::span(list));
  }
  std::uint64_t number() {
    std::uint64_t value = 0;
    (*this)(value);
    return value;
  }

  bool at_end() const { return rest_.empty(); }
  void require(bool sound) const {
    if (sound) return;
    throw std::invalid_argument(file_ + ": the checkpoint is damaged. Remove it to start again");
  }

 private:
  template <class T>
  void take(std::span<T> items) {
    require(items.size_bytes() <= rest_.size());
    std::copy_n(rest_.begin(), items.size_bytes(), reinterpret_cast<char*>(items.data()));
    rest_.remove_prefix(items.size_bytes());
  }

  std::string_view rest_;
  const std::string& file_;
};

void for_each_field(auto& manifest, auto& field) {
  field(manifest.fingerprint);
  field(manifest.layout.name);
  field(manifest.layout.tiles);
  field(manifest.layout.tile_words);
  field(manifest.layout.part_words);
  field(manifest.layout.section_tiles);
  field(manifest.progress.layers);
  field(manifest.progress.least_states);
  field(manifest.counts);
  field(manifest.grew);
  field(manifest.sections);
}

bool is_consistent(const Manifest& manifest) {
  const auto sum = [](const auto& list) {
    return std::accumulate(list.begin(), list.end(), std::uint64_t{0});
  };
  const PlaneLayout& layout = manifest.layout;
  return layout.part_words > 0 && layout.section_tiles > 0 && !manifest.progress.layers.empty() &&
         manifest.counts.size() == layout.tiles * divide_up(layout.tile_words, layout.part_words) &&
         manifest.grew.size() == layout.tiles &&
         manifest.sections.size() == divide_up(layout.tiles, layout.section_tiles) &&
         std::ranges::all_of(manifest.sections,
                             [](auto section) { return section.slot <= kSlots; }) &&
         sum(manifest.counts) == sum(manifest.progress.layers);
}

}  // namespace

std::string encode_manifest(const Manifest& manifest) {
  invariant(is_consistent(manifest), "a checkpoint's tiles hold the states of its layers");
  ManifestWriter write;
  write(kManifestVersion);
  for_each_field(manifest, write);
  write(checksum(std::span(write.bytes)));
  return std::move(write.bytes);
}

Manifest decode_manifest(std::string_view bytes, const std::string& file) {
  ManifestReader read(bytes, file);
  const std::uint64_t version = read.number();
  if (version > kManifestVersion) {
    throw std::invalid_argument(file +
                                ": the checkpoint is from a newer version of strata (format " +
                                std::to_string(version) + ")");
  }
  Manifest manifest;
  for_each_field(manifest, read);
  const std::uint64_t stated = read.number();
  read.require(version == kManifestVersion && read.at_end() &&
               stated == checksum(std::span(bytes).first(bytes.size() - sizeof stated)) &&
               is_consistent(manifest));
  return manifest;
}

}  // namespace strata::detail
