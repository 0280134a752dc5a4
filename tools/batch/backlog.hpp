// Cases and answers that may be out of step, held until it is clear which belong together.
//
// An answer that names its case goes to that case. The rest are paired by `pair_lines`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/batch/marker.hpp"

namespace strata::batch {

/// Keeps references to its arguments.
class Backlog {
 public:
  /// What may follow the cases and answers that it holds.
  struct Outlook {
    bool has_more_cases = true;
    /// Set once no answer follows.
    std::optional<std::uint64_t> blanks_at_end;
    /// A guess.
    double cases_to_come = 0;
  };

  Backlog(const puzzles::CaseLanguage& language, Marker& marker, MarkWriter& writer)
      : width_(language.codec.width()), marker_(marker), writer_(writer) {}

  std::size_t cases() const { return cases_.size(); }
  std::size_t answers() const { return answers_.size(); }
  /// How many more answers than cases it has disposed of.
  std::int64_t drift() const { return drift_; }

  /// `mark`, if there is one, is final for the answer on this line, or for none if that is 0.
  void add(const CaseToMark& its_case, std::optional<Mark> mark, std::uint64_t line);
  void add(const AnswerText& answer) { answers_.add(answer); }

  /// Marks and writes the cases whose answers are no longer in doubt. If no case follows, that is
  /// all of them, and only the answers after theirs are left.
  void release(const Outlook& outlook);
  /// Writes those answers, after which so many more stood in the file.
  void release_surplus(std::uint64_t more);

 private:
  struct HeldCase {
    std::uint64_t number;
    std::optional<std::string> id;
    /// Its start, its end and the end's wildcards, as far as it has them.
    std::vector<puzzles::Word> words;
    std::optional<Mark> mark;
    std::uint64_t marked_line;
  };
  class Evidence;

  CaseToMark case_at(std::size_t index) const;
  std::uint64_t blanks_among_answers() const;
  bool is_remark(std::size_t answer) const;
  std::vector<CaseLabel> read_labels(ClaimStorage& storage) const;
  /// Fills in the pairs of the answers that name their cases, and returns the other answers.
  std::vector<std::size_t> pair_by_label(const Outlook& outlook, std::span<std::size_t> pairs);
  std::vector<std::size_t> pair_all(const Outlook& outlook);
  std::size_t cases_beyond_doubt(const Outlook& outlook, std::span<const std::size_t> pairs);
  /// Leaves the case unmarked if the answer is a distance, since a stray number could cost hours.
  void mark_if_status(std::size_t index, std::size_t answer, double to_come);
  void mark_first(std::span<const std::size_t> pairs, double to_come);

  std::size_t width_;
  Marker& marker_;
  MarkWriter& writer_;
  std::vector<HeldCase> cases_;
  AnswerList answers_;
  std::int64_t drift_ = 0;
  /// The answers number their cases from 0.
  bool counts_from_zero_ = false;
};

}  // namespace strata::batch
