#include "tools/cli/verbs/session.hpp"

#include <exception>
#include <filesystem>

#include <fmt/format.h>
#include <sys/resource.h>
#include <tbb/global_control.h>

#include "engine/core/machine.hpp"
#include "engine/core/simd.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/json.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

std::uint64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

Options with_defaults(Options options, Observer* observer) {
  if (!options.threads) options.threads = detail::usable_cores();
  options.observer = observer;
  return options;
}

struct ReaderHasLeft : std::exception {};

}  // namespace

MachineView this_machine() {
  return {detail::cpu_name(), std::string(name_of(detail::simd_target())), detail::usable_cores()};
}

Session::Session(const SearchFlags& flags, RunFiles files)
    : quiet_(flags.quiet),
      bar_(!flags.quiet && has_status_line() ? std::make_unique<ProgressBar>() : nullptr),
      log_(flags.stats.empty() && flags.trace.empty()
               ? nullptr
               : std::make_unique<RunLog>(bar_.get(), !flags.trace.empty())),
      puzzle_(load(flags.puzzle, flags.load)),
      options_(
          with_defaults(flags.options, log_ ? static_cast<Observer*>(log_.get()) : bar_.get())),
      resources_(options_) {
  const bool is_built_in = !std::filesystem::path(flags.puzzle).has_extension();
  if (!is_built_in) files.inputs.push_back({"PUZZLE", flags.puzzle});
  files.outputs.insert(files.outputs.end(), {{"--stats", flags.stats}, {"--trace", flags.trace}});
  refuse_conflicts(files);
  if (!flags.stats.empty()) stats_file_.emplace(flags.stats);
  if (!flags.trace.empty()) trace_file_.emplace(flags.trace);
  detail::simd_target();  // refuses a bad STRATA_SIMD now, whatever the method
  for (const std::string& note : puzzle_.notes()) warn(note);
}

bool Session::run(const std::function<void()>& work) {
  // An arena alone would get no more threads than there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, *options_.threads);
  bool is_whole = true;
  try {
    resources_.run(work);
  } catch (const ReaderHasLeft&) {
    is_whole = false;
  }
  if (bar_) bar_->stop_ticking();
  clear_status_line();
  if (stats_file_) stats_file_->finish_with(stats_json(stats()));
  if (trace_file_) {
    write_trace_json(log_->trace(), [&](std::string_view text) { trace_file_->write(text); });
    trace_file_->finish();
  }
  return is_whole;
}

void Session::warn(std::string_view line) const {
  if (!quiet_) print_message(printable(line));
}

batch::BatchSinks Session::sinks(batch::TextSink text) {
  const auto say = [this](std::string_view message, bool is_error) {
    is_error ? print_message(printable(message)) : warn(message);
  };
  const auto show_progress = [this](std::uint64_t cases, std::optional<double> fraction) {
    if (bar_) bar_->show_batch(cases, fraction);
  };
  return {std::move(text), say, show_progress};
}

void write_or_stop(OutputFile& output, std::string_view text) {
  if (!output.write(text)) throw ReaderHasLeft();
}

void Session::batch_done(const batch::BatchResult& result) {
  batch_ = {result.cases, result.method};
  if (result.cases + result.errors == 0) warn("strata: note: there is no case in the input");
}

int Session::exit_code(const batch::BatchResult& result) const {
  if (result.undecided == 0) return result.errors > 0 ? kExitBadInput : kExitDone;
  if (result.timed_out > 0) {
    print_message(fmt::format("strata: {} could not be decided within --time-limit {}",
                              counted(result.timed_out, "case"), *options_.time_limit));
  }
  if (result.undecided > result.timed_out) {
    print_message(fmt::format(
        "strata: {} could not be decided within {} of memory{}",
        counted(result.undecided - result.timed_out, "case"),
        describe_bytes(static_cast<double>(context().memory.total())),
        options_.time_limit ? ""
                            : ": give more --memory, or allow a long search with --time-limit"));
  }
  return kExitNoRoom;
}

StatsView Session::stats() const {
  return {.puzzle = puzzle_.name(),
          .machine = this_machine(),
          .threads = *options_.threads,
          .seconds = seconds(),
          .budget_bytes = context().memory.total(),
          .peak_resident_bytes = peak_resident_bytes(),
          .layers = log_->layers(),
          .tasks = log_->totals(),
          .batch = batch_};
}

}  // namespace strata::cli
