#include "tools/batch/answerer.hpp"

#include <algorithm>
#include <utility>

#include "puzzles/encoding/key_codec.hpp"

namespace strata::batch {

using namespace puzzles;

using detail::TaskSpan;

Answerer::Answerer(const Model& model, const SolveSettings& settings, AnswerStyle style,
                   const detail::Context& context)
    : context_(context),
      solver_(model, settings, context),
      writer_(std::move(style)),
      may_cache_(writer_.can_reuse_bodies() && KeyCodec(model).width() == 1) {}

void Answerer::prepare(const CaseList& list, double to_come, AnswerJob& job) {
  job.first_number = cases_ - earlier_cases_ + 1;
  cases_ += list.size();
  invalid_ += list.invalid.size();
  job.cache = nullptr;
  job.is_solved = list.valid_count == 0;
  if (job.is_solved) return;
  if (!solver_.is_ready_for(list.valid)) {
    const TaskSpan span(context_.observer, "solve");
    solver_.solve(list.valid, to_come, job.answers);
    tally(job.answers);
    job.is_solved = true;
  } else if (list.valid.pairs.empty()) {
    constexpr double kLongBatch = 100'000;
    if (may_cache_ && static_cast<double>(cases_) + to_come >= kLongBatch) consider_cache();
    job.cache = cache_.get();
  }
}

void Answerer::consider_cache() {
  constexpr double kMostStates = 200'000;
  // The searches come first: a cache must not be what makes a case run out of memory.
  constexpr std::uint64_t kAmpleMemory = std::uint64_t{128} << 20;
  may_cache_ = false;
  const std::optional<double> states = solver_.reachable();
  if (!states || *states > kMostStates || context_.memory.left() < kAmpleMemory) return;
  cache_ = std::make_unique<AnswerCache>(context_.memory, static_cast<std::size_t>(*states));
}

void Answerer::finish(const CaseList& list, AnswerJob& job, TextBuffer& out) {
  if (list.size() == 0) return;
  if (!job.is_solved) {
    const TaskSpan span(context_.observer, "solve");
    if (job.cache != nullptr) {
      find_bodies(list, job);
    } else {
      solver_.look_up(list.valid, job.answers);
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
  if (unsolved_ > 0) {
    unsolved_ += std::ranges::count_if(
        job.bodies, [&](std::string_view body) { return writer_.says_no_path(body); });
  }
  if (job.missed.keys.empty()) return;

  solver_.look_up(job.missed, job.answers);
  writer_.write_bodies(job.answers, job.missed_text, job.missed_bodies);
  if (tally(job.answers) == 0) job.cache->add_all(job.missed.keys, job.missed_bodies);
  auto found = job.missed_bodies.begin();
  for (std::string_view& body : job.bodies) {
    if (!body.empty()) continue;
    body = *found++;
    job.longest_body = std::max(job.longest_body, body.size());
  }
}

std::size_t Answerer::tally(const CaseAnswers& answers) {
  std::uint32_t unsolved = 0;
  std::uint32_t undecided = 0;
  for (const detail::Verdict& verdict : answers.verdicts) {
    unsolved += verdict.status != Status::solved ? 1 : 0;
    undecided += verdict.status == Status::out_of_memory ? 1 : 0;
  }
  unsolved_ += unsolved;
  undecided_ += undecided;
  return undecided;
}

BatchResult Answerer::totals() const {
  return {.cases = cases_,
          .undecided = undecided_,
          .method = solver_.method(),
          .solved = cases_ - invalid_ - unsolved_,
          .invalid = invalid_};
}

}  // namespace strata::batch
