// Files of cases as a stream of chunks, whose reading overlaps with the work on them. Memory does
// not grow with the files.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/api/streaming.hpp"
#include "tools/batch/batch.hpp"

namespace strata::batch {

struct PipelineChunk : puzzles::CaseChunk {
  using CaseChunk::CaseChunk;

  /// How much of all the input has been read by the end of this chunk, if that is known.
  std::optional<double> fraction_done;
  /// More input was already waiting behind this chunk.
  bool has_more_waiting = false;

  /// A guess at how many cases follow, when `seen` have been read by this chunk's end.
  double cases_to_come(double seen) const {
    if (fraction_done) return seen / *fraction_done - seen;
    // A pipe that keeps the pipeline busy is likely to bring as much again.
    return has_more_waiting ? seen : 0;
  }
};

/// `Chunk` is a PipelineChunk with room for the work on it.
template <class Chunk>
class CasePipeline {
 public:
  using Stage = std::function<void(Chunk&)>;

  struct Stages {
    /// On any thread, before the cases across the chunk's edge are known.
    Stage parsed = [](Chunk&) {};
    /// In order, once the chunk's lists are complete.
    Stage prepare;
    /// On any thread.
    Stage work;
    /// In order.
    Stage finish;
    /// No chunk is in flight, and the input may keep the pipeline waiting.
    std::function<void()> rest = [] {};
  };

  /// Keeps references to the language, the log and the context. Throws InputError unless every one
  /// of the files can be read.
  CasePipeline(const puzzles::CaseLanguage& language, const std::vector<std::string>& files,
               Stages stages, puzzles::DiagnosticLog& log, const puzzles::Context& context)
      : language_(language), stages_(std::move(stages)), log_(log), context_(context) {
    for (const std::string& file : files) {
      const std::optional<std::uint64_t> bytes = puzzles::TextSource::measure(file);
      total_bytes_ = total_bytes_ && bytes ? std::optional(*total_bytes_ + *bytes) : std::nullopt;
    }
  }

  /// Takes the files in order. Nothing waits for input while chunks are in flight, where it would
  /// hold up a thread or an error.
  void run_file(const std::string& path, std::size_t chunk_bytes) {
    stitcher_.reset();
    source_.emplace(path, chunk_bytes);
    stitcher_.emplace(language_, source_->name(), log_, &*source_);
    while (!source_->has_ended()) {
      if (!source_->is_ready(Milliseconds(50))) {
        pass_held_cases();
        source_->wait(context_.stop.token());
      }
      // A small file, or a line at a terminal, is over before other threads could start.
      Chunk& chunk = take(0);
      parse(chunk);
      stitch(chunk);
      stages_.work(chunk);
      stages_.finish(chunk);
      if (chunk.has_more_waiting && stitcher_->has_header()) run_side_by_side();
      stages_.rest();
      stitcher_->check_length();
    }
    source_->check_rest();
    earlier_bytes_ += source_->bytes_taken();
  }

 private:
  using Milliseconds = std::chrono::milliseconds;

  void run_side_by_side() {
    const auto take_next = [&](std::size_t slot) {
      if (source_->has_ended() || is_overlong_ || !source_->is_ready(Milliseconds(1))) return false;
      take(slot);
      return true;
    };
    const std::array<puzzles::PipelineStage, 4> stages{
        {{false, [&](std::size_t slot) { parse(*chunks_[slot]); }},
         {true, [&](std::size_t slot) { stitch(*chunks_[slot]); }},
         {false, [&](std::size_t slot) { stages_.work(*chunks_[slot]); }},
         {true, [&](std::size_t slot) { stages_.finish(*chunks_[slot]); }}}};
    puzzles::run_pipeline(chunks_.size(), take_next, stages);
  }

  void pass_held_cases() {
    Chunk& chunk = chunk_at(0);
    stitcher_->settle(chunk);
    stages_.prepare(chunk);
    stages_.work(chunk);
    stages_.finish(chunk);
    stages_.rest();
  }

  Chunk& chunk_at(std::size_t index) {
    if (!chunks_[index]) chunks_[index] = std::make_unique<Chunk>(language_);
    return *chunks_[index];
  }

  Chunk& take(std::size_t index) {
    context_.throw_if_stopped();
    const puzzles::TaskSpan span(context_.observer, "read");
    Chunk& chunk = chunk_at(index);
    source_->take(chunk);
    chunk.fraction_done = fraction_of(earlier_bytes_ + source_->bytes_taken());
    chunk.has_more_waiting = !chunk.is_last && source_->is_ready(Milliseconds(0));
    return chunk;
  }

  void parse(Chunk& chunk) {
    if (chunk.bytes_due > 0) {
      const puzzles::TaskSpan span(context_.observer, "read");
      source_->fill(chunk);
    }
    const puzzles::TaskSpan span(context_.observer, "parse");
    stitcher_->parse(chunk);
    stages_.parsed(chunk);
  }

  void stitch(Chunk& chunk) {
    {
      const puzzles::TaskSpan span(context_.observer, "stitch");
      stitcher_->stitch(chunk);
      is_overlong_ = stitcher_->is_overlong();
    }
    stages_.prepare(chunk);
  }

  std::optional<double> fraction_of(std::uint64_t bytes) const {
    if (!total_bytes_ || bytes == 0) return std::nullopt;
    return static_cast<double>(bytes) / static_cast<double>(std::max(*total_bytes_, bytes));
  }

  const puzzles::CaseLanguage& language_;
  Stages stages_;
  puzzles::DiagnosticLog& log_;
  const puzzles::Context& context_;
  std::optional<std::uint64_t> total_bytes_ = 0;
  std::uint64_t earlier_bytes_ = 0;
  std::vector<std::unique_ptr<Chunk>> chunks_{chunks_in_flight()};
  std::optional<puzzles::TextSource> source_;
  std::optional<puzzles::CaseStitcher> stitcher_;
  std::atomic<bool> is_overlong_ = false;
};

}  // namespace strata::batch
