#include "engine/core/machine.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::detail {
namespace {

struct FakeRoot : testing::ScratchFolder {
  explicit FakeRoot(const std::string& groups) {
    put("proc/meminfo", "MemTotal:  900000 kB\nMemAvailable:     100000 kB\n");
    put("proc/self/cgroup", groups);
  }

  void put(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((path() / name).parent_path());
    write(name, text);
  }
};

TEST_CASE("with no container, the machine's own limits apply") {
  const FakeRoot root("0::/\n");
  root.put("sys/fs/cgroup/memory.max", "max\n");
  root.put("sys/fs/cgroup/cpu.max", "max 100000\n");
  CHECK(free_memory(root.path()) == 102'400'000);
  CHECK(usable_cores(root.path()) == usable_cores(root.path() / "nothing here"));
}

TEST_CASE("a version 2 control group limits its descendants, and its page cache gives way") {
  const FakeRoot root("0::/pod/job\n");
  root.put("sys/fs/cgroup/pod/memory.max", "50000000\n");
  root.put("sys/fs/cgroup/pod/memory.current", "30000000\n");
  root.put("sys/fs/cgroup/pod/memory.stat", "anon 1\ninactive_file 4000000\nactive_file 1000000\n");
  root.put("sys/fs/cgroup/pod/job/memory.max", "max\n");
  root.put("sys/fs/cgroup/pod/job/cpu.max", "50000 100000\n");
  CHECK(free_memory(root.path()) == 25'000'000);
  CHECK(usable_cores(root.path()) == 1);
}

TEST_CASE("version 1 control groups are read too") {
  const FakeRoot root("4:cpu,cpuacct:/job\n3:memory:/job\n");
  root.put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  root.put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "8000000\n");
  root.put("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "3000000\n");
  root.put("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
  root.put("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  CHECK(free_memory(root.path()) == 5'000'000);
  CHECK(usable_cores(root.path()) == 1);
}

TEST_CASE("the level at which a control group is throttled is a limit too") {
  const FakeRoot root("0::/job\n");
  root.put("sys/fs/cgroup/job/memory.max", "50000000\n");
  root.put("sys/fs/cgroup/job/memory.high", "20000000\n");
  root.put("sys/fs/cgroup/job/memory.current", "3000000\n");
  CHECK(free_memory(root.path()) == 17'000'000);
}

}  // namespace
}  // namespace strata::detail
