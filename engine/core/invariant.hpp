#pragma once

#include <stdexcept>
#include <string>

namespace strata::detail {

/// A fault in strata itself, which no input should be able to cause.
class BrokenInvariant : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_broken_invariant(const char* expected) {
  throw BrokenInvariant(std::string("expected that ") + expected);
}

/// Checked in every build, wherever going on could give a wrong answer.
inline void invariant(bool holds, const char* expected) {
  if (!holds) [[unlikely]] {
    throw_broken_invariant(expected);
  }
}

}  // namespace strata::detail
