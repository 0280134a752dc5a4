#include "tools/batch/batch.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include <tbb/task_arena.h>

#include "puzzles/model/goals.hpp"
#include "tools/batch/aligned_output.hpp"
#include "tools/batch/answerer.hpp"
#include "tools/batch/case_pipeline.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

struct BatchChunk : PipelineChunk {
  using PipelineChunk::PipelineChunk;

  std::uint64_t cases_done = 0;
  std::array<AnswerJob, 2> jobs;
  TextBuffer output;
  /// How much of its text went out while the rest was being searched for.
  std::size_t bytes_written = 0;
};

class Batch {
 public:
  Batch(const puzzles::Puzzle& definition, const BatchRequest& request, const BatchSinks& sinks,
        const Context& context)
      : request_(request),
        sinks_(sinks),
        context_(context),
        language_(definition, case_syntax(definition, request.judge, request.form)),
        log_(sinks.messages),
        pipeline_(language_, request.files, stages(), log_, context),
        answerer_(definition, request, sinks.messages, context),
        output_(sinks.text) {}

  BatchResult run() {
    for (const std::string& file : request_.files) {
      if (sinks_.file_done || &file == request_.files.data()) output_.start(answerer_.start());
      pipeline_.run_file(file, chunk_bytes());
      if (sinks_.file_done) sinks_.file_done();
    }
    log_.finish();
    BatchResult result = answerer_.totals();
    result.errors = log_.errors();
    question_the_goal(result);
    return result;
  }

 private:
  void question_the_goal(const BatchResult& result) const {
    constexpr std::uint64_t kFewestCases = 10;
    if (result.cases < kFewestCases || result.tally[Status::unreachable] < result.cases ||
        !sinks_.messages) {
      return;
    }
    sinks_.messages("strata: note: every case is unreachable. The goal is " +
                        format_state(language_.model, goals_of(language_.model).front()) +
                        "; if theirs is another, give it with --goal",
                    false);
  }

  CasePipeline<BatchChunk>::Stages stages() {
    return {.parsed = [this](BatchChunk& chunk) { answerer_.simplify(chunk.lists[1]); },
            .prepare = [this](BatchChunk& chunk) { prepare(chunk); },
            .work = [this](BatchChunk& chunk) { format(chunk); },
            .finish = [this](BatchChunk& chunk) { write(chunk); },
            .rest = [this] { output_.flush(); }};
  }

  /// The chunks in flight, with their answers, keep to about a sixteenth of the memory budget.
  std::size_t chunk_bytes() const {
    constexpr std::uint64_t kLeastRoom = std::uint64_t{2} << 20;
    constexpr std::uint64_t kLeastChunk = 64;
    // A byte of input can become this many in keys, moves and text, for each path that is shown.
    constexpr std::uint64_t kGrowth = 32;
    const std::uint64_t paths = std::max<std::uint64_t>(request_.settings.all, 1);
    const std::uint64_t room = std::max(context_.memory.total() / 16, kLeastRoom);
    const std::uint64_t affordable = room / chunks_in_flight() / kGrowth / paths;
    // To stay in the cache, chunks shrink as answers lengthen.
    const std::uint64_t quickest =
        divide_up(request_.chunk_bytes, std::min<std::uint64_t>(paths, 256));
    return std::min(quickest, std::max(affordable, kLeastChunk));
  }

  void prepare(BatchChunk& chunk) {
    auto& [edge, body] = chunk.lists;
    for (CaseList& list : chunk.lists) answerer_.simplify(list);
    const double to_come =
        chunk.cases_to_come(static_cast<double>(answerer_.cases() + edge.size() + body.size()));
    chunk.bytes_written = 0;
    const auto announce =
        [&, total = static_cast<double>(answerer_.cases() + edge.size() + body.size()) + to_come] {
          const bool is_known = chunk.fraction_done || chunk.is_last;
          if (sinks_.searching)
            sinks_.searching(answerer_.cases(), is_known ? std::optional(total) : std::nullopt,
                             to_come == 0);
        };
    answerer_.prepare(edge, to_come + static_cast<double>(body.size()), chunk.jobs[0], announce,
                      [&](std::string_view text) { write_early(chunk, text); });
    answerer_.prepare(body, to_come, chunk.jobs[1], announce, [&](std::string_view text) {
      TextBuffer both;
      answerer_.finish(edge, chunk.jobs[0], both);
      both.append(text);
      write_early(chunk, both.view());
    });
    chunk.cases_done = answerer_.cases();
    ++chunks_unwritten_;
  }

  /// Writes what is new in the start of a chunk's text, so that an interruption does not lose it.
  void write_early(BatchChunk& chunk, std::string_view text) {
    if (chunks_unwritten_ > 0) return;
    output_.flush();
    output_.send(text.substr(chunk.bytes_written));
    chunk.bytes_written = text.size();
  }

  void format(BatchChunk& chunk) {
    AlignedOutput::begin(chunk.output);
    for (std::size_t part = 0; part < chunk.lists.size(); ++part) {
      answerer_.finish(chunk.lists[part], chunk.jobs[part], chunk.output);
    }
  }

  void write(BatchChunk& chunk) {
    const TaskSpan span(context_.observer, "write");
    output_.write(chunk.output, chunk.bytes_written);
    // Someone who is typing cases has no use for a progress bar.
    if (sinks_.progress && chunk.has_more_waiting) {
      sinks_.progress(chunk.cases_done, chunk.fraction_done);
    }
    --chunks_unwritten_;
  }

  const BatchRequest& request_;
  const BatchSinks& sinks_;
  const Context& context_;
  CaseLanguage language_;
  DiagnosticLog log_;
  CasePipeline<BatchChunk> pipeline_;
  Answerer answerer_;
  AlignedOutput output_;
  /// Prepared, and on their way out. While there is none, `prepare` may write.
  std::atomic<std::size_t> chunks_unwritten_ = 0;
};

}  // namespace

SolveSettings settings_of(const BatchRequest& request) {
  SolveSettings settings = request.settings;
  if (request.judge != nullptr) {
    settings.options.max_depth = request.judge->max_depth;
    settings.moves = request.judge->has_letters;
  }
  return settings;
}

std::size_t chunks_in_flight() {
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  return threads == 1 ? 1 : 2 * threads;
}

BatchResult solve_batch(const puzzles::Puzzle& definition, const BatchRequest& request,
                        const BatchSinks& sinks, const Context& context) {
  return Batch(definition, request, sinks, context).run();
}

}  // namespace strata::batch
