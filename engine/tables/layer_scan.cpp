#include "engine/tables/layer_scan.hpp"

#include <algorithm>

#include "engine/methods/planned_search.hpp"

namespace strata::detail {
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
