#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace strata::puzzles {

/// Something that the user gave is wrong. The message names the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  InputError(const std::string& file, std::uint64_t line, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause) {}
};

}  // namespace strata::puzzles
