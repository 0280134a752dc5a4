// The processes that share a search, called ranks. They all run the same code, and so make the
// same calls here in the same order.
//
// A rank may throw anywhere between those calls, if whoever catches it then calls `give_up`. That
// takes the place of the others' next `gather`, which throws, and so no rank is left waiting.
#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace strata::detail {

struct RankFailure {
  /// Not zero. What it means is the caller's business.
  int code = 1;
  std::string message;
};

class Cluster {
 public:
  virtual ~Cluster() = default;
  /// A cluster of this process only.
  static Cluster& alone();

  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;
  /// Sends to one other rank while it receives from another. Both ends know the length, and an
  /// empty message is not sent. Any thread may call it, but only one at a time. Between a `gather`
  /// and the exchanges that follow it, nothing may throw.
  virtual void exchange(std::size_t to, std::span<const std::byte> out, std::size_t from,
                        std::span<std::byte> in) = 0;

  bool leads() const { return rank() == 0; }
  /// In a round of steps 1 to `size() - 1`, each rank sends to every other once.
  std::size_t ahead(std::size_t step) const { return (rank() + step) % size(); }
  std::size_t behind(std::size_t step) const { return (rank() + size() - step) % size(); }

  /// Every rank's items, in the order of the ranks. Throws if one has given up.
  template <class T>
  std::vector<std::remove_const_t<T>> gather(std::span<T> own) {
    const std::vector<std::byte> bytes = all_gather(0, std::as_bytes(own));
    if (failure_) throw std::runtime_error(failure_->message);
    std::vector<std::remove_const_t<T>> items(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
    return items;
  }
  template <class T>
  std::vector<T> gather_one(const T& own) {
    return gather(std::span(&own, 1));
  }
  /// Rank 0's opinion, for every rank to act on.
  bool broadcast(bool own) { return gather_one(static_cast<char>(own)).front() != 0; }
  /// Waits for every rank to get this far.
  void barrier() { gather(std::span<std::byte>()); }

  /// Returns the failure that ends the job, the same on every rank: that of the lowest rank among
  /// the first to give up.
  RankFailure give_up(const RankFailure& own);

 private:
  std::vector<std::byte> all_gather(int code, std::span<const std::byte> own);

  std::optional<RankFailure> failure_;
};

}  // namespace strata::detail
