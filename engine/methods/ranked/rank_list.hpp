#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/memory.hpp"
#include "engine/core/shared_counter.hpp"

namespace strata::detail {

/// A list of fixed capacity that many threads append to, with no lock. Its owner charges for it.
class RankList {
 public:
  /// One task's ranks, which claim their room in the list many at a time.
  class Appender {
   public:
    static constexpr std::size_t kRanksPerClaim = 8192;

    explicit Appender(RankList& list) : list_(list) {}
    Appender(const Appender&) = delete;
    Appender& operator=(const Appender&) = delete;
    ~Appender() { list_.append(held_); }

    void append(std::span<const std::uint64_t> ranks) {
      held_.insert(held_.end(), ranks.begin(), ranks.end());
      if (held_.size() < kRanksPerClaim) return;
      list_.append(held_);
      held_.clear();
    }

   private:
    RankList& list_;
    std::vector<std::uint64_t> held_;
  };

  explicit RankList(std::size_t capacity) : ranks_(capacity) {}

  void append(std::span<const std::uint64_t> ranks) {
    if (ranks.empty()) return;
    const std::uint64_t first = size_.fetch_add(ranks.size());
    if (first + ranks.size() <= ranks_.size()) std::ranges::copy(ranks, &ranks_[first]);
  }

  /// In no particular order. Empty if they did not all fit.
  std::span<std::uint64_t> ranks() const {
    return ranks_.span().first(size_ <= ranks_.size() ? size_.load() : 0);
  }
  void clear() { size_ = 0; }

 private:
  Buffer<std::uint64_t> ranks_;
  SharedCounter size_;
};

}  // namespace strata::detail
