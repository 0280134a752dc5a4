#include "engine/core/memory.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include <sys/mman.h>

#include "engine/core/machine.hpp"
#include "strata/options.hpp"

namespace strata::detail {
namespace {

/// Code, stacks and small allocations, which no lease covers.
constexpr std::uint64_t kProcessBytes = std::uint64_t{14} << 20;
/// The rest of the machine keeps a tenth of the free memory.
constexpr std::uint64_t kUsableTenths = 9;

std::size_t round_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit * unit;
}

void* map_pages(std::size_t bytes, int flags) {
  void* mapping =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return mapping == MAP_FAILED ? nullptr : mapping;
}

/// Starts on a huge page's boundary, since only whole aligned huge pages are used.
void* map_aligned(std::size_t bytes, Paging paging) {
  if (bytes < kHugePageBytes) return map_pages(bytes, paging == Paging::at_once ? MAP_POPULATE : 0);
  void* mapping = map_pages(bytes + kHugePageBytes, 0);
  if (mapping == nullptr) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapping);
  const std::size_t before = round_up(address, kHugePageBytes) - address;
  char* start = static_cast<char*>(mapping) + before;
  if (before > 0) munmap(mapping, before);
  munmap(start + bytes, kHugePageBytes - before);
  madvise(start, bytes, MADV_HUGEPAGE);
  return start;
}

}  // namespace

MemoryBudget::MemoryBudget(std::optional<std::uint64_t> bytes)
    : total_(std::min(bytes.value_or(UINT64_MAX), free_memory() / 10 * kUsableTenths)),
      limit_(total_ - std::min(kProcessBytes, total_ / 2)) {}

double MemoryBudget::total_for(double bytes) const {
  return bytes + std::max(std::min(bytes, static_cast<double>(kProcessBytes)),
                          static_cast<double>(least_process_bytes_));
}

void MemoryBudget::leave_to_process(std::uint64_t bytes) {
  if (total_ <= bytes + used()) {
    throw OutOfMemory("not enough memory: the budget is " +
                      describe_bytes(static_cast<double>(total_)) + ", and strata needs " +
                      describe_bytes(static_cast<double>(bytes + used())) + " before it searches");
  }
  least_process_bytes_ = bytes;
  limit_ = std::min(limit_, total_ - bytes);
}

void Lease::resize(std::uint64_t bytes) {
  std::uint64_t used = budget_->used();
  do {
    if (bytes > budget_->limit_ - (used - bytes_)) {
      throw OutOfMemory("out of memory: the search has outgrown its budget of " +
                        describe_bytes(static_cast<double>(budget_->total_)));
    }
  } while (!budget_->used_.compare_exchange_weak(used, used - bytes_ + bytes));
  bytes_ = bytes;
}

void FreeZeroed::operator()(void* memory) const {
  if (bytes < kSmallestMapping) {
    std::free(memory);
  } else {
    munmap(memory, round_up(bytes, kPageBytes));
  }
}

std::unique_ptr<void, FreeZeroed> allocate_zeroed(std::size_t bytes, Paging paging) {
  void* memory = bytes < kSmallestMapping ? std::calloc(bytes + 1, 1)
                                          : map_aligned(round_up(bytes, kPageBytes), paging);
  if (memory == nullptr) {
    throw OutOfMemory("out of memory: the system refused " +
                      describe_bytes(static_cast<double>(bytes)));
  }
  return {memory, FreeZeroed{bytes}};
}

std::string describe_bytes(double bytes) {
  constexpr std::array kUnits{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  if (bytes >= 999.5) return "over 1000 EiB";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.3g %s", bytes, kUnits[unit]);
  return text.data();
}

}  // namespace strata::detail
