// From lists of cases to the text of their answers.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "tools/batch/answer_cache.hpp"
#include "tools/batch/answer_writer.hpp"
#include "tools/batch/batch.hpp"

namespace strata::batch {

/// One list's way from cases to text. It keeps its memory from list to list.
struct AnswerJob {
  std::uint64_t first_number = 1;
  /// Empty once the answers are known.
  puzzles::CaseSolver::LookUp look_up;
  AnswerCache* cache = nullptr;
  puzzles::Answers answers;

  std::vector<std::string_view> bodies;
  std::size_t longest_body = 0;
  /// The cases that the cache lacks, and their texts.
  puzzles::Cases missed;
  puzzles::TextBuffer missed_text;
  std::vector<std::string_view> missed_bodies;
};

class Answerer {
 public:
  /// Keeps references to the puzzle and the request. Says of each undecided case what is proved.
  Answerer(const puzzles::Puzzle& puzzle, const BatchRequest& request,
           puzzles::MessageSink messages, const puzzles::Context& context);

  /// Numbers the next case 1, and returns the header that goes before it.
  std::string_view start() {
    earlier_cases_ = cases_;
    reported_ = 0;
    return writer_.header();
  }

  /// Any thread may call it, which takes that work out of `prepare`.
  void simplify(puzzles::CaseList& list) const { solver_.router().simplify(list.valid); }
  /// Takes the lists in order, numbers their cases, and solves those for which the searches may
  /// still grow. `to_come` is a guess at how many cases follow. During a long search, `early` is
  /// shown ever more of the start of the list's text. `announce` is called before any search.
  void prepare(const puzzles::CaseList& list, double to_come, AnswerJob& job,
               const std::function<void()>& announce, const TextSink& early);
  /// Looks up the rest and appends the text. Any thread may call it, even during `prepare`.
  void finish(const puzzles::CaseList& list, AnswerJob& job, puzzles::TextBuffer& out);

  std::uint64_t cases() const { return cases_; }
  BatchResult totals() const;

 private:
  void solve(const puzzles::CaseList& list, double to_come, AnswerJob& job, const TextSink& early);
  void report_undecided(const puzzles::CaseList& list, const puzzles::Answers& answers,
                        std::uint64_t number);
  void consider_cache();
  void find_bodies(const puzzles::CaseList& list, AnswerJob& job);
  /// Returns whether every case is solved or has no path.
  bool tally(const puzzles::Answers& answers);
  std::atomic<std::uint64_t>& unsolved(Status status) {
    return unsolved_[static_cast<std::size_t>(status)];
  }

  puzzles::Context context_;
  const SharedSolve& shared_solve_;
  puzzles::MessageSink messages_;
  /// The number of the last case that was reported as undecided.
  std::uint64_t reported_ = 0;
  puzzles::CaseSolver solver_;
  AnswerWriter writer_;
  bool may_cache_;
  /// An answer costs so much that to keep some repays in a space of any size.
  bool answers_are_dear_;
  std::unique_ptr<AnswerCache> cache_;
  std::uint64_t cases_ = 0;
  std::uint64_t earlier_cases_ = 0;
  /// What a case with no path is called.
  Status no_path_;
  /// By Status. The solved cases are not counted: they are the rest.
  std::array<std::atomic<std::uint64_t>, kStatusNames.size()> unsolved_{};
};

}  // namespace strata::batch
