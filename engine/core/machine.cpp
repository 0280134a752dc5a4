#include "engine/core/machine.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <optional>
#include <string_view>
#include <vector>

#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

namespace strata::detail {
namespace {

using std::filesystem::path;

/// The rest of the first line that starts with `key`.
std::optional<std::string> text_after(const path& file, std::string_view key) {
  std::ifstream in(file);
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with(key)) continue;
    return line.substr(std::min(line.find_first_not_of(" \t:", key.size()), line.size()));
  }
  return std::nullopt;
}

/// Empty for `max` and `-1`, which both mean no limit.
std::optional<std::uint64_t> leading_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), value);
  return read.ec == std::errc{} ? std::optional(value) : std::nullopt;
}

std::optional<std::uint64_t> number_in(const path& file, std::string_view key = {}) {
  return leading_number(text_after(file, key).value_or(""));
}

/// The process's control groups, of either version, and their ancestors: any may set a limit.
std::vector<path> control_groups(const path& root, const std::string& controller) {
  std::vector<path> groups;
  std::ifstream in(root / "proc/self/cgroup");
  for (std::string line; std::getline(in, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = "," + line.substr(first + 1, second - first - 1) + ",";
    const bool unified = controllers == ",,";
    if (!unified && controllers.find("," + controller + ",") == std::string::npos) continue;
    groups.push_back(root / "sys/fs/cgroup" / (unified ? "" : controller));
    for (const path& part : path(line.substr(second + 1)).relative_path()) {
      groups.push_back(groups.back() / part);
    }
  }
  return groups;
}

struct MemoryFiles {
  const char* limit;
  const char* usage;
  /// The page cache counts as usage, but gives way.
  const char* active_cache;
  const char* inactive_cache;
};

std::optional<std::uint64_t> room_in(const path& group, const MemoryFiles& files) {
  constexpr std::uint64_t kUnlimited = std::uint64_t{1} << 60;
  const auto limit = number_in(group / files.limit);
  if (!limit || *limit >= kUnlimited) return std::nullopt;
  const std::uint64_t cache = number_in(group / "memory.stat", files.active_cache).value_or(0) +
                              number_in(group / "memory.stat", files.inactive_cache).value_or(0);
  const std::uint64_t usage = number_in(group / files.usage).value_or(0);
  return *limit - std::min(*limit, usage - std::min(usage, cache));
}

}  // namespace

std::uint64_t free_memory(const path& root) {
  const auto kibibytes = number_in(root / "proc/meminfo", "MemAvailable");
  std::uint64_t room =
      kibibytes ? *kibibytes * 1024 : sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE);
  for (const path& group : control_groups(root, "memory")) {
    for (const MemoryFiles& files :
         {MemoryFiles{"memory.max", "memory.current", "active_file", "inactive_file"},
          // Past this limit the group is not killed, but slowed to a crawl.
          MemoryFiles{"memory.high", "memory.current", "active_file", "inactive_file"},
          MemoryFiles{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_active_file",
                      "total_inactive_file"}}) {
      room = std::min(room, room_in(group, files).value_or(room));
    }
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    // Thread stacks and malloc arenas take a good part of the address space.
    constexpr rlim_t kUsableQuarters = 3;
    if (getrlimit(resource, &limit) == 0)
      room = std::min(room, limit.rlim_cur / 4 * kUsableQuarters);
  }
  return room;
}

std::uint64_t peak_resident_bytes() {
  return number_in("/proc/self/status", "VmHWM").value_or(0) * 1024;
}

unsigned usable_cores(const path& root) {
  auto cores = static_cast<std::uint64_t>(tbb::info::default_concurrency());
  for (const path& group : control_groups(root, "cpu")) {
    auto quota = number_in(group / "cpu.cfs_quota_us");
    std::uint64_t period = quota ? number_in(group / "cpu.cfs_period_us").value_or(0) : 0;
    if (const auto both = text_after(group / "cpu.max", "")) {
      quota = leading_number(*both);
      period = leading_number(both->substr(both->find(' ') + 1)).value_or(0);
    }
    if (quota && period > 0) cores = std::min(cores, (*quota + period - 1) / period);
  }
  return static_cast<unsigned>(std::max<std::uint64_t>(cores, 1));
}

std::string cpu_name() { return text_after("/proc/cpuinfo", "model name").value_or("unknown"); }

}  // namespace strata::detail
