#include "tools/batch/batch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <memory>

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "puzzles/cases/case_stitcher.hpp"
#include "puzzles/model/goals.hpp"
#include "tools/batch/aligned_output.hpp"
#include "tools/batch/answerer.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

using detail::TaskSpan;
using namespace std::chrono_literals;

struct BatchBlock : CaseBlock {
  using CaseBlock::CaseBlock;

  /// How much of all the input it completes.
  std::uint64_t bytes_done = 0;
  /// More input was already waiting behind it.
  bool is_in_a_rush = false;
  std::uint64_t cases_done = 0;
  std::array<AnswerJob, 2> jobs;
  TextBuffer output;
  /// How much of its text went out while the rest was being searched for.
  std::size_t bytes_written = 0;
};

std::optional<std::uint64_t> measure_all(const std::vector<std::string>& files) {
  std::optional<std::uint64_t> total = 0;
  for (const std::string& file : files) {
    const std::optional<std::uint64_t> bytes = TextSource::measure(file);
    total = total && bytes ? std::optional(*total + *bytes) : std::nullopt;
  }
  return total;
}

class Batch {
 public:
  Batch(const Definition& definition, const BatchRequest& request, const BatchSinks& sinks,
        const detail::Context& context)
      : request_(request),
        sinks_(sinks),
        context_(context),
        total_bytes_(measure_all(request.files)),
        language_(definition.model, case_syntax(definition, request.judge, request.has_ids)),
        answerer_(definition.model, request, sinks.messages, context),
        log_(sinks.messages),
        output_(sinks.text),
        blocks_(blocks_in_flight()) {}

