// strata-mpi: `strata explore` on every rank of an MPI job, with rank 0 speaking for them all.
#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <stop_token>

#include "tools/cli/io/signals.hpp"
#include "tools/cli/run.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/mpi/mpi_cluster.hpp"

namespace strata::cli {
namespace {

std::stop_source interruption;

/// Ctrl-C stops the search, so that the ranks give up together. A second one ends the process at
/// once.
void stop_on_interrupt() {
  struct sigaction action{};
  // With no callbacks on its token, this only sets a flag.
  action.sa_handler = [](int /*number*/) { interruption.request_stop(); };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
}

void fit_to_rank(ExploreOptions& options, MpiCluster& cluster) {
  options.cluster = &cluster;
  options.search.options.stop = interruption.get_token();
  SearchOptions& search = options.search;
  search.options.threads = search.options.threads.value_or(cluster.own_cores());
  search.options.memory_bytes =
      std::min(search.options.memory_bytes.value_or(UINT64_MAX), cluster.own_memory());
  if (cluster.leads()) return;
  search.quiet = true;
  search.stats = search.trace = options.plot = {};
}

int run_rank(Command command, MpiCluster& cluster) {
  if (!cluster.allows_threads()) {
    throw std::invalid_argument("this MPI library does not offer MPI_THREAD_SERIALIZED");
  }
  stop_on_interrupt();
  auto* explore = std::get_if<ExploreOptions>(&command);
  if (explore != nullptr) {
    fit_to_rank(*explore, cluster);
  } else if (!std::holds_alternative<HelpOptions>(command)) {
    throw std::invalid_argument("strata-mpi only explores: run the other verbs with strata");
  }
  const int code = explore != nullptr || cluster.leads() ? run_command(command) : kExitDone;
  cluster.meet();  // rank 0 may yet fail to write the results
  return code;
}

int fail_together(MpiCluster& cluster, int code, std::string_view message) {
  const detail::RankFailure first = cluster.give_up(
      {interruption.stop_requested() ? kExitInterrupted : code, std::string(message)});
  if (!cluster.leads()) return first.code;
  // Once it has passed on a signal, MPICH's launcher may take any exit code for success.
  if (first.code == kExitInterrupted) MpiCluster::abort_job(first.code);
  return fail_with(first.code, first.message);
}

}  // namespace
}  // namespace strata::cli

int main(int argc, char** argv) {
  using namespace strata::cli;
  MpiCluster cluster;
  return exit_code_of(
      [&] { return run_rank(parse_command_line(argc, argv), cluster); },
      [&](int code, std::string_view message) { return fail_together(cluster, code, message); });
}
