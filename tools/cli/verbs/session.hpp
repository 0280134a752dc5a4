// What every verb that searches starts from: the puzzle, threads, memory and observers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "puzzles/api/resources.hpp"
#include "puzzles/definitions/load.hpp"
#include "tools/batch/batch.hpp"
#include "tools/cli/io/file_conflicts.hpp"
#include "tools/cli/io/output_file.hpp"
#include "tools/cli/observers/progress_bar.hpp"
#include "tools/cli/observers/run_log.hpp"
#include "tools/cli/verbs/flags.hpp"

namespace strata::cli {

MachineView this_machine();

class Session {
 public:
  /// Loads the puzzle, prints its notes, and opens the files of `--stats` and `--trace`. `files`
  /// are the verb's own, and none is touched unless they can all be kept apart.
  Session(const SearchFlags& flags, RunFiles files);

  const puzzles::Puzzle& definition() const { return puzzle_.definition(); }
  const puzzles::Model& model() const { return definition().model; }
  const Options& options() const { return options_; }
  const puzzles::Context& context() const { return resources_.context(); }

  /// Runs `work` on the session's threads, then writes the statistics and the trace, even after a
  /// signal. Call it once. False if the work ended early, because the reader of its output had
  /// left.
  bool run(const std::function<void()>& work);

  /// A solver with the session's threads and the memory that is left. Use it within `run`.
  Solver solver(const Query& query) const;

  /// A line on standard error, unless `--quiet`. For errors there is `print_message`.
  void warn(std::string_view line) const;

  /// Messages go to standard error, and progress to the bar.
  batch::BatchSinks sinks(batch::TextSink text);

  double seconds() const { return watch_.seconds(); }
  /// For the statistics, and says so if there was no case. Call it within `run`.
  void batch_done(const batch::BatchResult& result);
  /// Says so if cases ran out of memory or time, and names `--short` if the verb takes it.
  int exit_code(const batch::BatchResult& result, bool takes_short = true) const;

 private:
  StatsView stats(bool is_interrupted) const;
  void write_reports(bool is_interrupted);

  puzzles::Stopwatch watch_;
  bool quiet_;
  /// Each is null unless it is wanted. With neither, the search need not even read the clock.
  std::unique_ptr<ProgressBar> bar_;
  std::unique_ptr<RunLog> log_;
  LoadedPuzzle puzzle_;
  Options options_;
  puzzles::Resources resources_;
  std::optional<OutputFile> stats_file_;
  std::optional<OutputFile> trace_file_;
  std::optional<BatchSummary> batch_;
};

/// If the output is a pipe and its reader has left, the work of `Session::run` ends here.
void write_or_stop(OutputFile& output, std::string_view text);

/// What `solve` does with these files.
batch::BatchRequest batch_request(const SolveFlags& flags, std::vector<std::string> files,
                                  const Session& session);

}  // namespace strata::cli
