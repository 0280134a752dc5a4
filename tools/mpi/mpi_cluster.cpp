#include "tools/mpi/mpi_cluster.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <set>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <mpi.h>
#include <unistd.h>

#include "engine/core/cpus.hpp"
#include "engine/core/machine.hpp"
#include "engine/core/memory.hpp"

namespace strata::cli {
namespace {

/// MPI counts in an int, so a longer message goes in pieces.
constexpr std::size_t kLongestPiece = std::size_t{8} << 20;

template <class Byte>
std::span<Byte> take_piece(std::span<Byte>& bytes) {
  const std::span<Byte> piece = bytes.first(std::min(bytes.size(), kLongestPiece));
  bytes = bytes.subspan(piece.size());
  return piece;
}

/// MPI's own wait spins, on a core that the search could use. Naps grow with the wait.
void wait_politely(const std::function<void(int* done)>& test) {
  using std::chrono::microseconds;
  constexpr int kPollsPerNap = 64;
  constexpr microseconds kLongestNap(500);
  for (microseconds nap(20);; nap = std::min(kLongestNap, nap * 3 / 2)) {
    for (int poll = 0; poll < kPollsPerNap; ++poll) {
      int done = 0;
      test(&done);
      if (done != 0) return;
    }
    std::this_thread::sleep_for(nap);
  }
}

/// How many of its parent's cores this process could run on. Only trying shows what a cpuset
/// allows.
int launcher_cores(std::span<const unsigned> own) {
  if (!detail::run_only_on(detail::allowed_cpus(getppid()))) return 0;
  const std::size_t cores = detail::allowed_cpus().size();
  detail::run_only_on(own);
  return static_cast<int>(cores);
}

/// Each rank's CPUs.
std::vector<std::vector<unsigned>> gather_cpus(const std::vector<unsigned>& own, MPI_Comm ranks) {
  int size = 0;
  MPI_Comm_size(ranks, &size);
  std::vector<std::vector<unsigned>> all(size, own);
  for (int rank = 0; rank < size; ++rank) {
    auto count = static_cast<int>(own.size());
    MPI_Bcast(&count, 1, MPI_INT, rank, ranks);
    all[rank].resize(count);
    MPI_Bcast(all[rank].data(), count, MPI_UNSIGNED, rank, ranks);
  }
  return all;
}

}  // namespace

MpiCluster::MpiCluster() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  allows_threads_ = provided >= MPI_THREAD_SERIALIZED;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  share_machine();
}

MpiCluster::~MpiCluster() { MPI_Finalize(); }

void MpiCluster::abort_job(int code) {
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);  // MPI would report a failure
  MPI_Abort(MPI_COMM_WORLD, code);
  _exit(code);
}

void MpiCluster::share_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int neighbours = 1;
  MPI_Comm_size(machine, &neighbours);
  own_memory_ = detail::MemoryBudget().total() / neighbours;

  // A launcher may have bound each rank to cores of its own, and then those are not divided.
  const std::vector<unsigned> own = detail::allowed_cpus();
  const std::vector<std::vector<unsigned>> all = gather_cpus(own, machine);
  MPI_Comm_free(&machine);
  unsigned sharers = 0;
  std::set<unsigned> used;
  for (const std::vector<unsigned>& cpus : all) {
    used.insert(cpus.begin(), cpus.end());
    sharers += std::ranges::find_first_of(cpus, own) != cpus.end() ? 1 : 0;
  }
  own_cores_ = std::max(1U, detail::usable_cores() / (sharers > 0 ? sharers : neighbours));
  idle_cores_ = std::max(0, launcher_cores(own) - static_cast<int>(used.size()));
}

void MpiCluster::exchange(std::size_t to, std::span<const std::byte> out, std::size_t from,
                          std::span<std::byte> in) {
  while (!out.empty() || !in.empty()) {
    std::array<MPI_Request, 2> requests{MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    if (const auto piece = take_piece(in); !piece.empty()) {
      MPI_Irecv(piece.data(), static_cast<int>(piece.size()), MPI_BYTE, static_cast<int>(from), 0,
                MPI_COMM_WORLD, &requests[0]);
    }
    if (const auto piece = take_piece(out); !piece.empty()) {
      MPI_Isend(piece.data(), static_cast<int>(piece.size()), MPI_BYTE, static_cast<int>(to), 0,
                MPI_COMM_WORLD, &requests[1]);
    }
    wait_politely([&](int* done) { MPI_Testall(2, requests.data(), done, MPI_STATUSES_IGNORE); });
  }
}

void MpiCluster::send(std::size_t to, const Message& message) {
  const std::size_t size = message.bytes.size();
  exchange(to, std::as_bytes(std::span(&size, 1)), to, {});
  exchange(to, message.bytes, to, {});
}

Message MpiCluster::receive(std::size_t from) {
  std::size_t size = 0;
  exchange(from, {}, from, std::as_writable_bytes(std::span(&size, 1)));
  Message message;
  message.bytes.resize(size);
  exchange(from, {}, from, message.bytes);
  return message;
}

std::size_t MpiCluster::wait_for_sender() {
  MPI_Status status;
  wait_politely([&](int* done) { MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, done, &status); });
  return status.MPI_SOURCE;
}

}  // namespace strata::cli
