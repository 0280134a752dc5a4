// Every large allocation is charged to a budget first, so a search fails before the kernel
// has to kill it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

namespace strata::detail {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
/// For a smaller array, the system calls cost more than `calloc`.
constexpr std::size_t kSmallestMapping = std::size_t{256} << 10;
/// The largest small page that Linux uses.
constexpr std::size_t kPageBytes = std::size_t{64} << 10;
/// Data that one thread writes slows the threads that read anything else within so many bytes: two
/// cache lines, since CPUs fetch them in pairs.
constexpr std::size_t kFalseSharingBytes = 128;

class MemoryBudget {
 public:
  /// No more than nine tenths of the free memory, whatever is asked for.
  explicit MemoryBudget(std::optional<std::uint64_t> bytes = std::nullopt);

  /// For a part of a run that must keep within so many bytes. The system is not asked.
  static MemoryBudget of_exactly(std::uint64_t bytes) { return {bytes, bytes}; }

  /// The budget of the whole process.
  std::uint64_t total() const { return total_; }
  /// What can be charged: the total less a share for code, stacks and small allocations.
  std::uint64_t limit() const { return limit_; }
  std::uint64_t used() const { return used_.load(std::memory_order_relaxed); }
  std::uint64_t left() const { return limit_ - used(); }
  /// So many bytes are left, even if they are an estimate that is well short.
  bool has_ample_room(double bytes) const { return 1.5 * bytes < static_cast<double>(left()); }

  /// The least total whose limit covers this many bytes.
  double total_for(double bytes) const;
  /// For a budget that covers a whole process: leaves it at least so many bytes.
  /// Throws OutOfMemory if that is all.
  void leave_to_process(std::uint64_t bytes);

 private:
  friend class Lease;

  MemoryBudget(std::uint64_t total, std::uint64_t limit) : total_(total), limit_(limit) {}

  std::uint64_t total_;
  std::uint64_t limit_;
  std::uint64_t least_process_bytes_ = 0;
  std::atomic<std::uint64_t> used_ = 0;
};

/// Bytes held against a budget until the lease ends.
class Lease {
 public:
  Lease() = default;
  /// Throws OutOfMemory.
  Lease(MemoryBudget& budget, std::uint64_t bytes) : budget_(&budget) { resize(bytes); }
  Lease(Lease&& other) noexcept { *this = std::move(other); }
  Lease& operator=(Lease&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Lease() {
    if (budget_ != nullptr) budget_->used_ -= bytes_;
  }

  /// Throws OutOfMemory, and then holds what it held.
  void resize(std::uint64_t bytes);
  std::uint64_t bytes() const { return bytes_; }

 private:
  MemoryBudget* budget_ = nullptr;
  std::uint64_t bytes_ = 0;
};

struct FreeZeroed {
  std::size_t bytes = 0;
  void operator()(void* memory) const;
};

/// Who gets the pages of an array that is too small for a huge one.
enum class Paging : std::uint8_t {
  /// In one call, which is far cheaper than a fault for each.
  at_once,
  /// The caller will, with `place_pages`.
  by_caller,
};

/// Large arrays come straight from the kernel, so the thread that first uses a page zeroes it.
std::unique_ptr<void, FreeZeroed> allocate_zeroed(std::size_t bytes,
                                                  Paging paging = Paging::at_once);

/// A zeroed array of fixed size. For one that all the threads use at random, see `shared_buffer`.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(MemoryBudget& budget, std::size_t size, Paging paging = Paging::at_once)
      : lease_(budget, size * sizeof(T)),
        memory_(allocate_zeroed(size * sizeof(T), paging)),
        size_(size) {}
  /// For an owner that has its own lease.
  explicit Buffer(std::size_t size, Paging paging = Paging::at_once)
      : memory_(allocate_zeroed(size * sizeof(T), paging)), size_(size) {}

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::size_t size() const { return size_; }
  T& operator[](std::size_t i) const { return data()[i]; }
  std::span<T> span() const { return {data(), size_}; }

  /// Takes an array of the same size from elsewhere, in place of its own.
  void replace(std::shared_ptr<T> array) { memory_ = std::move(array); }

 private:
  Lease lease_;
  std::shared_ptr<void> memory_;
  std::size_t size_ = 0;
};

/// `1.55 GiB`
std::string describe_bytes(double bytes);

}  // namespace strata::detail
