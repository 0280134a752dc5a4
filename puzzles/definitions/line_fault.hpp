#pragma once

#include <cstddef>
#include <stdexcept>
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

}  // namespace strata::puzzles
