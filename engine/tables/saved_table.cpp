#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "engine/methods/tiled/tiling.hpp"
#include "engine/tables/dense_table.hpp"
#include "engine/tables/table_file.hpp"

namespace strata::detail {
namespace {

/// The body of a saved table, read a page at a time when it is first needed. Look-ups use this
/// checked copy, since a mapping would change under them, or end the process, if another program
/// rewrote the file or cut it short.
///
/// Threads may share a pool. Once it is full, other pages are read each time that they are needed.
class BufferPool {
 public:
  /// Takes room for the whole body, or else most of what the budget has left.
  BufferPool(TableFile file, MemoryBudget& memory)
      : file_(std::move(file)),
        places_(memory, header().pages()),
        frames_(memory, kWords * std::min(header().pages(), memory.left() / 4 * kQuartersOfMemory /
                                                                sizeof(Word) / kWords)) {}

  const TableHeader& header() const { return file_.header(); }

  /// As many words as `spare` has, from `first` on. They may be copied there. Throws DamagedTable.
  const Word* words(std::uint64_t first, std::span<Word> spare) const {
    const Word* page = cached(first / kWords);
    if (page != nullptr && first % kWords + spare.size() <= kWords) return page + first % kWords;
    copy(first, spare);
    return spare.data();
  }

 private:
  static constexpr std::size_t kWords = TableHeader::kPageWords;
  /// The rest is for the cases' own searches.
  static constexpr std::uint64_t kQuartersOfMemory = 3;
  /// Enough that two threads seldom wait for each other to load different pages.
  static constexpr std::size_t kLocks = 64;

  const Word* cached(std::size_t page) const {
    return std::atomic_ref(places_[page]).load(std::memory_order_acquire);
  }
  [[gnu::noinline]] void copy(std::uint64_t first, std::span<Word> out) const {
    std::array<Word, kWords> uncached;
    while (!out.empty()) {
      const Word* page = load(first / kWords);
      if (page == nullptr) page = file_.read_page(first / kWords, uncached.data());
      const std::size_t count = std::min(out.size(), kWords - first % kWords);
      std::copy_n(page + first % kWords, count, out.begin());
      first += count;
      out = out.subspan(count);
    }
  }
  /// Null if no frame is left for the page.
  const Word* load(std::size_t page) const {
    const std::lock_guard lock(loading_[page % loading_.size()]);
    if (const Word* words = cached(page)) return words;
    const std::size_t frame = words_used_.fetch_add(kWords);
    if (frame >= frames_.size()) return nullptr;
    const Word* words = file_.read_page(page, &frames_[frame]);
    std::atomic_ref(places_[page]).store(words, std::memory_order_release);
    return words;
  }

  TableFile file_;
  /// Where each page is among the frames, or null.
  Buffer<const Word*> places_;
  Buffer<Word> frames_;
  mutable std::atomic<std::size_t> words_used_ = 0;
  mutable std::array<std::mutex, kLocks> loading_;
};

struct SavedSlabs {
  std::size_t count() const { return body->header().body_words / words; }
  const Word* pair(std::size_t slab, std::uint64_t word, std::span<Word> spare) const {
    return body->words(slab * words + word, spare);
  }

  std::unique_ptr<BufferPool> body;
  std::uint64_t words = slab_words(body->header().entries);
};

/// Records of a state and its depth, in ascending order.
class SortedTable final : public DepthMap {
 public:
  SortedTable(std::unique_ptr<BufferPool> body, const Extent& extent)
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
  std::unique_ptr<BufferPool> body_;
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
  const auto body = [&] { return std::make_unique<BufferPool>(std::move(file), context.memory); };
  if (extent.method == Method::hashed) {
    if (header.layout.str() != TableHeader::kSortedLayout) refuse_layout(file);
    return std::make_unique<SortedTable>(body(), extent);
  }
  auto indexing = extent.method == Method::tiled ? indexing_for(file, space.tiling(), context)
                                                 : indexing_for(file, space.ranking(), context);
  return std::make_unique<DenseTable<SavedSlabs>>(std::move(indexing), SavedSlabs{body()}, extent);
}

}  // namespace strata::detail
