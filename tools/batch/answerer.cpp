#include "tools/batch/answerer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace strata::batch {

using namespace puzzles;

Answerer::Answerer(const puzzles::Puzzle& puzzle, const BatchRequest& request, MessageSink messages,
                   const Context& context)
    : context_(context),
      shared_solve_(request.shared_solve),
      messages_(std::move(messages)),
      solver_(puzzle, settings_of(request), context),
      writer_(request.judge != nullptr ? answer_style(puzzle.model, *request.judge)
                                       : answer_style(puzzle.model, request.format,
                                                      request.settings, request.form.has_ids)),
      may_cache_(writer_.can_reuse_bodies() && KeyCodec(puzzle.model).width() == 1),
      answers_are_dear_(request.settings.count || request.settings.all > 0),
      no_path_(depth_limit(settings_of(request).options) ? Status::beyond_limit
                                                         : Status::unreachable) {}

void Answerer::prepare(const CaseList& list, double to_come, AnswerJob& job,
                       const std::function<void()>& announce, const TextSink& early) {
  job.first_number = cases_ - earlier_cases_ + 1;
  unsolved(Status::invalid) += list.invalid.size();
  job.cache = nullptr;
  if (list.valid_count > 0) job.look_up = solver_.look_up_for(list.valid);
  if (list.valid_count > 0 && !job.look_up) announce();
  cases_ += list.size();
  if (list.valid_count == 0) return;
  if (!job.look_up) {
    solve(list, to_come, job, early);
  } else if (list.valid.pairs.empty()) {
    constexpr double kLongBatch = 100'000;
    if (may_cache_ && static_cast<double>(cases_) + to_come >= kLongBatch) consider_cache();
    job.cache = cache_.get();
  }
}

void Answerer::solve(const CaseList& list, double to_come, AnswerJob& job, const TextSink& early) {
  const TaskSpan span(context_.observer, "solve");
  const EarlyAnswers show_first = [&](const Answers& first) {
    CaseList head = list;
    head.valid_count = first.verdicts.size();
    std::erase_if(head.invalid, [&](std::uint32_t before) { return before > head.valid_count; });
    TextBuffer text;
    writer_.write(head, first, job.first_number, text);
    early(text.view());
    report_undecided(head, first, job.first_number);
  };
  if (shared_solve_) {
    shared_solve_(solver_, list.valid, to_come, job.answers, show_first);
  } else {
    solver_.solve(list.valid, to_come, job.answers, show_first);
  }
  if (!tally(job.answers)) report_undecided(list, job.answers, job.first_number);
}

void Answerer::report_undecided(const CaseList& list, const Answers& answers,
                                std::uint64_t number) {
  const auto report_run = [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index, ++number) {
      const Verdict verdict = answers.verdicts[index];
      if (!verdict.is_undecided() || verdict.at_least == 0 || number <= reported_) continue;
      reported_ = number;
      messages_(fmt::format("case {} is undecided, and its distance is at least {}", number,
                            verdict.at_least),
                false);
    }
  };
  if (messages_) list.for_each_run(report_run, [&] { ++number; });
}

void Answerer::consider_cache() {
  constexpr double kMostStates = 200'000;
  // The searches come first: a cache must not be what makes a case run out of memory.
  constexpr std::uint64_t kAmpleMemory = std::uint64_t{128} << 20;
  may_cache_ = false;
  std::optional<double> states = solver_.router().reachable();
  if (answers_are_dear_) states = std::min(states.value_or(kMostStates), kMostStates);
  if (!states || *states > kMostStates || context_.memory.left() < kAmpleMemory) return;
  cache_ = std::make_unique<AnswerCache>(context_.memory, static_cast<std::size_t>(*states));
}

void Answerer::finish(const CaseList& list, AnswerJob& job, TextBuffer& out) {
  if (list.size() == 0) return;
  if (const CaseSolver::LookUp look_up = std::exchange(job.look_up, {})) {
    const TaskSpan span(context_.observer, "solve");
    if (job.cache != nullptr) {
      find_bodies(list, job);
    } else {
      look_up(job.answers);
      tally(job.answers);
    }
  }
  const TaskSpan span(context_.observer, "format");
  if (job.cache != nullptr) {
    writer_.write(list, job.bodies, job.longest_body, job.first_number, out);
  } else {
    writer_.write(list, job.answers, job.first_number, out);
  }
}

void Answerer::find_bodies(const CaseList& list, AnswerJob& job) {
  job.bodies.resize(list.valid_count);
  job.missed.keys.clear();
  job.longest_body = job.cache->find_all(list.valid.keys, job.bodies, job.missed.keys);
  // The cache can hold an unsolved case only after one has been counted.
  if (unsolved(no_path_) > 0) {
    unsolved(no_path_) += std::ranges::count_if(
        job.bodies, [&](std::string_view body) { return writer_.says_no_path(body); });
  }
  if (job.missed.keys.empty()) return;

  solver_.look_up_for(job.missed)(job.answers);
  writer_.write_bodies(job.answers, job.missed_text, job.missed_bodies);
  if (tally(job.answers)) job.cache->add_all(job.missed.keys, job.missed_bodies);
  auto found = job.missed_bodies.begin();
  for (std::string_view& body : job.bodies) {
    if (!body.empty()) continue;
    body = *found++;
    job.longest_body = std::max(job.longest_body, body.size());
  }
}

bool Answerer::tally(const Answers& answers) {
  // Two plain sums, which the compiler vectorises, settle nearly every list.
  std::uint32_t solved = 0;
  std::uint32_t pathless = 0;
  for (const Verdict& verdict : answers.verdicts) {
    solved += verdict.status == Status::solved ? 1 : 0;
    pathless += verdict.status == no_path_ ? 1 : 0;
  }
  unsolved(no_path_) += pathless;
  if (solved + pathless == answers.verdicts.size()) return true;
  for (const Verdict& verdict : answers.verdicts) {
    if (verdict.status != Status::solved && verdict.status != no_path_) ++unsolved(verdict.status);
  }
  return false;
}

BatchResult Answerer::totals() const {
  BatchResult result{.cases = cases_, .method = solver_.method()};
  std::uint64_t solved = cases_;
  for (std::size_t status = 0; status < unsolved_.size(); ++status) {
    result.tally[static_cast<Status>(status)] = unsolved_[status];
    solved -= unsolved_[status];
  }
  result.tally[Status::solved] = solved;
  return result;
}

}  // namespace strata::batch
