// What every format refuses. Each check comes before the memory or the time is spent.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace strata::puzzles {

/// Thrown by the readers in this folder, which know the line but not the file. It never leaves
/// the folder: `load.cpp` and `scramble.cpp` turn it into what their callers expect.
class LineFault : public std::runtime_error {
 public:
  /// Lines count from 1.
  template <class... Values>
  LineFault(std::size_t line, fmt::format_string<Values...> cause, Values&&... values)
      : std::runtime_error(fmt::format(cause, std::forward<Values>(values)...)), line_(line) {}

  std::size_t line() const { return line_; }

 private:
  std::size_t line_;
};

inline constexpr std::size_t kMaxDefinitionBytes = std::size_t{4} << 20;
inline constexpr std::size_t kMaxNameBytes = 200;

/// How many moves a puzzle with this many slots may have.
std::size_t most_moves(std::size_t slots);

// These throw LineFault.
void check_slot_count(std::size_t slots, std::size_t line);
void check_move_count(std::uint64_t moves, std::size_t slots, std::size_t line);
void check_move_name(std::string_view name, std::size_t line);

/// Names and labels reach terminals and JSON, so they are short, printable UTF-8.
void check_name(std::string_view name, std::size_t line);

/// A label must also survive being written in a case.
void check_label(std::string_view label, std::size_t line);

}  // namespace strata::puzzles
