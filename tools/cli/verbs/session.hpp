// What every verb that searches starts from: the puzzle, threads, memory and observers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "engine/core/context.hpp"
#include "puzzles/definitions/load.hpp"
#include "tools/cli/io/output_file.hpp"
#include "tools/cli/observers/monitor.hpp"
#include "tools/cli/verbs/options.hpp"

namespace strata::cli {

class Session {
 public:
  /// Loads the puzzle, prints its notes, and opens the files of `--stats` and `--trace`.
  explicit Session(const SearchOptions& options);

  const puzzles::Definition& definition() const { return definition_; }
  const puzzles::Model& model() const { return definition_.model; }
  const detail::Context& context() const { return context_; }

  /// Runs `work` on the session's threads, then writes the statistics and the trace. Call it once.
  void run(const std::function<void()>& work);

  /// A line on standard error, unless `--quiet`. For errors there is `print_message`.
  void warn(std::string_view line) const;

  /// For the progress bar. `fraction` is of the input, if its size is known. Any thread may call.
  void batch_progress(std::uint64_t cases, std::optional<double> fraction);
  /// For the statistics. Call it within `run`.
  void batch_done(std::uint64_t cases, Method method) { batch_ = {cases, method}; }

 private:
  StatsView stats() const;

  detail::Stopwatch watch_;
  bool quiet_;
  unsigned threads_;
  Monitor monitor_;
  puzzles::Definition definition_;
  std::optional<OutputFile> stats_file_;
  std::optional<OutputFile> trace_file_;
  detail::MemoryBudget memory_;
  detail::Context context_;
  std::optional<BatchSummary> batch_;
};

}  // namespace strata::cli
