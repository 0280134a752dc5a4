// The ranks of an MPI job. Only this class's source sees mpi.h.
#pragma once

#include <cstdint>

#include "engine/methods/tiled/cluster/cluster.hpp"
#include "tools/mpi/message.hpp"

namespace strata::cli {

/// Starts MPI and ends it, so a process has only one. An error within MPI aborts the job.
class MpiCluster final : public detail::Cluster {
 public:
  MpiCluster();
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;
  ~MpiCluster() override;

  std::size_t rank() const override { return rank_; }
  std::size_t size() const override { return size_; }
  void exchange(std::size_t to, std::span<const std::byte> out, std::size_t from,
                std::span<std::byte> in) override;

  void send(std::size_t to, const Message& message);
  Message receive(std::size_t from);
  /// A rank that has sent something.
  static std::size_t wait_for_sender();

  /// Has the launcher end every rank and exit with this code. Prints nothing.
  [[noreturn]] static void abort_job(int code);

  /// Whether this MPI can be called from a second thread, as `exchange` is.
  bool allows_threads() const { return allows_threads_; }
  /// This rank's part of what it shares with the other ranks on its machine.
  unsigned own_cores() const { return own_cores_; }
  std::uint64_t own_memory() const { return own_memory_; }
  /// The cores that the launcher could have given to this machine's ranks, and bound none of them
  /// to.
  unsigned idle_cores() const { return idle_cores_; }

 private:
  void share_machine();

  int rank_ = 0;
  int size_ = 1;
  bool allows_threads_ = false;
  unsigned own_cores_ = 1;
  unsigned idle_cores_ = 0;
  std::uint64_t own_memory_ = 0;
};

}  // namespace strata::cli
