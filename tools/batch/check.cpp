// Each chunk's cases are paired with the next answers in order, and replayed on any thread. That
// stands if none is wrong. Otherwise a line may be stray, and the backlog pairs them afresh.
#include "tools/batch/check.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <optional>
#include <utility>

#include "puzzles/model/input_error.hpp"
#include "tools/batch/backlog.hpp"
#include "tools/batch/case_pipeline.hpp"
#include "tools/batch/marker.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// After the last case, so many answers more than there are cases may yet be paired.
constexpr std::size_t kMostLateAnswers = 4096;

struct CheckChunk : PipelineChunk {
  using PipelineChunk::PipelineChunk;

  std::size_t cases() const { return lists[0].size() + lists[1].size(); }

  std::uint64_t first_number = 1;
  AnswerList answers;
  /// Set once the answers have ended.
  std::optional<std::uint64_t> blanks_at_end;
  MarkSheet sheet;
  /// What cut the marks short. It is thrown in its turn, so that earlier findings are not lost.
  std::exception_ptr failure;
};

class Checker {
 public:
  Checker(const puzzles::Puzzle& definition, const CheckRequest& request, const BatchSinks& sinks,
          const Context& context)
      : request_(request),
        sinks_(sinks),
        context_(context),
        language_(definition, case_syntax(definition, request.judge, request.form)),
        log_(sinks.messages),
        pipeline_(language_, request.cases, stages(), log_, context),
        file_(request.answers, request.judge) {}

  CheckResult run() {
    try {
      for (const std::string& path : request_.cases) pipeline_.run_file(path, std::size_t{1} << 17);
      read_late_answers();
    } catch (const InputError&) {
      backlog_.release({.has_more_cases = false});
      writer_.flush();
      throw;
    }
    backlog_.release({false, file_.blanks_at_end()});
    writer_.flush();
    std::uint64_t more = 0;
    for (AnswerList one; file_.next(one); one.clear(), ++more) context_.throw_if_stopped();
    backlog_.release_surplus(more);
    writer_.flush();
    log_.finish();
    CheckResult result = writer_.result();
    result.errors = log_.errors();
    result.method = marker_.method();
    return result;
  }

 private:
  CasePipeline<CheckChunk>::Stages stages() {
    const auto deferring_failure = [this](const char* name, auto step) {
      return [=, this](CheckChunk& chunk) {
        const TaskSpan span(context_.observer, name);
        try {
          (this->*step)(chunk);
        } catch (...) {
          chunk.failure = std::current_exception();
        }
      };
    };
    return {.prepare = deferring_failure("read", &Checker::take_answers),
            .work = deferring_failure("replay", &Checker::examine),
            .finish = [this](CheckChunk& chunk) { finish(chunk); }};
  }

  /// Calls `visit(index, its_case)` for the chunk's first cases.
  template <class Visit>
  void for_each_case(const CheckChunk& chunk, std::size_t most, Visit visit) const {
    std::size_t index = 0;
    for (const CaseList& list : chunk.lists) {
      const std::size_t first = index;
      const auto visit_next = [&](const CaseEnds& ends) {
        if (index == most) return;
        const auto id =
            request_.form.has_ids ? std::optional(list.id(index - first)) : std::nullopt;
        visit(index, CaseToMark{{chunk.first_number + index, id}, ends});
        ++index;
      };
      auto invalid = list.invalid.begin();
      list.valid.for_each(language_.codec.width(), [&](std::uint32_t place, const CaseEnds& ends) {
        for (; invalid != list.invalid.end() && *invalid == place; ++invalid) visit_next({});
        visit_next(ends);
      });
      for (; invalid != list.invalid.end(); ++invalid) visit_next({});
    }
  }

