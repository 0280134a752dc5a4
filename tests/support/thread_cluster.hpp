// A cluster whose ranks are threads. As in MPI, a send may last until it has been received.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/methods/tiled/cluster/cluster.hpp"

namespace strata::testing {

class ThreadCluster final : public detail::Cluster {
 public:
  /// Runs `work` on every rank. Returns the failure that each ended with, or an empty text.
  static std::vector<std::string> run(std::size_t ranks,
                                      const std::function<void(Cluster&)>& work) {
    Post post;
    std::vector<std::string> failures(ranks);
    std::vector<std::jthread> threads(ranks);
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      threads[rank] = std::jthread([&, rank] {
        ThreadCluster cluster(post, rank, ranks);
        try {
          work(cluster);
          cluster.barrier();
        } catch (const std::exception& error) {
          failures[rank] = cluster.give_up({1, error.what()}).message;
        }
      });
    }
    threads.clear();
    return failures;
  }

  std::size_t rank() const override { return rank_; }
  std::size_t size() const override { return size_; }

  void exchange(std::size_t to, std::span<const std::byte> out, std::size_t from,
                std::span<std::byte> in) override {
    std::unique_lock lock(post_.mutex);
    std::span<const std::byte>& sent = post_.letters[{rank_, to}];
    std::span<const std::byte>& awaited = post_.letters[{from, rank_}];
    sent = out;
    post_.changed.notify_all();
    if (!in.empty()) {
      post_.changed.wait(lock, [&] { return !awaited.empty(); });
      if (awaited.size() != in.size()) std::terminate();  // the ranks are out of step
      std::ranges::copy(std::exchange(awaited, {}), in.begin());
      post_.changed.notify_all();
    }
    post_.changed.wait(lock, [&] { return sent.empty(); });
  }

 private:
  struct Post {
    std::mutex mutex;
    std::condition_variable changed;
    std::map<std::pair<std::size_t, std::size_t>, std::span<const std::byte>> letters;
  };

  ThreadCluster(Post& post, std::size_t rank, std::size_t size)
      : post_(post), rank_(rank), size_(size) {}

  Post& post_;
  std::size_t rank_;
  std::size_t size_;
};

}  // namespace strata::testing
