#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace strata::puzzles {

/// Something that the user gave is wrong. The message names the place and the cause.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;

  InputError(const std::string& file, std::uint64_t line, const std::string& cause)
      : std::invalid_argument(file + ":" + std::to_string(line) + ": " + cause) {}
};

}  // namespace strata::puzzles
