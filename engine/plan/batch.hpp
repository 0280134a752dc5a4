// The cases of one batch that a first look-up has not decided.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/open_case.hpp"

namespace strata::detail {

/// Reads the answers of cases that lie inside the solver's map.
using MapLookUp = std::function<void(std::span<const Word> cases, Answers& answers)>;

/// Keeps references to its arguments.
class Batch {
 public:
  /// Takes the cases that `answers` has no path for.
  Batch(const Space& its_space, const Question& its_question, Context its_context,
        std::span<const Word> cases, const Answers& answers, std::uint32_t its_cut_off = kNoLimit);

  /// The cases that are neither decided nor known to be inside the ball.
  std::span<OpenCase> open() { return open_; }
  std::span<const OpenCase> open() const { return open_; }
  std::vector<Word> open_states() const;
  std::size_t size() const { return answers_.verdicts.size(); }
  /// The open cases and all cases, counting those like them that are expected in other batches.
  double expected_open() const { return static_cast<double>(open_.size()) * weight; }
  double expected_all() const { return static_cast<double>(size()) * weight; }
  bool first_is_stuck() const { return !open_.empty() && open_.front().is_stuck; }
  /// The most that a table may cost, in nanoseconds on one core, in the time that is left.
  double most_table_nanoseconds() const;

  /// For a case that no search has decided. One at the goal needs none, and has no lower bound.
  CaseAnswer given_up(const OpenCase& open, Status status) const;

  /// Closes the open cases that now have an answer.
  void collect();
  /// Sets aside the open cases that are inside the map, to be read from it in the end.
  void sift(const DepthMap& map);
  void set_all_aside();
  /// Opens those that were set aside, and frees the cases' own balls, since the map is going away.
  void reopen();
  void free_own_balls();

  /// All that is decided so far. `look_up` reads the cases that were set aside.
  Answers answers(const MapLookUp& look_up) const;
  /// How many cases in a row are decided or set aside, counted from the first.
  std::size_t first_decided() const;
  /// Tells the observer the news, with the number of cases that are decided or set aside. No case
  /// may be decided meanwhile.
  void report(DeepReport news) const;

  const Space& space;
  const Question& question;
  /// Has the batch's deadline.
  Context context;
  /// A depth limit for this batch alone. Unlike the question's, it does not limit a ball or a
  /// table.
  const std::uint32_t cut_off;
  /// How many cases each one here stands for, counting those of other batches.
  double weight = 1;
  double to_come = 0;
  /// The radius of the ball when the cases were last sifted.
  std::optional<std::uint32_t> sifted_at;
  /// Passes on early answers, and tells the observer. One thread at a time may call it.
  std::function<void()> show_progress = [] {};
  /// Set by a strategy that has answered most of the cases, unless it is hashed.
  std::optional<Method> method;

 private:
  const Word* state_of(std::uint32_t place) const { return &cases_[place * width_]; }
  void keep_measures(const OpenCase& open);

  std::span<const Word> cases_;
  std::size_t width_;
  /// Those of the first look-up.
  const Answers& answers_;
  std::vector<OpenCase> open_;
  std::vector<std::uint32_t> aside_;
  std::vector<std::uint32_t> closed_;
  Answers closed_answers_;
  /// By place, if the question asks: what each case has cost, up to when it last left `open_`.
  std::vector<Measures> measures_;
};

}  // namespace strata::detail
