#pragma once

#include <functional>
#include <memory>

namespace strata::detail {

/// As `std::call_once`, but the threads that wait join the parallel loops of the one that works.
class JointOnce {
 public:
  JointOnce();
  ~JointOnce();

  /// If `work` throws, the next caller runs its own.
  void call(const std::function<void()>& work) const;

 private:
  struct Flag;
  std::unique_ptr<Flag> flag_;
};

}  // namespace strata::detail
