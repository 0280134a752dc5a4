// Threads that wait on the disk or the network, so that TBB's threads need not.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace strata::detail {

class IoThreads {
 public:
  using Transfer = std::function<void(std::size_t)>;

  explicit IoThreads(std::size_t threads);

  /// The threads do `transfer(0)` to `transfer(count - 1)` while the caller does `work`, and then
  /// the caller helps. Returns, or throws what any of them threw, only when all have ended.
  void overlap(std::size_t count, const Transfer& transfer, const std::function<void()>& work);

 private:
  void do_transfers(std::unique_lock<std::mutex>& lock);
  void attempt(std::unique_lock<std::mutex>& lock, const std::function<void()>& work);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  const Transfer* transfer_ = nullptr;
  std::size_t count_ = 0;
  std::size_t begun_ = 0;
  std::size_t ended_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace strata::detail
