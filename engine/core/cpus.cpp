#include "engine/core/cpus.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <string>
#include <string_view>
#include <system_error>

namespace strata::detail {
namespace {

/// The N of each entry of the folder that is named `prefixN`, in ascending order.
std::vector<unsigned> numbered_entries(const std::filesystem::path& folder,
                                       std::string_view prefix) {
  std::vector<unsigned> numbers;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    unsigned number = 0;
    if (name.starts_with(prefix) &&
        std::from_chars(&name[prefix.size()], name.data() + name.size(), number).ec == std::errc{})
      numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

}  // namespace

std::vector<unsigned> allowed_cpus(pid_t task, int (*ask)(pid_t, std::size_t, cpu_set_t*)) {
  // A million CPUs, where Linux takes 8,192.
  constexpr std::size_t kMostCpuSets = 1024;
  std::vector<cpu_set_t> mask(1);
  // The kernel refuses a mask that is shorter than its own, and does not tell its length.
  while (ask(task, std::span(mask).size_bytes(), mask.data()) != 0) {
    if (errno != EINVAL || mask.size() >= kMostCpuSets) return {};
    mask.resize(2 * mask.size());
  }
  std::vector<unsigned> cpus;
  for (unsigned cpu = 0; cpu < mask.size() * CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET_S(cpu, std::span(mask).size_bytes(), mask.data())) cpus.push_back(cpu);
  }
  return cpus;
}

bool run_only_on(std::span<const unsigned> cpus) {
  if (cpus.empty()) return false;
  std::vector<cpu_set_t> mask(std::ranges::max(cpus) / CPU_SETSIZE + 1);
  const std::size_t bytes = std::span(mask).size_bytes();
  for (const unsigned cpu : cpus) CPU_SET_S(cpu, bytes, mask.data());
  return sched_setaffinity(0, bytes, mask.data()) == 0;
}

std::vector<NumaNode> numa_nodes(std::span<const unsigned> cpus,
                                 const std::filesystem::path& sysfs) {
  const std::vector<unsigned> ids = numbered_entries(sysfs, "node");
  // A node's folder is slow to list, since it has an entry for each block of its memory.
  if (ids.size() == 1) return {{ids[0], static_cast<unsigned>(cpus.size())}};
  std::vector<NumaNode> nodes;
  for (const unsigned id : ids) {
    const auto own = numbered_entries(sysfs / ("node" + std::to_string(id)), "cpu");
    const auto count = std::ranges::count_if(
        cpus, [&](unsigned cpu) { return std::ranges::binary_search(own, cpu); });
    if (count > 0) nodes.push_back({id, static_cast<unsigned>(count)});
  }
  return nodes;
}

}  // namespace strata::detail
