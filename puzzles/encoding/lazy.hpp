#pragma once

#include <atomic>
#include <mutex>

namespace strata::puzzles {

/// A value that is made when it is first wanted. Threads may share it.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) const {
    std::call_once(once_, [&] {
      value_ = make();
      is_made_ = true;
    });
    return value_;
  }

  bool is_made() const { return is_made_; }

 private:
  mutable std::once_flag once_;
  mutable std::atomic<bool> is_made_ = false;
  mutable T value_;
};

}  // namespace strata::puzzles
