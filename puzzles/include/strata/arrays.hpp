// What the array calls of <strata/puzzles.hpp> take and give.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace strata {

/// An array of any type of integer, with a state in each row and a code for each slot.
struct CodeRows {
  std::size_t rows = 0;
  /// Copies one row. Any thread may call it.
  std::function<void(std::size_t row, std::span<std::int64_t> codes)> read;
};

namespace detail {
using ArrayMemory = std::unique_ptr<void, std::function<void(void*)>>;
/// Zeros that nothing has touched yet, so the threads that fill an array share its page faults.
ArrayMemory array_memory(std::size_t bytes);
}  // namespace detail

/// Numbers that lie row after row.
template <class Value>
class Array {
 public:
  Array() = default;
  /// All zero. Throws OutOfMemory.
  Array(std::size_t rows, std::size_t columns)
      : rows_(rows),
        columns_(columns),
        memory_(detail::array_memory(rows * columns * sizeof(Value))) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::span<Value> values() { return {static_cast<Value*>(memory_.get()), rows_ * columns_}; }
  std::span<const Value> values() const {
    return {static_cast<const Value*>(memory_.get()), rows_ * columns_};
  }
  std::span<Value> operator[](std::size_t row) {
    return values().subspan(row * columns_, columns_);
  }
  std::span<const Value> operator[](std::size_t row) const {
    return values().subspan(row * columns_, columns_);
  }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  detail::ArrayMemory memory_;
};

/// Is told how many more rows are done, by one thread at a time.
using OnRows = std::function<void(std::size_t rows)>;

/// Pads a path. To apply it changes nothing.
inline constexpr std::int32_t kNoMove = -1;

/// Pattern tables of this size are built within a second.
inline constexpr std::uint64_t kBoundTableBytes = std::uint64_t{32} << 20;

}  // namespace strata
