#pragma once

#include <mutex>

namespace strata::puzzles {

/// A value that is made when it is first wanted. Threads may share it.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) const {
    std::call_once(once_, [&] { value_ = make(); });
    return value_;
  }

 private:
  mutable std::once_flag once_;
  mutable T value_;
};

}  // namespace strata::puzzles
