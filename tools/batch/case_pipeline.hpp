// Files of cases as a stream of blocks, whose reading overlaps with the work on them. Memory does
// not grow with the files.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tbb/parallel_pipeline.h>

#include "puzzles/cases/case_stitcher.hpp"
#include "tools/batch/batch.hpp"

namespace strata::batch {

struct PipelineBlock : puzzles::CaseBlock {
  using CaseBlock::CaseBlock;

  /// How much of all the input it completes, if that is known.
  std::optional<double> fraction_done;
  /// More input was already waiting behind it.
  bool is_in_a_rush = false;

  /// A guess at how many cases follow, when `seen` have been up to its end.
  double cases_to_come(double seen) const {
    if (fraction_done) return seen / *fraction_done - seen;
    // A pipe that keeps us busy is likely to bring as much again.
    return is_in_a_rush ? seen : 0;
  }
};

/// `Block` is a PipelineBlock with room for the work on it.
template <class Block>
class CasePipeline {
 public:
  using Stage = std::function<void(Block&)>;

  struct Stages {
    /// On any thread, before the cases across its edge are known.
    Stage parsed = [](Block&) {};
    /// In order, once its lists are complete.
    Stage prepare;
    /// On any thread.
    Stage work;
    /// In order.
    Stage finish;
    /// No block is in flight, and the input may keep us waiting.
    std::function<void()> rest = [] {};
  };

  /// Keeps references to the language, the log and the context. Throws InputError unless every one
  /// of the files can be read.
  CasePipeline(const puzzles::CaseLanguage& language, const std::vector<std::string>& files,
               Stages stages, puzzles::DiagnosticLog& log, const detail::Context& context)
      : language_(language), stages_(std::move(stages)), log_(log), context_(context) {
    for (const std::string& file : files) {
      const std::optional<std::uint64_t> bytes = puzzles::TextSource::measure(file);
      total_bytes_ = total_bytes_ && bytes ? std::optional(*total_bytes_ + *bytes) : std::nullopt;
    }
  }

  /// Takes the files in order. Nothing waits for input while blocks are in flight, where it would
  /// hold up a thread or an error.
  void run_file(const std::string& path, std::size_t block_bytes) {
    stitcher_.reset();
    source_.emplace(path, block_bytes);
    stitcher_.emplace(language_, source_->name(), log_, &*source_);
    while (!source_->has_ended()) {
      if (!source_->is_ready(Milliseconds(50))) {
        pass_held_cases();
        source_->wait(context_.stop.token());
      }
      // A small file, or a line at a terminal, is over before other threads could start.
      Block& block = take(0);
      parse(block);
      stitch(block);
      stages_.work(block);
      stages_.finish(block);
      if (block.is_in_a_rush && stitcher_->has_header()) run_side_by_side();
      stages_.rest();
      stitcher_->check_length();
    }
    source_->check_rest();
    earlier_bytes_ += source_->bytes_taken();
  }

 private:
  using Milliseconds = std::chrono::milliseconds;

  void run_side_by_side() {
    std::size_t taken = 0;
    const auto first = [&](tbb::flow_control& control) -> Block* {
      if (!source_->has_ended() && !is_overlong_ && source_->is_ready(Milliseconds(1))) {
        // Blocks leave in order, so the one that is this far back has left.
        return &take(taken++ % blocks_.size());
      }
      control.stop();
      return nullptr;
    };
    const auto filter = [](tbb::filter_mode mode, const Stage& stage) {
      return tbb::make_filter<Block*, Block*>(mode, [stage](Block* block) {
        stage(*block);
        return block;
      });
    };
    constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
    constexpr auto kParallel = tbb::filter_mode::parallel;
    tbb::parallel_pipeline(
        blocks_.size(),
        tbb::make_filter<void, Block*>(kInOrder, first) &
            filter(kParallel, [this](Block& block) { parse(block); }) &
            filter(kInOrder, [this](Block& block) { stitch(block); }) &
            filter(kParallel, stages_.work) &
            tbb::make_filter<Block*, void>(kInOrder, [&](Block* done) { stages_.finish(*done); }));
  }

  void pass_held_cases() {
    Block& block = block_at(0);
    stitcher_->settle(block);
    stages_.prepare(block);
    stages_.work(block);
    stages_.finish(block);
    stages_.rest();
  }

  Block& block_at(std::size_t index) {
    if (!blocks_[index]) blocks_[index] = std::make_unique<Block>(language_);
    return *blocks_[index];
  }

  Block& take(std::size_t index) {
    context_.throw_if_stopped();
    const detail::TaskSpan span(context_.observer, "read");
    Block& block = block_at(index);
    source_->take(block);
    block.fraction_done = fraction_of(earlier_bytes_ + source_->bytes_taken());
    block.is_in_a_rush = !block.is_last && source_->is_ready(Milliseconds(0));
    return block;
  }

  void parse(Block& block) {
    if (block.bytes_due > 0) {
      const detail::TaskSpan span(context_.observer, "read");
      source_->fill(block);
    }
    const detail::TaskSpan span(context_.observer, "parse");
    stitcher_->parse(block);
    stages_.parsed(block);
  }

  void stitch(Block& block) {
    {
      const detail::TaskSpan span(context_.observer, "stitch");
      stitcher_->stitch(block);
      is_overlong_ = stitcher_->is_overlong();
    }
    stages_.prepare(block);
  }

  std::optional<double> fraction_of(std::uint64_t bytes) const {
    if (!total_bytes_ || bytes == 0) return std::nullopt;
    return static_cast<double>(bytes) / static_cast<double>(std::max(*total_bytes_, bytes));
  }

  const puzzles::CaseLanguage& language_;
  Stages stages_;
  puzzles::DiagnosticLog& log_;
  const detail::Context& context_;
  std::optional<std::uint64_t> total_bytes_ = 0;
  std::uint64_t earlier_bytes_ = 0;
  std::vector<std::unique_ptr<Block>> blocks_{blocks_in_flight()};
  std::optional<puzzles::TextSource> source_;
  std::optional<puzzles::CaseStitcher> stitcher_;
  std::atomic<bool> is_overlong_ = false;
};

}  // namespace strata::batch
