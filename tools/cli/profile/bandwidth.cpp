#include "tools/cli/profile/bandwidth.hpp"

#include <algorithm>
#include <cstring>

#include "engine/core/context.hpp"
#include "engine/core/machine.hpp"

namespace strata::cli {

double copy_bandwidth(unsigned threads, detail::MemoryBudget& memory) {
  constexpr int kCopies = 4;
  constexpr std::uint64_t kMebibyte = 1 << 20;
  // Well past the caches, which grow with the cores.
  const std::uint64_t wanted = std::clamp(16 * detail::usable_cores(), 256U, 2048U) * kMebibyte;
  const std::size_t bytes = std::min(wanted, memory.left() / 2);
  const detail::Buffer<char> from(memory, bytes);
  const detail::Buffer<char> to(memory, bytes);
  const auto seconds_for = [&](const detail::ChunkBody& body) {
    const detail::Stopwatch watch;
    detail::for_each_chunk({memory}, {.name = "copy", .count = bytes, .grain = kMebibyte}, body);
    return watch.seconds();
  };

  double best = 0;
  detail::with_threads(threads, [&] {
    // Pages that were never written would all be the kernel's one page of zeros.
    seconds_for([&](std::size_t at, std::size_t end) { std::memset(&from[at], 1, end - at); });
    for (int copy = 0; copy < kCopies; ++copy) {
      const double seconds = seconds_for(
          [&](std::size_t at, std::size_t end) { std::memcpy(&to[at], &from[at], end - at); });
      best = std::max(best, 2 * static_cast<double>(bytes) / seconds);
    }
  });
  return best;
}

}  // namespace strata::cli
