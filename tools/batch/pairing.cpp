#include "tools/batch/pairing.hpp"

#include <algorithm>
#include <utility>

namespace strata::batch {
namespace {

/// The weight of a path that fits. A distance that fits has 1.
constexpr int kPathWeight = 4;
/// What the next answers must weigh to shift the pairing, and to bear out a likelier reading: that
/// nothing has shifted, or that it has by a remark or a blank line.
constexpr int kWeightToShift = 2 * kPathWeight;
constexpr int kWeightToAgree = kPathWeight;
/// Less will do if the lines then end just where the cases do.
constexpr int kWeightAtEnd = 2;
/// So many wrong paths may stand among those answers, and so many lines are tried in all.
constexpr int kMostWrongPaths = 2;
constexpr int kMostTrials = 64;
/// The most answers in a row that may be stray, or left out.
constexpr std::size_t kLongestShift = 16;
/// Once so many answers in a row have not fitted, a shift is looked for only at one in so many.
constexpr std::size_t kMisfitsBetweenShifts = 32;

class LinePairer {
 public:
  explicit LinePairer(const PairingEvidence& evidence) : evidence_(evidence) {}

  std::vector<std::size_t> run() && {
    while (next_case() < cases_) {
      if (line_ < lines_ && evidence_.tested_fit(next_case(), line_) >= Fit::distance) {
        misfits_ = 0;
        pair_next();
      } else if (blanks_used_ < evidence_.blanks_above(line_) &&
                 evidence_.needs_no_moves(next_case())) {
        ++blanks_used_;
        pairs_.push_back(kBlankLine);
      } else if (line_ == lines_) {
        pairs_.push_back(kNoLine);
      } else if (evidence_.is_remark(line_)) {
        pass_remarks();
      } else if (!shift()) {
        pair_next();
      }
    }
    return std::move(pairs_);
  }

 private:
  /// How far a reading of the next lines has got.
  struct Trial {
    std::size_t its_case;
    std::size_t line;
    int needed;
    int weight = 0;
    int wrong_paths = 0;
  };

  std::size_t next_case() const { return pairs_.size(); }
  void pair_next() {
    pairs_.push_back(line_);
    go_to(line_ + 1);
  }
  void go_to(std::size_t line) {
    line_ = line;
    blanks_used_ = 0;
  }
  std::size_t after_remarks(std::size_t line) const {
    while (line < lines_ && evidence_.is_remark(line)) ++line;
    return line;
  }

  /// The answers fit if this line is this case's.
  bool is_borne_out(std::size_t its_case, std::size_t line, int needed) const {
    int trials = kMostTrials;
    return its_case <= cases_ && line <= lines_ && goes_on({its_case, line, needed}, trials);
  }

  bool goes_on(Trial trial, int& trials) const {
    for (; trial.weight < trial.needed; ++trial.its_case) {
      if (--trials < 0) return false;
      const std::size_t answer = after_remarks(trial.line);
      const std::size_t remarks = answer - std::exchange(trial.line, answer);
      if (trial.its_case >= cases_ || answer == lines_) {
        return evidence_.is_whole() && answer == lines_ && trial.its_case + remarks >= cases_ &&
               trial.weight >= kWeightAtEnd;
      }
      if (remarks > 0) {  // they are stray, or else all meant as answers
        if (goes_on(trial, trials)) return true;
        trial.its_case += remarks - 1;
      } else if (!weigh(trial)) {
        return false;
      }
    }
    return true;
  }

  /// Takes the trial past its case's line. False if that tells against it.
  bool weigh(Trial& trial) const {
    const Fit fit = evidence_.fit(trial.its_case, trial.line);
    if (fit < Fit::unknown && evidence_.blanks_above(trial.line) > 0 &&
        evidence_.needs_no_moves(trial.its_case))
      return true;
    ++trial.line;
    if (fit >= Fit::distance) trial.weight += fit == Fit::path ? kPathWeight : 1;
    return fit >= Fit::unknown ||
           (fit == Fit::wrong_path && trial.weight > 0 && ++trial.wrong_paths <= kMostWrongPaths);
  }

  /// Some of a run of remarks, such as `no solution`, may be the answers of the next cases.
  void pass_remarks() {
    const std::size_t answer = after_remarks(line_);
    const std::size_t cases_left = cases_ - next_case();
    const std::size_t most = std::min(answer - line_, cases_left);
    std::size_t likeliest = remarks_were_stray_ && answer < lines_ ? 0 : most;
    if (evidence_.is_whole())
      likeliest = std::min(most, cases_left - std::min(cases_left, lines_ - answer));

    const auto is_right = [&](std::size_t answers) {
      return is_borne_out(next_case() + answers, answer, kWeightToAgree);
    };
    std::size_t answers = likeliest;
    if (!is_right(likeliest)) {
      answers = 0;
      while (answers < std::min(most, kLongestShift) && !is_right(answers)) ++answers;
      if (!is_right(answers)) answers = is_right(most) ? most : likeliest;
    }
    remarks_were_stray_ = answers == 0;
    for (; answers > 0; --answers) pair_next();
    go_to(answer);
  }

  /// Passes over lines or cases, if the answers after them say so.
  bool shift() {
    ++misfits_;
    if (misfits_ > kMisfitsBetweenShifts && misfits_ % kMisfitsBetweenShifts != 0) return false;
    // If as many lines are left as cases, a shift means that another undoes it.
    const bool is_even = evidence_.is_whole() && cases_ - next_case() == lines_ - line_;
    const int to_shift = is_even ? 2 * kWeightToShift : kWeightToShift;
    for (std::size_t by = 1; by <= kLongestShift; ++by) {
      if (is_borne_out(next_case() + by, line_ + by, kWeightToAgree)) return false;
      if (is_borne_out(next_case(), line_ + by, to_shift)) {
        go_to(line_ + by);
        return true;
      }
      const bool has_blanks = evidence_.blanks_above(line_) >= blanks_used_ + by;
      if (is_borne_out(next_case() + by, line_,
                       has_blanks && !is_even ? kWeightToAgree : to_shift)) {
        pairs_.insert(pairs_.end(), by, kNoLine);
        return true;
      }
    }
    return false;
  }

  const PairingEvidence& evidence_;
  std::size_t cases_ = evidence_.cases();
  std::size_t lines_ = evidence_.lines();
  std::vector<std::size_t> pairs_;
  std::size_t line_ = 0;
  /// Of those above the next line.
  std::uint64_t blanks_used_ = 0;
  std::size_t misfits_ = 0;
  bool remarks_were_stray_ = false;
};

}  // namespace

std::vector<std::size_t> pair_lines(const PairingEvidence& evidence) {
  return LinePairer(evidence).run();
}

}  // namespace strata::batch
