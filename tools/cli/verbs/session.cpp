#include "tools/cli/verbs/session.hpp"

#include <sys/resource.h>
#include <tbb/global_control.h>

#include "engine/core/machine.hpp"
#include "engine/core/simd.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/render/json.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {
namespace {

std::uint64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

}  // namespace

Session::Session(const SearchOptions& options)
    : quiet_(options.quiet),
      threads_(options.options.threads ? *options.options.threads : detail::usable_cores()),
      monitor_({.progress = !options.quiet && has_status_line(),
                .stats = !options.stats.empty(),
                .trace = !options.trace.empty()}),
      definition_(puzzles::load_puzzle(options.puzzle, options.moves)),
      stats_file_(output_if_named(options.stats)),
      trace_file_(output_if_named(options.trace)),
      memory_(options.options.memory_bytes),
      context_{memory_, monitor_.observer()} {
  detail::simd_target();  // refuses a bad STRATA_SIMD now, whatever the method
  for (const std::string& note : definition_.notes) warn(note);
}

void Session::run(const std::function<void()>& work) {
  // An arena alone would get no more threads than there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads_);
  detail::with_threads(threads_, work);
  clear_status_line();
  if (stats_file_) stats_file_->finish_with(stats_json(stats()));
  if (trace_file_) {
    monitor_.tasks().write_trace([&](std::string_view text) { trace_file_->write(text); });
    trace_file_->finish();
  }
}

void Session::warn(std::string_view line) const {
  if (!quiet_) print_message(printable(line));
}

void Session::batch_progress(std::uint64_t cases, std::optional<double> fraction) {
  if (ProgressBar* bar = monitor_.progress_bar()) bar->show_batch(cases, fraction);
}

StatsView Session::stats() const {
  return {.puzzle = model().name,
          .cpu = detail::cpu_name(),
          .vector_target = std::string(name_of(detail::simd_target())),
          .cores = detail::usable_cores(),
          .threads = threads_,
          .seconds = watch_.seconds(),
          .budget_bytes = memory_.total(),
          .peak_resident_bytes = peak_resident_bytes(),
          .layers = monitor_.layers(),
          .tasks = monitor_.tasks().totals(),
          .batch = batch_};
}

}  // namespace strata::cli
