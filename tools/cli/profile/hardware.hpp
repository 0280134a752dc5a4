// The machine under a measurement: where its threads run, what else runs, and its memory's speed.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "tools/render/profile.hpp"

namespace strata::cli {

/// The order in which threads are given CPUs: a core each, socket after socket, and only then their
/// SMT siblings. `sysfs` holds the folders `cpuN`.
std::vector<Cpu> pinning_order(std::span<const unsigned> cpus,
                               const std::filesystem::path& sysfs = "/sys/devices/system/cpu");

/// Runs `work` in a new arena. Its threads are bound to the `pins` in turn, if there are any.
void run_pinned(unsigned threads, std::span<const Cpu> pins, const std::function<void()>& work);

/// The time that these CPUs have given to other programs and other virtual machines, from some
/// arbitrary start.
double seconds_used_by_others(std::span<const unsigned> cpus);

}  // namespace strata::cli
