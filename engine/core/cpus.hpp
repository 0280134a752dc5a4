// The CPUs that a thread may run on, however many the machine has, and their NUMA nodes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include <sched.h>

namespace strata::detail {

/// In ascending order. `task` is a process or a thread, and 0 is the caller. Empty if the system
/// will not say. `ask` stands for the kernel, so that tests can describe a larger machine.
std::vector<unsigned> allowed_cpus(pid_t task = 0,
                                   int (*ask)(pid_t, std::size_t, cpu_set_t*) = sched_getaffinity);

/// Confines the calling thread to these CPUs. Returns whether the system agreed.
bool run_only_on(std::span<const unsigned> cpus);

struct NumaNode {
  unsigned id = 0;
  /// How many of the CPUs that were asked about it has.
  unsigned cpus = 0;
};

/// The nodes that have any of these CPUs, in ascending order. `sysfs` holds the folders `nodeN`.
std::vector<NumaNode> numa_nodes(std::span<const unsigned> cpus,
                                 const std::filesystem::path& sysfs = "/sys/devices/system/node");

}  // namespace strata::detail