  BatchResult run() {
    for (const std::string& file : request_.files) {
      if (sinks_.file_done || &file == request_.files.data()) output_.start(answerer_.start());
      run_file(file);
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
    if (result.cases < kFewestCases || result.solved + result.undecided + result.invalid > 0 ||
        settings_of(request_).options.max_depth || !sinks_.messages) {
      return;
    }
    sinks_.messages("strata: note: every case is unreachable. The goal is " +
                        format_state(language_.model, goals_of(language_.model).front()) +
                        "; if theirs is another, give it with --goal",
                    false);
  }

  /// Nothing waits for input inside the pipeline, where it would hold up a thread or an error.
  void run_file(const std::string& path) {
    source_.emplace(path, block_bytes());
    stitcher_.emplace(language_, source_->name(), log_);
    while (!source_->has_ended()) {
      if (!source_->is_ready(50ms)) {
        answer_held_cases();
        source_->wait(context_.stop);
      }
      // A small file, or a line at a terminal, is over before other threads could start.
      BatchBlock& block = take(0);
      parse(block);
      stitch(block);
      format(block);
      write(block);
      if (block.is_in_a_rush && stitcher_->has_header()) run_pipeline();
      output_.flush();
      stitcher_->check_length();
    }
    earlier_bytes_ += source_->bytes_taken();
  }

  /// The blocks in flight, with their answers, keep to about a sixteenth of the memory budget.
  std::size_t block_bytes() const {
    constexpr std::uint64_t kLeastRoom = std::uint64_t{2} << 20;
    constexpr std::uint64_t kLeastBlock = 64;
    // A byte of input can become this many in keys, moves and text, for each path that is shown.
    constexpr std::uint64_t kGrowth = 32;
    const std::uint64_t paths = std::max<std::uint64_t>(request_.settings.all, 1);
    const std::uint64_t room = std::max(context_.memory.total() / 16, kLeastRoom);
    const std::uint64_t affordable = room / blocks_.size() / kGrowth / paths;
    // To stay in the cache, blocks shrink as answers lengthen and as more threads share it.
    const std::size_t crowding = detail::divide_up(blocks_.size(), 16);
    const std::uint64_t quickest =
        detail::divide_up(request_.block_bytes, std::min<std::uint64_t>(paths, 256) * crowding);
    return std::min(quickest, std::max(affordable, kLeastBlock));
  }

  void run_pipeline() {
    std::size_t taken = 0;
    const auto first = [&](tbb::flow_control& control) -> BatchBlock* {
      if (!source_->has_ended() && !is_overlong_ && source_->is_ready(1ms)) {
        // Blocks leave in order, so the one that is this far back has left.
        return &take(taken++ % blocks_.size());
      }
      control.stop();
      return nullptr;
    };
    const auto stage = [this](tbb::filter_mode mode, void (Batch::*work)(BatchBlock&)) {
      return tbb::make_filter<BatchBlock*, BatchBlock*>(mode, [this, work](BatchBlock* block) {
        (this->*work)(*block);
        return block;
      });
    };
    constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
    constexpr auto kParallel = tbb::filter_mode::parallel;
    tbb::parallel_pipeline(
        blocks_.size(),
        tbb::make_filter<void, BatchBlock*>(kInOrder, first) & stage(kParallel, &Batch::parse) &
            stage(kInOrder, &Batch::stitch) & stage(kParallel, &Batch::format) &
            tbb::make_filter<BatchBlock*, void>(kInOrder, [&](BatchBlock* done) { write(*done); }));
  }

  void answer_held_cases() {
    BatchBlock& block = block_at(0);
    stitcher_->settle(block);
    prepare(block);
    format(block);
    write(block);
    output_.flush();
  }

  BatchBlock& block_at(std::size_t index) {
    if (!blocks_[index]) blocks_[index] = std::make_unique<BatchBlock>(language_);
    return *blocks_[index];
  }

  BatchBlock& take(std::size_t index) {
    context_.throw_if_stopped();
    const TaskSpan span(context_.observer, "read");
    BatchBlock& block = block_at(index);
    source_->take(block);
    block.bytes_done = earlier_bytes_ + source_->bytes_taken();
    block.is_in_a_rush = !block.is_last && source_->is_ready(0ms);
    return block;
  }

  void parse(BatchBlock& block) {
    if (block.bytes_due > 0) {
      const TaskSpan span(context_.observer, "read");
      source_->fill(block);
    }
    const TaskSpan span(context_.observer, "parse");
    stitcher_->parse(block);
    answerer_.simplify(block.lists[1]);
  }

  void stitch(BatchBlock& block) {
    {
      const TaskSpan span(context_.observer, "stitch");
      stitcher_->stitch(block);
      is_overlong_ = stitcher_->is_overlong();
    }
    prepare(block);
  }

  void prepare(BatchBlock& block) {
    auto& [edge, body] = block.lists;
    for (CaseList& list : block.lists) answerer_.simplify(list);
    const auto seen = static_cast<double>(answerer_.cases() + edge.size() + body.size());
    // A pipe that keeps us busy is likely to bring as much again.
    double to_come = block.is_in_a_rush ? seen : 0;
    if (const std::optional<double> done = fraction_done(block)) to_come = seen / *done - seen;
    block.bytes_written = 0;
    answerer_.prepare(edge, to_come + static_cast<double>(body.size()), block.jobs[0],
                      [&](std::string_view text) { write_early(block, text); });
    answerer_.prepare(body, to_come, block.jobs[1], [&](std::string_view text) {
      TextBuffer both;
      answerer_.finish(edge, block.jobs[0], both);
      both.append(text);
      write_early(block, both.view());
    });
    block.cases_done = answerer_.cases();
    ++blocks_unwritten_;
  }

  /// Writes what is new in the start of a block's text, so that an interruption does not lose it.
  void write_early(BatchBlock& block, std::string_view text) {
    if (blocks_unwritten_ > 0) return;
    output_.flush();
    output_.send(text.substr(block.bytes_written));
    block.bytes_written = text.size();
  }

  void format(BatchBlock& block) {
    AlignedOutput::begin(block.output);
    for (std::size_t part = 0; part < block.lists.size(); ++part) {
      answerer_.finish(block.lists[part], block.jobs[part], block.output);
    }
  }

  void write(BatchBlock& block) {
    const TaskSpan span(context_.observer, "write");
    output_.write(block.output, block.bytes_written);
    // Someone who is typing cases has no use for a progress bar.
    if (sinks_.progress && block.is_in_a_rush) {
      sinks_.progress(block.cases_done, fraction_done(block));
    }
    --blocks_unwritten_;
  }

  std::optional<double> fraction_done(const BatchBlock& block) const {
    if (!total_bytes_ || block.bytes_done == 0) return std::nullopt;
    return static_cast<double>(block.bytes_done) /
           static_cast<double>(std::max(*total_bytes_, block.bytes_done));
  }

  const BatchRequest& request_;
  const BatchSinks& sinks_;
  const detail::Context& context_;
  std::optional<std::uint64_t> total_bytes_;
  std::uint64_t earlier_bytes_ = 0;
  CaseLanguage language_;
  Answerer answerer_;
  DiagnosticLog log_;
  AlignedOutput output_;
  std::vector<std::unique_ptr<BatchBlock>> blocks_;
  std::optional<TextSource> source_;
  std::optional<CaseStitcher> stitcher_;
  /// Prepared, and on their way out. While there is none, `prepare` may write.
  std::atomic<std::size_t> blocks_unwritten_ = 0;
  std::atomic<bool> is_overlong_ = false;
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

std::size_t blocks_in_flight() {
  // Writing is serial, so more than this would only fill memory.
  constexpr std::size_t kMostBlocks = 64;
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  return threads == 1 ? 1 : std::min(2 * threads, kMostBlocks);
}

BatchResult solve_batch(const Definition& definition, const BatchRequest& request,
                        const BatchSinks& sinks, const detail::Context& context) {
  return Batch(definition, request, sinks, context).run();
}

}  // namespace strata::batch
