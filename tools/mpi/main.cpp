// strata-mpi: `strata explore` on every rank of an MPI job, with rank 0 speaking for them all.
#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <stop_token>

#include <fmt/format.h>

#include "tools/cli/io/terminal.hpp"
#include "tools/cli/run.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/mpi/mpi_cluster.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {
namespace {

constexpr int kExitInterrupted = 128 + SIGINT;

std::stop_source interruption;

/// Ctrl-C stops the search, so that the ranks give up together. A second one ends the process at
/// once, and so does SIGTERM, which a launcher follows with SIGKILL too soon to wait for a layer.
void stop_on_interrupt() {
  struct sigaction action{};
  if (sigaction(SIGINT, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) return;
  // With no callbacks on its token, this only sets a flag.
  action.sa_handler = [](int /*number*/) { interruption.request_stop(); };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
}

void warn_of_binding(const SearchFlags& flags, const MpiCluster& cluster) {
  const bool has_enough = flags.options.threads && *flags.options.threads <= cluster.own_cores();
  if (flags.quiet || has_enough || cluster.idle_cores() == 0) return;
  print_message(fmt::format(
      "strata: the launcher has bound each rank to {} and left {} idle: give it --bind-to none",
      counted(cluster.own_cores(), "core"), cluster.idle_cores()));
}

void fit_to_rank(ExploreFlags& flags, MpiCluster& cluster) {
  if (!cluster.leads()) {
    flags.quiet = true;
    flags.stats = flags.trace = flags.plot = {};
  }
  warn_of_binding(flags, cluster);
  flags.settings.cluster = &cluster;
  Options& options = flags.options;
  options.stop = interruption.get_token();
  options.threads = options.threads.value_or(cluster.own_cores());
  options.memory_bytes = std::min(options.memory_bytes.value_or(UINT64_MAX), cluster.own_memory());
}

int run_rank(Command command, MpiCluster& cluster) {
  if (!cluster.allows_threads()) {
    throw std::invalid_argument("this MPI library does not offer MPI_THREAD_SERIALIZED");
  }
  stop_on_interrupt();
  auto* explore = std::get_if<ExploreFlags>(&command);
  if (explore != nullptr) {
    fit_to_rank(*explore, cluster);
  } else if (!std::holds_alternative<HelpFlags>(command)) {
    throw std::invalid_argument("strata-mpi only explores: run the other verbs with strata");
  }
  const int code = explore != nullptr || cluster.leads() ? run_command(command) : kExitDone;
  cluster.barrier();  // rank 0 may yet fail to write the results
  return code;
}

int fail_together(MpiCluster& cluster, const Failure& own) {
  const detail::RankFailure first =
      cluster.give_up({interruption.stop_requested() ? kExitInterrupted : own.code, own.message});
  if (!cluster.leads()) return first.code;
  // Once it has passed on a signal, MPICH's launcher may take any exit code for success.
  if (first.code == kExitInterrupted) MpiCluster::abort_job(first.code);
  return report({first.code, first.message});
}

}  // namespace
}  // namespace strata::cli

int main(int argc, char** argv) {
  using namespace strata::cli;
  MpiCluster cluster;
  return exit_code_of([&] { return run_rank(parse_command_line(argc, argv), cluster); },
                      [&](const Failure& failure) { return fail_together(cluster, failure); });
}
