#include "engine/core/shared_buffer.hpp"

#include <algorithm>
#include <climits>
#include <cstdint>

#include <linux/mempolicy.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace strata::detail {
namespace {

void touch(std::span<std::byte> bytes) {
  constexpr std::size_t kSmallestPage = 4096;
  for (std::size_t at = 0; at < bytes.size(); at += kSmallestPage) {
    // A write that changes nothing, and has no read before it.
    __sync_val_compare_and_swap(reinterpret_cast<volatile char*>(&bytes[at]), 0, 0);
  }
}

/// Only a hint: a kernel before 5.14 refuses it, and the pages then come as they are used.
void populate(std::span<std::byte> pages) {
  constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which older headers lack
  madvise(pages.data(), pages.size(), kPopulateWrite);
}

}  // namespace

// Only a hint: a container may forbid these calls, and the parallel writes then spread the pages.
void interleave_pages(std::span<std::byte> pages) {
  if (pages.size() < kHugePageBytes || running_at_once(SIZE_MAX) == 1) return;
  static const std::vector<NumaNode> kNodes = numa_nodes(allowed_cpus());
  const std::vector<unsigned> nodes = nodes_to_interleave(kNodes, running_at_once(SIZE_MAX));
  if (nodes.empty()) return;
  // A policy that the user has set, as with numactl, stands.
  int policy = MPOL_DEFAULT;
  if (syscall(SYS_get_mempolicy, &policy, nullptr, 0UL, nullptr, 0UL) != 0 ||
      policy != MPOL_DEFAULT)
    return;
  constexpr std::size_t kBits = CHAR_BIT * sizeof(unsigned long);
  std::vector<unsigned long> mask(nodes.back() / kBits + 1);
  for (const unsigned node : nodes) mask[node / kBits] |= 1UL << node % kBits;
  // The kernel reads one bit fewer than it is told.
  syscall(SYS_mbind, pages.data(), pages.size(), MPOL_INTERLEAVE, mask.data(),
          mask.size() * kBits + 1, 0U);
}

std::vector<unsigned> nodes_to_interleave(std::span<const NumaNode> nodes, std::size_t threads) {
  const auto has_room = [&](const NumaNode& node) { return node.cpus >= threads; };
  if (nodes.size() < 2 || std::ranges::any_of(nodes, has_room)) return {};
  std::vector<unsigned> ids(nodes.size());
  std::ranges::transform(nodes, ids.begin(), &NumaNode::id);
  return ids;
}

void place_pages(const Context& context, std::span<std::byte> buffer) {
  if (buffer.size() < kHugePageBytes) {
    // Only a mapping starts on a page.
    const auto fetch = buffer.size() < kSmallestMapping ? touch : populate;
    return for_each_step(divide_up(buffer.size(), kPageBytes), 1, context.stop, [&](std::size_t i) {
      const std::span rest = buffer.subspan(i * kPageBytes);
      fetch(rest.first(std::min(rest.size(), kPageBytes)));
    });
  }
  interleave_pages(buffer);
  const Loop loop{"clear memory", divide_up(buffer.size(), kHugePageBytes)};
  for_each_chunk(context, loop, [&](std::size_t begin, std::size_t end) {
    const std::size_t stop = std::min(end * kHugePageBytes, buffer.size());
    touch(buffer.first(stop).subspan(begin * kHugePageBytes));
  });
}

}  // namespace strata::detail
