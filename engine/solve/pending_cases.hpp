// The cases of one batch that a first look-up has not decided.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/solve/open_case.hpp"
#include "engine/solve/table_lookup.hpp"

namespace strata::detail {

class PendingCases {
 public:
  /// Takes the cases that `answers` has no path for.
  PendingCases(std::span<const Word> cases, std::size_t width, const DagVisitor& visit,
               const Answers& answers);

  /// The cases that are neither decided nor known to be inside the shared map.
  std::span<OpenCase> open() { return open_; }
  std::span<const OpenCase> open() const { return open_; }
  std::size_t open_count() const { return open_.size(); }
  bool first_is_stuck() const { return !open_.empty() && open_.front().is_stuck; }
  std::vector<Word> open_states() const;
  std::size_t batch_size() const { return cases_.size() / width_; }
  const DagVisitor& visitor() const { return visit_; }

  /// Takes note of the open cases that now have a verdict.
  void collect();
  /// Sets aside the open cases that are inside the map, to be read from it in the end.
  void sift(const DepthMap& map, const Context& context);
  void set_all_aside();
  /// Opens those that were set aside, and frees the cases' own balls, since the map is going away.
  void start_again();

  /// `lookup` has the map that holds the cases that were set aside, if there are any.
  void finish(const TableLookup* lookup, Answers& answers) const;
  /// Calls `show_first` if more of the batch's first cases have been decided.
  void show_progress();

  /// Takes how many cases in a row have their answers, counted from the first. May be empty.
  std::function<void(std::size_t decided)> show_first;
  /// How many cases were open when IDA* first took any.
  std::size_t most_open = 0;
  /// How many cases each one here stands for, counting those of other batches.
  double weight = 1;
  double to_come = 0;
  /// The radius of the shared ball when the cases were last sifted, and last searched.
  std::optional<std::uint32_t> sifted_at;
  std::optional<std::uint32_t> searched_at;
  /// What the last round of searches allowed each case.
  double last_allowance = 0;
  bool proofs_tried = false;

 private:
  const Word* state_of(std::uint32_t place) const { return &cases_[place * width_]; }

  std::span<const Word> cases_;
  std::size_t width_;
  const DagVisitor& visit_;
  std::vector<OpenCase> open_;
  std::vector<std::uint32_t> aside_;
  Amendment decided_;
  std::size_t shown_ = 0;
};

}  // namespace strata::detail
