#include "tools/cli/profile/hardware.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <map>
#include <sstream>
#include <tuple>

#include <fmt/format.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>
#include <unistd.h>

#include "engine/core/cpus.hpp"

namespace strata::cli {
namespace {

/// Binds each thread as it enters the arena, and frees it as it leaves.
class Pinner final : public tbb::task_scheduler_observer {
 public:
  Pinner(tbb::task_arena& arena, std::span<const Cpu> pins)
      : task_scheduler_observer(arena), pins_(pins) {
    observe(!pins.empty());
  }
  ~Pinner() override { observe(false); }

  void on_scheduler_entry(bool /*is_worker*/) override {
    const auto slot = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
    detail::run_only_on({&pins_[slot % pins_.size()].id, 1});
  }
  void on_scheduler_exit(bool /*is_worker*/) override { detail::run_only_on(all_); }

 private:
  std::span<const Cpu> pins_;
  std::vector<unsigned> all_ = detail::allowed_cpus();
};

}  // namespace

std::vector<Cpu> pinning_order(std::span<const unsigned> cpus, const std::filesystem::path& sysfs) {
  std::vector<Cpu> order;
  std::map<std::pair<int, int>, unsigned> threads_of_core;
  for (const unsigned id : cpus) {
    Cpu& cpu = order.emplace_back(Cpu{.id = id, .core = static_cast<int>(id)});
    const std::filesystem::path topology = sysfs / fmt::format("cpu{}/topology", id);
    std::ifstream(topology / "physical_package_id") >> cpu.socket;
    std::ifstream(topology / "core_id") >> cpu.core;
    cpu.sibling = threads_of_core[{cpu.socket, cpu.core}]++;
  }
  std::ranges::sort(order, {},
                    [](const Cpu& cpu) { return std::tuple(cpu.sibling, cpu.socket, cpu.core); });
  return order;
}

void run_pinned(unsigned threads, std::span<const Cpu> pins, const std::function<void()>& work) {
  tbb::task_arena arena(static_cast<int>(threads));
  const Pinner pinner(arena, pins);
  arena.execute(work);
}

double seconds_used_by_others(std::span<const unsigned> cpus) {
  double ticks = 0;
  std::ifstream stat("/proc/stat");
  for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
    if (line.starts_with("cpu ")) continue;  // the sum of them all
    unsigned cpu = 0;
    std::array<double, 8> columns{};
    std::istringstream fields(line.substr(3));
    fields >> cpu;
    for (double& column : columns) fields >> column;
    const auto [user, nice, system, idle, waiting, irq, soft_irq, stolen] = columns;
    if (std::ranges::binary_search(cpus, cpu)) ticks += user + nice + system + stolen;
  }
  return ticks / static_cast<double>(sysconf(_SC_CLK_TCK)) -
         static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

}  // namespace strata::cli
