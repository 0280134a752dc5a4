// strata-mpi: `strata explore` on every rank of an MPI job, with rank 0 speaking for them all.
#include <algorithm>
#include <stdexcept>

#include "tools/command/run.hpp"
#include "tools/mpi/mpi_cluster.hpp"
#include "tools/verbs/verbs.hpp"

namespace strata::cli {
namespace {

void fit_to_rank(ExploreOptions& options, MpiCluster& cluster) {
  options.cluster = &cluster;
  SearchOptions& search = options.search;
  search.threads = search.threads.value_or(cluster.own_cores());
  search.memory_bytes = std::min(search.memory_bytes.value_or(UINT64_MAX), cluster.own_memory());
  if (cluster.leads()) return;
  search.quiet = true;
  search.stats = search.trace = options.plot = {};
}

int run_rank(Command command, MpiCluster& cluster) {
  if (!cluster.allows_threads()) {
    throw std::invalid_argument("this MPI library does not offer MPI_THREAD_SERIALIZED");
  }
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

}  // namespace
}  // namespace strata::cli

int main(int argc, char** argv) {
  using namespace strata::cli;
  MpiCluster cluster;
  return exit_code_of([&] { return run_rank(parse_command_line(argc, argv), cluster); },
                      [&](int code, std::string_view message) {
                        const auto first = cluster.give_up({code, std::string(message)});
                        return cluster.leads() ? fail_with(first.code, first.message) : first.code;
                      });
}
