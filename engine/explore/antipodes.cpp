#include "engine/explore/antipodes.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace strata::detail {

std::vector<Word> least_states(std::span<const Word> states, std::size_t width, std::size_t count) {
  const auto state = [&](std::size_t i) { return states.subspan(i * width, width); };
  std::vector<std::size_t> order(states.size() / width);
  std::iota(order.begin(), order.end(), 0);
  const auto kept = order.begin() + static_cast<std::ptrdiff_t>(std::min(count, order.size()));
  std::ranges::partial_sort(order, kept, [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(state(a), state(b));
  });
  std::vector<Word> least;
  for (const std::size_t i : std::span(order.begin(), kept)) {
    least.insert(least.end(), state(i).begin(), state(i).end());
  }
  return least;
}

std::vector<Word> least_states(LayerSearch& search, std::size_t width, std::size_t count) {
  std::vector<Word> kept;
  std::mutex mutex;
  search.visit_states([&](std::span<const Word> states) {
    const std::vector<Word> least = least_states(states, width, count);
    const std::lock_guard lock(mutex);
    kept.insert(kept.end(), least.begin(), least.end());
    if (kept.size() / width / 2 > count) kept = least_states(kept, width, count);
  });
  return least_states(kept, width, count);
}

}  // namespace strata::detail
