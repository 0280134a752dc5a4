#include "tools/cli/verbs/session.hpp"

#include <exception>
#include <filesystem>

#include <fmt/format.h>
#include <tbb/global_control.h>

#include "engine/core/machine.hpp"
#include "engine/core/simd.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "tools/cli/io/signals.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/json.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

Options with_defaults(Options options, Observer* observer, const Session& session) {
  if (!options.threads) options.threads = detail::usable_cores();
  options.observer = observer;
  options.on_warning = [&session](std::string_view message) {
    session.warn(fmt::format("strata: warning: {}", message));
  };
  return options;
}

/// What the process needs beside its searches, which is more after a large definition.
std::uint64_t process_bytes(const puzzles::Model& model) {
  constexpr std::uint64_t kLeast = 11 << 20;
  constexpr std::uint64_t kBuffersAndStacks = 2 << 20;
  // Cases are yet to be read, with one parser for their starts and one for their ends.
  const std::uint64_t parsers = 2 * puzzles::StateParser::bytes_for(model);
  // For each slot, in all the codecs, compiled graphs and proofs that a run makes of the model.
  constexpr std::uint64_t kCompiledSlotBytes = 384;
  const std::uint64_t to_come = kBuffersAndStacks + parsers + model.slots() * kCompiledSlotBytes;
  return std::max(kLeast, detail::peak_resident_bytes() + to_come);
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
      options_(with_defaults(flags.options, log_ ? static_cast<Observer*>(log_.get()) : bar_.get(),
                             *this)),
      resources_(options_) {
  context().memory.leave_to_process(process_bytes(definition().model));
  if (resources_.threads() != options_.threads) {
    options_.threads = resources_.threads();
    if (flags.options.threads)
      warn(fmt::format("strata: note: the memory has room for only {} threads", *options_.threads));
  }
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
    std::optional<BeforeSignalEnds> on_signal;
    if (log_) on_signal.emplace([this] { write_reports(true); });
    resources_.run(work);
  } catch (const ReaderHasLeft&) {
    is_whole = false;
  } catch (const std::exception&) {
    // strata-mpi turns Ctrl-C into a request to stop, which may come back as any rank's failure.
    if (options_.stop.stop_requested()) write_reports(true);
    throw;
  }
  write_reports(false);
  return is_whole;
}

void Session::write_reports(bool is_interrupted) {
  if (log_) log_->close();
  if (bar_) bar_->stop_drawing();
  clear_status_line();
  if (stats_file_) stats_file_->finish_with(stats_json(stats(is_interrupted)));
  if (trace_file_) {
    write_trace_json(log_->trace(), [&](std::string_view text) { trace_file_->write(text); });
    trace_file_->finish();
  }
}

Solver Session::solver(const Query& query) const {
  Options options = options_;
  options.threads.reset();
  // The solver's budget sets aside only a library's share for the process.
  const double left = static_cast<double>(context().memory.left());
  options.memory_bytes = static_cast<std::uint64_t>(detail::MemoryBudget().total_for(left));
  return Solver(puzzle_, options, query);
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
  batch::BatchSinks sinks{std::move(text), say, show_progress};
  if (bar_) sinks.searching = std::bind_front(&ProgressBar::begin_search, bar_.get());
  return sinks;
}

void write_or_stop(OutputFile& output, std::string_view text) {
  if (!output.write(text)) throw ReaderHasLeft();
}

void Session::batch_done(const batch::BatchResult& result) {
  batch_ = {result.cases, result.method};
  if (result.cases + result.errors == 0) warn("strata: note: there is no case in the input");
}

int Session::exit_code(const batch::BatchResult& result, bool takes_short) const {
  const batch::Tally& tally = result.tally;
  if (tally.undecided() == 0) return result.errors > 0 ? kExitBadInput : kExitDone;
  const bool is_short = options_.wants_short_paths();
  const char* hint =
      takes_short && !is_short ? "; --short gives a path that may not be the shortest" : "";
  if (const std::uint64_t cases = tally[Status::timed_out]; cases > 0) {
    print_message(fmt::format("strata: {} could not be decided within --time-limit {}{}",
                              counted(cases, "case"), *options_.time_limit, hint));
  }
  if (const std::uint64_t cases = tally[Status::too_hard]; cases > 0) {
    print_message(fmt::format("strata: {} would take too long: allow a long search with {}{}",
                              counted(cases, "case"),
                              options_.effort ? "more --effort" : "--time-limit", hint));
  }
  if (const std::uint64_t cases = tally[Status::out_of_memory]; cases > 0) {
    print_message(fmt::format(
        "strata: {} could not be decided within {} of memory: give more --memory",
        counted(cases, "case"), describe_bytes(static_cast<double>(context().memory.total()))));
  }
  return kExitNoRoom;
}

StatsView Session::stats(bool is_interrupted) const {
  return {.puzzle = puzzle_.name(),
          .machine = this_machine(),
          .threads = *options_.threads,
          .seconds = seconds(),
          .budget_bytes = context().memory.total(),
          .peak_resident_bytes = detail::peak_resident_bytes(),
          .is_interrupted = is_interrupted,
          .layers = log_->layers(),
          .tables = log_->tables(),
          .limits = log_->limits(),
          .tasks = log_->totals(),
          .batch = is_interrupted ? std::nullopt : batch_};
}

}  // namespace strata::cli
