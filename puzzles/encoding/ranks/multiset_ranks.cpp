#include "puzzles/encoding/ranks/multiset_ranks.hpp"

#include <cmath>

namespace strata::puzzles {

MultisetRanks::MultisetRanks(std::span<const std::size_t> counts) {
  const std::size_t columns = counts.size() + 1;
  std::size_t stride = columns;
  for (const std::size_t count : counts) {
    strides_.push_back(stride);
    stride *= count + 1;
    places_ += count;
  }
  strides_.push_back(0);
  full_row_ = stride - columns;
  skipped_.assign(stride, kNoneLeft);

  std::vector<std::uint64_t> orders{1};
  std::vector<std::size_t> left(counts.size());
  for (std::size_t row = columns; row <= full_row_; row += columns) {
    for (std::size_t colour = 0; ++left[colour] > counts[colour]; ++colour) left[colour] = 0;
    std::uint64_t so_far = 0;
    for (std::size_t colour = 0; colour < counts.size(); ++colour) {
      if (left[colour] == 0) continue;
      skipped_[row + colour] = so_far;
      so_far += orders[(row - strides_[colour]) / columns];
    }
    orders.push_back(so_far);
  }
  size_ = orders.back();
}

double MultisetRanks::size_for(std::span<const std::size_t> counts) {
  double size = 1;
  double places = 0;
  for (const std::size_t count : counts) {
    for (std::size_t i = 1; i <= count; ++i) {
      size = std::round(size * ++places / static_cast<double>(i));
    }
  }
  return size;
}

double MultisetRanks::bytes_for(std::span<const std::size_t> counts) {
  auto entries = static_cast<double>(counts.size() + 1);
  for (const std::size_t count : counts) entries *= static_cast<double>(count + 1);
  return entries * sizeof(std::uint64_t);
}

}  // namespace strata::puzzles
