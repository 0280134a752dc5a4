#include "engine/tables/memory_table.hpp"

#include <algorithm>
#include <vector>

#include "engine/core/costs.hpp"
#include "engine/core/shared_buffer.hpp"
#include "engine/methods/planned_search.hpp"
#include "engine/tables/dense_table.hpp"
#include "engine/tables/table_search.hpp"

namespace strata::detail {
namespace {

struct SlabsInMemory {
  std::size_t count() const { return buffers.size(); }
  const Word* pair(std::size_t slab, std::uint64_t word, std::span<Word> /*spare*/) const {
    return &buffers[slab][word];
  }

  std::vector<Buffer<Word>> buffers;
};

class TableBuilder final : public LayerRecorder {
 public:
  TableBuilder(const Space& space, std::uint32_t modulus, bool will_fill, Context context)
      : space_(space), modulus_(modulus), will_fill_(will_fill), context_(std::move(context)) {}

  bool begin(const Plan& /*plan*/, const std::shared_ptr<const Indexing>& indexing,
             std::uint32_t /*layers_done*/) override {
    indexing_ = indexing;
    return false;
  }

  void record(LayerSearch& search, std::uint32_t depth) override {
    const std::uint32_t code = code_of(depth, modulus_);
    std::vector<Buffer<Word>>& slabs = slabs_.buffers;
    if (slabs.size() < slabs_for(code)) {
      slabs.emplace_back(context_.memory, slab_words(indexing_->size()));
      if (will_fill_) place_pages(context_, slabs.back());
    }
    dynamic_cast<DenseSearch&>(search).visit_bits(
        [&](std::uint64_t first_word, std::span<const Word> bits) {
          write_code(slabs, first_word, bits, code);
        });
  }

  void finish(const Census& census) override {
    table_ = std::make_unique<DenseTable<SlabsInMemory>>(indexing_, std::move(slabs_),
                                                         extent_of(census, space_, modulus_));
  }

  std::unique_ptr<DepthMap> take() { return std::move(table_); }

 private:
  const Space& space_;
  std::uint32_t modulus_;
  bool will_fill_;
  Context context_;
  std::shared_ptr<const Indexing> indexing_;
  SlabsInMemory slabs_;
  std::unique_ptr<DepthMap> table_;
};

}  // namespace

double table_bits(std::uint32_t modulus) {
  // Few spaces that fit in memory are deeper.
  constexpr std::uint32_t kUsualDeepest = 63;
  return 2 * static_cast<double>(slabs_for(modulus == kNoModulus ? kUsualDeepest : modulus));
}

std::unique_ptr<DepthMap> build_table(const Space& space, Method method,
                                      std::optional<std::uint32_t> max_depth, std::uint32_t modulus,
                                      const Context& context) {
  TableBuilder builder(space, modulus, !max_depth, context);
  run_search(space,
             {.method = method,
              .max_depth = max_depth,
              .extra_bits = table_bits(modulus),
              .recorder = &builder},
             context);
  return builder.take();
}

std::optional<Plan> plan_lean_table(const Space& space, const SearchRequest& request) {
  const Offer<Tiling> offer = space.tiling();
  if (!offer.build || request.method == Method::ranked) return std::nullopt;
  Plan plan = plan_tiled(space, request);
  plan.nanoseconds *= costs::kLeanTableSlowdown;
  plan.memory_bytes += TableSearch::bytes_for(offer) - plan.size / 8 * plan.planes();
  return plan;
}

std::unique_ptr<DepthMap> build_lean_table(const Space& space,
                                           std::optional<std::uint32_t> max_depth,
                                           std::uint32_t modulus, const Context& context) {
  const std::shared_ptr<const Tiling> tiling = space.tiling().build(context);
  SlabsInMemory slabs;
  TableSearch search(space, *tiling, modulus, slabs.buffers, context);
  const Census census = run_levels(search, {.max_depth = max_depth}, context);
  return std::make_unique<DenseTable<SlabsInMemory>>(tiling, std::move(slabs),
                                                     extent_of(census, space, modulus));
}

namespace {

class LayerScan final : public LayerRecorder {
 public:
  LayerScan(std::span<const Word> states, std::span<std::uint32_t> depths)
      : states_(states), depths_(depths) {}

  bool begin(const Plan& /*plan*/, const std::shared_ptr<const Indexing>& indexing,
             std::uint32_t /*layers_done*/) override {
    const std::size_t width = states_.size() / depths_.size();
    for (std::size_t i = 0; i < depths_.size(); ++i) {
      sought_.push_back({indexing->index_of(&states_[i * width]), i});
    }
    std::ranges::sort(sought_, {}, &Sought::index);
    return false;
  }

  void record(LayerSearch& search, std::uint32_t depth) override {
    if (sought_.empty()) return;
    dynamic_cast<DenseSearch&>(search).visit_bits(
        [&](std::uint64_t first_word, std::span<const Word> bits) {
          auto next = std::ranges::lower_bound(sought_, first_word * 64, {}, &Sought::index);
          for (; next != sought_.end() && next->index / 64 < first_word + bits.size(); ++next) {
            const Word word = bits[next->index / 64 - first_word];
            if ((word >> next->index % 64 & 1) != 0) depths_[next->place] = depth;
          }
        });
    std::erase_if(sought_, [&](const Sought& each) { return depths_[each.place] != kOutside; });
  }

 private:
  struct Sought {
    std::uint64_t index;
    std::size_t place;
  };

  std::span<const Word> states_;
  std::span<std::uint32_t> depths_;
  std::vector<Sought> sought_;
};

}  // namespace

std::vector<std::uint32_t> scan_depths(const Space& space, std::span<const Word> states,
                                       Method method, std::optional<std::uint32_t> max_depth,
                                       const Context& context) {
  std::vector<std::uint32_t> depths(states.size() / space.graph().width(), kOutside);
  if (depths.empty()) return depths;
  LayerScan scan(states, depths);
  run_search(space, {.method = method, .max_depth = max_depth, .recorder = &scan}, context);
  return depths;
}

}  // namespace strata::detail
