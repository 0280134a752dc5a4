// A map that decides every case. Once enough cases have come, it answers them from a table of
// written paths or counts instead, or shortens its walks by a walked layer.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "engine/search/path_table.hpp"
#include "engine/search/walked_layer.hpp"

namespace strata::detail {

/// Keeps references to the space and the question. Threads may share it.
class SettledSearch {
 public:
  /// `expected` is a guess at how many cases it will be asked about.
  SettledSearch(const Space& space, std::unique_ptr<DepthMap> map, const Question& question,
                double expected, const Context& context);

  /// Replaces `answers`.
  void read(std::span<const Word> cases, Answers& answers) const;
  Method method() const { return map_->extent().method; }

 private:
  /// Both are given how many cases have been read or are expected.
  const PathTable* table_for(double cases) const;
  const WalkedLayer* walked_layer_for(double cases) const;
  void write_table() const;

  const Space& space_;
  std::unique_ptr<DepthMap> map_;
  const Question& question_;
  /// The same, for the paths of cases whose counts the table has.
  Question without_counts_;
  Context context_;
  PathTable::Contents contents_;
  /// So many cases repay the table.
  double cases_for_table_ = kEndless;
  double expected_;
  mutable std::atomic<std::uint64_t> cases_read_ = 0;
  mutable std::once_flag table_is_written_;
  mutable std::unique_ptr<PathTable> table_;
  mutable std::once_flag layer_is_walked_;
  mutable std::unique_ptr<WalkedLayer> walked_layer_;
};

}  // namespace strata::detail
