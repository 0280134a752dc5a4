#include "engine/tables/saved_table.hpp"

#include <algorithm>
#include <array>

#include "engine/methods/tiled/tiling.hpp"
#include "engine/tables/dense_table.hpp"
#include "engine/tables/table_file.hpp"

namespace strata::detail {
namespace {

class MappedSlabs final : public Slabs {
 public:
  explicit MappedSlabs(std::unique_ptr<TableFile> file)
      : file_(std::move(file)), words_(slab_words(file_->header().entries)) {}

  std::size_t count() const override { return file_->body().size() / words_; }
  const Word* slab(std::size_t number) const override { return &file_->body()[number * words_]; }
  void vouch_for(std::span<const Word* const> pairs) const override {
    for (const Word* pair : pairs) file_->vouch_for(pair);
  }

 private:
  std::unique_ptr<TableFile> file_;
  std::size_t words_;
};

/// Records of a state and its depth, in ascending order.
class SortedTable final : public DepthMap {
 public:
  SortedTable(std::unique_ptr<TableFile> file, const Extent& extent)
      : file_(std::move(file)), width_(file_->header().width), extent_(extent) {}

  Extent extent() const override { return extent_; }

  /// Bisects for many states side by side, so that their cache misses overlap.
  void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const override {
    constexpr std::size_t kBatch = 32;
    for (std::size_t first = 0; first < depths.size(); first += kBatch) {
      const std::size_t count = std::min(kBatch, depths.size() - first);
      const auto state = [&](std::size_t i) {
        return states.subspan((first + i) * width_, width_);
      };
      std::array<std::size_t, kBatch> lows{};
      for (std::size_t left = file_->header().entries; left > 1; left -= left / 2) {
        for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(place_of(lows[i] + left / 2));
        for (std::size_t i = 0; i < count; ++i) {
          const auto middle = record(lows[i] + left / 2).first(width_);
          lows[i] += std::ranges::lexicographical_compare(state(i), middle) ? 0 : left / 2;
        }
      }
      for (std::size_t i = 0; i < count; ++i) {
        const std::span<const Word> found = record(lows[i]);
        depths[first + i] = same_state(found.data(), state(i).data(), width_)
                                ? static_cast<std::uint32_t>(found.back())
                                : kOutside;
      }
    }
  }

 private:
  const Word* place_of(std::size_t number) const { return &file_->body()[number * (width_ + 1)]; }

  std::span<const Word> record(std::size_t number) const {
    const std::span words(place_of(number), width_ + 1);
    for (const Word& word : words) file_->vouch_for(&word);
    return words;
  }

  std::unique_ptr<TableFile> file_;
  std::size_t width_;
  Extent extent_;
};

[[noreturn]] void refuse_layout(const TableFile& file) {
  throw std::invalid_argument(file.name() + ": this version of strata cannot read the layout " +
                              file.header().layout.str() +
                              " for this puzzle. Save the table again");
}

template <class Built>
std::shared_ptr<const Indexing> indexing_for(const TableFile& file, const Offer<Built>& offer,
                                             const Context& context) {
  if (!offer.build || offer.layout != file.header().layout.str()) refuse_layout(file);
  std::shared_ptr<const Indexing> indexing = offer.build(context);
  if (indexing->size() != file.header().entries) refuse_layout(file);
  return indexing;
}

}  // namespace

std::unique_ptr<DepthMap> open_table(const std::filesystem::path& path, const Space& space,
                                     std::uint64_t fingerprint, const Context& context) {
  auto file = std::make_unique<TableFile>(path);
  const TableHeader& header = file->header();
  const std::size_t width = space.graph().width();
  if (header.fingerprint != fingerprint || header.width != width) {
    throw std::invalid_argument(file->name() +
                                ": the table is for another puzzle, goal or set of moves (it was "
                                "saved from " +
                                header.puzzle.str() + ")");
  }
  const Extent extent =
      extent_of(file->census(), space.root(), static_cast<std::uint32_t>(header.modulus));
  if (extent.method == Method::hashed) {
    if (header.layout.str() != TableHeader::kSortedLayout) refuse_layout(*file);
    return std::make_unique<SortedTable>(std::move(file), extent);
  }
  auto indexing = extent.method == Method::tiled ? indexing_for(*file, space.tiling(), context)
                                                 : indexing_for(*file, space.ranking(), context);
  return std::make_unique<DenseTable>(width, std::move(indexing),
                                      std::make_unique<MappedSlabs>(std::move(file)), extent);
}

}  // namespace strata::detail