  /// Takes more answers than cases after stray lines, and fewer after gaps, to get back in step.
  void take_answers(CheckChunk& chunk) {
    chunk.first_number = cases_read_ + 1;
    cases_read_ += chunk.cases();
    chunk.answers.clear();
    for (const std::int64_t due = static_cast<std::int64_t>(cases_read_) + drift_;
         answers_read_ < due && !blanks_at_end_; ++answers_read_) {
      if (!file_.next(chunk.answers)) blanks_at_end_ = file_.blanks_at_end();
    }
    chunk.blanks_at_end = blanks_at_end_;
  }

  void examine(CheckChunk& chunk) const {
    chunk.sheet.clear();
    const std::size_t answers = chunk.answers.size();
    for_each_case(chunk, chunk.failure ? answers : SIZE_MAX,
                  [&](std::size_t index, const CaseToMark& its_case) {
                    const AnswerText answer = index < answers ? chunk.answers[index] : AnswerText();
                    marker_.examine(its_case, index < answers ? &answer : nullptr, chunk.sheet);
                  });
  }

  void finish(CheckChunk& chunk) {
    const TaskSpan span(context_.observer, "solve");
    MarkSheet& sheet = chunk.sheet;
    const std::uint64_t seen = chunk.first_number - 1 + chunk.cases();
    const double to_come = chunk.cases_to_come(static_cast<double>(seen));
    // Paths tell their cases without a search, which a stray line could only waste.
    const bool is_settled = sheet.faults == 0 || sheet.excess_of_paths < 0;
    if (is_settled) marker_.settle(sheet, to_come);

    if (is_settled && backlog_.cases() + backlog_.answers() == 0 &&
        chunk.answers.size() == sheet.marks.size() &&
        std::ranges::none_of(sheet.marks, &Mark::is_in_doubt)) {
      for_each_case(chunk, sheet.marks.size(), [&](std::size_t index, const CaseToMark& its_case) {
        writer_.add(sheet.marks[index], its_case.label.id);
      });
    } else {
      hold(chunk, is_settled);
      backlog_.release({true, chunk.blanks_at_end, to_come});
      drift_ = backlog_.drift();
    }
    writer_.flush();
    if (chunk.failure) std::rethrow_exception(chunk.failure);
    if (sinks_.progress && chunk.has_more_waiting) sinks_.progress(seen, chunk.fraction_done);
  }

  void hold(CheckChunk& chunk, bool is_settled) {
    const AnswerList& answers = chunk.answers;
    for (std::size_t index = 0; index < answers.size(); ++index) backlog_.add(answers[index]);
    std::vector<Mark>& marks = chunk.sheet.marks;
    for_each_case(chunk, marks.size(), [&](std::size_t index, const CaseToMark& its_case) {
      backlog_.add(its_case, is_settled ? std::optional(std::move(marks[index])) : std::nullopt,
                   index < answers.size() ? answers[index].line : 0);
    });
  }

  void read_late_answers() {
    for (AnswerList one;
         backlog_.answers() < backlog_.cases() + kMostLateAnswers && file_.next(one); one.clear()) {
      backlog_.add(one[0]);
    }
  }

  const CheckRequest& request_;
  const BatchSinks& sinks_;
  const Context& context_;
  CaseLanguage language_;
  DiagnosticLog log_;
  CasePipeline<CheckChunk> pipeline_;
  AnswerFile file_;
  Marker marker_{language_, request_, context_};
  MarkWriter writer_{request_, sinks_, file_.name()};
  Backlog backlog_{language_, marker_, writer_};
  /// The backlog's, for the stage that reads answers.
  std::atomic<std::int64_t> drift_ = 0;
  std::uint64_t cases_read_ = 0;
  std::int64_t answers_read_ = 0;
  std::optional<std::uint64_t> blanks_at_end_;
};

}  // namespace

CheckResult check_answers(const puzzles::Puzzle& definition, const CheckRequest& request,
                          const BatchSinks& sinks, const Context& context) {
  require_one_standard_input(request.cases, request.answers);
  return Checker(definition, request, sinks, context).run();
}

}  // namespace strata::batch
