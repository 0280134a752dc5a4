#include "engine/tables/memory_table.hpp"

#include <vector>

#include "engine/methods/planned_search.hpp"
#include "engine/tables/dense_table.hpp"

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
  TableBuilder(const Space& space, std::uint32_t modulus, MemoryBudget& memory)
      : space_(space), modulus_(modulus), memory_(memory) {}

  bool begin(const Plan& /*plan*/, const std::shared_ptr<const Indexing>& indexing,
             std::uint32_t /*layers_done*/) override {
    indexing_ = indexing;
    return false;
  }

  void record(LayerSearch& search, std::uint32_t depth) override {
    const std::uint32_t code = code_of(depth, modulus_);
    std::vector<Buffer<Word>>& slabs = slabs_.buffers;
    if (slabs.size() < slabs_for(code)) slabs.emplace_back(memory_, slab_words(indexing_->size()));
    dynamic_cast<DenseSearch&>(search).visit_bits(
        [&](std::uint64_t first_word, std::span<const Word> bits) {
          for (std::size_t slab = 0; slab < slabs.size(); ++slab) {
            const unsigned digit = digit_of(code, slab);
            if (digit != 0) write_digit(bits, digit, &slabs[slab][2 * first_word]);
          }
        });
  }

  void finish(const Census& census) override {
    table_ = std::make_unique<DenseTable<SlabsInMemory>>(
        space_.graph().width(), indexing_, std::move(slabs_), extent_of(census, space_, modulus_));
  }

  std::unique_ptr<DepthMap> take() { return std::move(table_); }

 private:
  const Space& space_;
  std::uint32_t modulus_;
  MemoryBudget& memory_;
  std::shared_ptr<const Indexing> indexing_;
  SlabsInMemory slabs_;
  std::unique_ptr<DepthMap> table_;
};

}  // namespace

double table_bits(std::uint32_t modulus) {
  constexpr std::uint32_t kUsualDeepest = 63;
  return 2 * static_cast<double>(slabs_for(modulus == kNoModulus ? kUsualDeepest : modulus));
}

std::unique_ptr<DepthMap> build_table(const Space& space, Method method,
                                      std::optional<std::uint32_t> max_depth, std::uint32_t modulus,
                                      const Context& context) {
  TableBuilder builder(space, modulus, context.memory);
  run_search(space,
             {.method = method,
              .max_depth = max_depth,
              .extra_bits = table_bits(modulus),
              .recorder = &builder},
             context);
  return builder.take();
}

}  // namespace strata::detail
