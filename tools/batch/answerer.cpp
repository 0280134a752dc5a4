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
  job.first_number = cases_ + 1;
  cases_ += list.size();
  job.cache = nullptr;
  job.is_solved = list.valid_count == 0;
  if (job.is_solved) return;
  if (!solver_.is_ready_for(list.valid)) {
    const TaskSpan span(context_.observer, "solve");
    solver_.solve(list.valid, to_come, job.answers);
    count_undecided(job.answers);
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
      count_undecided(job.answers);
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
  if (job.missed.keys.empty()) return;

  solver_.look_up(job.missed, job.answers);
  writer_.write_bodies(job.answers, job.missed_text, job.missed_bodies);
  if (count_undecided(job.answers) == 0) job.cache->add_all(job.missed.keys, job.missed_bodies);
  auto found = job.missed_bodies.begin();
  for (std::string_view& body : job.bodies) {
    if (!body.empty()) continue;
    body = *found++;
    job.longest_body = std::max(job.longest_body, body.size());
  }
}

std::size_t Answerer::count_undecided(const CaseAnswers& answers) {
  const std::size_t count =
      std::ranges::count(answers.verdicts, Status::out_of_memory, &detail::Verdict::status);
  if (count > 0) undecided_ += count;
  return count;
}

}  // namespace strata::batch
