// strata-mpi: `explore` or `solve` on every rank of an MPI job, with rank 0 speaking for them all.
#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <thread>

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/core/file.hpp"
#include "strata/options.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/run.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/mpi/case_dealer.hpp"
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

/// What a pipe holds. A launcher passes standard input to rank 0 through one, and MPICH's ends the
/// job if that fills.
constexpr std::size_t kMostForwardedBytes = std::size_t{64} << 10;
using InputChunk = std::array<char, kMostForwardedBytes>;

/// Keeps the launcher alive until it has passed on the refusal.
void discard_standard_input() {
  std::thread([] {
    for (InputChunk chunk; read(STDIN_FILENO, chunk.data(), chunk.size()) > 0;) {
    }
  }).detach();
}

/// Reads standard input to its end, and puts a copy in its place. Throws std::invalid_argument if
/// it is larger than every launcher can forward. A terminal is left as it is.
void take_small_standard_input(const std::stop_token& stop) {
  constexpr int kPatienceMilliseconds = 50;
  if (isatty(STDIN_FILENO) == 1) return;
  std::string bytes;
  for (InputChunk chunk; bytes.size() <= kMostForwardedBytes;) {
    if (stop.stop_requested()) throw Cancelled();
    pollfd request{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&request, 1, kPatienceMilliseconds) <= 0) continue;
    const ssize_t got = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (got == 0) break;
    if (got < 0 && errno != EINTR && errno != EAGAIN) detail::fail_to("read", "<stdin>", errno);
    if (got > 0) bytes.append(chunk.data(), static_cast<std::size_t>(got));
  }
  if (bytes.size() > kMostForwardedBytes) {
    discard_standard_input();
    throw std::invalid_argument(
        "a launcher cannot forward more than 64 KiB of standard input: name the file of cases");
  }
  const int copy = memfd_create("stdin", MFD_CLOEXEC);
  if (copy < 0 || write_fully(copy, bytes) != 0 || lseek(copy, 0, SEEK_SET) != 0 ||
      dup2(copy, STDIN_FILENO) < 0) {
    detail::fail_to("keep", "<stdin>", errno);
  }
  close(copy);
}

void warn_of_binding(const SearchFlags& flags, const MpiCluster& cluster) {
  const bool has_enough = flags.options.threads && *flags.options.threads <= cluster.own_cores();
  if (flags.quiet || has_enough || cluster.idle_cores() == 0) return;
  print_message(fmt::format(
      "strata: the launcher has bound each rank to {} and left {} idle: give it --bind-to none",
      counted(cluster.own_cores(), "core"), cluster.idle_cores()));
}

void fit_to_rank(SearchFlags& flags, MpiCluster& cluster) {
  if (!cluster.leads()) {
    flags.quiet = true;
    flags.stats = flags.trace = {};
  }
  warn_of_binding(flags, cluster);
  Options& options = flags.options;
  options.stop = interruption.get_token();
  options.threads = options.threads.value_or(cluster.own_cores());
  options.memory_bytes = std::min(options.memory_bytes.value_or(UINT64_MAX), cluster.own_memory());
}

int explore_together(ExploreFlags& flags, MpiCluster& cluster) {
  fit_to_rank(flags, cluster);
  if (!cluster.leads()) flags.plot = {};
  flags.settings.cluster = &cluster;
  return run_verb(flags);
}

int solve_together(SolveFlags& flags, MpiCluster& cluster) {
  fit_to_rank(flags, cluster);
  const auto require_one_puzzle = [&](const puzzles::Puzzle& own) {
    const auto all = cluster.gather_one(own.rules->fingerprint(own.model));
    if (std::ranges::count(all, all.front()) == std::ssize(all)) return;
    throw std::invalid_argument("the ranks were not all given the same puzzle");
  };
  if (cluster.leads()) {
    if (std::ranges::count(flags.files, "-") > 0) take_small_standard_input(flags.options.stop);
    const LoadedPuzzle puzzle = load(flags.puzzle, flags.load);
    require_one_puzzle(puzzle.definition());
    CaseDealer dealer(cluster, puzzles::KeyCodec(puzzle.definition().model).width());
    if (cluster.size() > 1) flags.shared_solve = std::ref(dealer);
    return run_verb(flags);
  }
  Session session(flags, {});
  session.run([&] {
    puzzles::CaseSolver solver(session.definition(), settings_of(batch_request(flags, {}, session)),
                               session.context());
    require_one_puzzle(session.definition());
    serve_dealer(cluster, solver);
  });
  return kExitDone;
}

int fail_together(MpiCluster& cluster, const Failure& own) {
  const auto first =
      cluster.give_up({interruption.stop_requested() ? kExitInterrupted : own.code, own.message});
  if (!cluster.leads()) return first.code;
  // Once it has passed on a signal, MPICH's launcher may take any exit code for success.
  if (first.code == kExitInterrupted) MpiCluster::abort_job(first.code);
  return report({first.code, first.message});
}

int run_rank(Command command, MpiCluster& cluster) try {
  if (!cluster.allows_threads()) {
    throw std::invalid_argument("this MPI library does not offer MPI_THREAD_SERIALIZED");
  }
  stop_on_interrupt();
  int code = kExitDone;
  if (auto* explore = std::get_if<ExploreFlags>(&command)) {
    code = explore_together(*explore, cluster);
  } else if (auto* solve = std::get_if<SolveFlags>(&command)) {
    code = solve_together(*solve, cluster);
  } else if (!std::holds_alternative<HelpFlags>(command)) {
    throw std::invalid_argument(
        "strata-mpi only explores and solves: run the other verbs with strata");
  } else if (cluster.leads()) {
    code = run_command(command);
  }
  // Rank 0 may yet fail to write the results. A launcher may take any rank's code for the job's.
  return cluster.gather_one(code).front();
} catch (const RemoteFailure& remote) {
  return fail_together(cluster, remote.failure);
}

}  // namespace
}  // namespace strata::cli

int main(int argc, char** argv) {
  using namespace strata::cli;
  MpiCluster cluster;
  return exit_code_of([&] { return run_rank(parse_command_line(argc, argv), cluster); },
                      [&](const Failure& failure) { return fail_together(cluster, failure); });
}
