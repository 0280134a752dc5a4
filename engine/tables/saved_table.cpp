#include "engine/tables/saved_table.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/methods/tiled/tiling.hpp"
#include "engine/tables/block_cache.hpp"
#include "engine/tables/dense_table.hpp"

namespace strata::detail {
namespace {

struct SavedSlabs {
  std::size_t count() const { return body->header().body_words / words; }
  const Word* pair(std::size_t slab, std::uint64_t word, std::span<Word> spare) const {
    return body->words(slab * words + word, spare);
  }

  std::unique_ptr<BlockCache> body;
  std::uint64_t words = slab_words(body->header().entries);
};

/// Records of a state and its depth, in ascending order.
class SortedTable final : public DepthMap {
 public:
  SortedTable(std::unique_ptr<BlockCache> body, const Extent& extent)
      : body_(std::move(body)), width_(body_->header().width), extent_(extent) {}

  Extent extent() const override { return extent_; }

  /// Bisects for many states side by side, so that their cache misses overlap.
  void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const override {
    constexpr std::size_t kBatch = 32;
    const std::size_t size = width_ + 1;
    std::vector<Word> spares(kBatch * size);
    const auto record = [&](std::size_t number, std::size_t i) {
      return body_->words(number * size, std::span(spares).subspan(i * size, size));
    };
    for (std::size_t first = 0; first < depths.size(); first += kBatch) {
      const std::size_t count = std::min(kBatch, depths.size() - first);
      const auto state = [&](std::size_t i) {
        return states.subspan((first + i) * width_, width_);
      };
      std::array<std::size_t, kBatch> lows{};
      std::array<const Word*, kBatch> middles;
      for (std::size_t left = body_->header().entries; left > 1; left -= left / 2) {
        for (std::size_t i = 0; i < count; ++i) {
          middles[i] = record(lows[i] + left / 2, i);
          __builtin_prefetch(middles[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
          const std::span middle(middles[i], width_);
          lows[i] += std::ranges::lexicographical_compare(state(i), middle) ? 0 : left / 2;
        }
      }
      for (std::size_t i = 0; i < count; ++i) {
        const Word* found = record(lows[i], i);
        depths[first + i] = same_state(found, state(i).data(), width_)
                                ? static_cast<std::uint32_t>(found[width_])
                                : kOutside;
      }
    }
  }

 private:
  std::unique_ptr<BlockCache> body_;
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
  TableFile file(path);
  const TableHeader& header = file.header();
  const std::size_t width = space.graph().width();
  if (header.fingerprint != fingerprint || header.width != width) {
    throw std::invalid_argument(file.name() +
                                ": the table is for another puzzle, goal or set of moves (it was "
                                "saved from " +
                                header.puzzle.str() + ")");
  }
  const Extent extent = extent_of(file.census(), space, static_cast<std::uint32_t>(header.modulus));
  const auto body = [&] { return std::make_unique<BlockCache>(std::move(file), context.memory); };
  if (extent.method == Method::hashed) {
    if (header.layout.str() != TableHeader::kSortedLayout) refuse_layout(file);
    return std::make_unique<SortedTable>(body(), extent);
  }
  auto indexing = extent.method == Method::tiled ? indexing_for(file, space.tiling(), context)
                                                 : indexing_for(file, space.ranking(), context);
  return std::make_unique<DenseTable<SavedSlabs>>(std::move(indexing), SavedSlabs{body()}, extent);
}

}  // namespace strata::detail
