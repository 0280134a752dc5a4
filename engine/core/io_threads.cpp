#include "engine/core/io_threads.hpp"

#include <utility>

namespace strata::detail {

IoThreads::IoThreads(std::size_t threads) {
  for (std::size_t i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      std::unique_lock lock(mutex_);
      while (changed_.wait(lock, stop, [&] { return begun_ < count_; })) do_transfers(lock);
    });
  }
}

void IoThreads::overlap(std::size_t count, const Transfer& transfer,
                        const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  transfer_ = &transfer;
  count_ = count;
  begun_ = ended_ = 0;
  changed_.notify_all();
  attempt(lock, work);
  do_transfers(lock);
  changed_.wait(lock, [&] { return ended_ == count_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void IoThreads::do_transfers(std::unique_lock<std::mutex>& lock) {
  while (begun_ < count_) {
    attempt(lock, [this, index = begun_++] { (*transfer_)(index); });
    if (++ended_ == count_) changed_.notify_all();
  }
}

void IoThreads::attempt(std::unique_lock<std::mutex>& lock, const std::function<void()>& work) {
  std::exception_ptr failure;
  lock.unlock();
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (!failure_) failure_ = std::move(failure);
}

}  // namespace strata::detail
