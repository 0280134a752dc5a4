#include "engine/methods/tiled/cluster/cluster.hpp"

#include <algorithm>
#include <cstdint>

#include "engine/core/invariant.hpp"

namespace strata::detail {
namespace {

class OneProcess final : public Cluster {
 public:
  std::size_t rank() const override { return 0; }
  std::size_t size() const override { return 1; }
  void exchange(std::size_t /*to*/, std::span<const std::byte> /*out*/, std::size_t /*from*/,
                std::span<std::byte> /*in*/) override {
    throw_broken_invariant("there is another rank to exchange with");
  }
};

struct GatherHeader {
  std::int64_t code;
  std::uint64_t bytes;
};

}  // namespace

Cluster& Cluster::alone() {
  static OneProcess cluster;
  return cluster;
}

RankFailure Cluster::give_up(const RankFailure& own) {
  if (size() == 1) return own;
  if (!failure_) all_gather(own.code, std::as_bytes(std::span(own.message)));
  return *failure_;
}

std::vector<std::byte> Cluster::all_gather(int code, std::span<const std::byte> own) {
  std::vector<GatherHeader> headers(size(), {code, own.size()});
  for (std::size_t step = 1; step < size(); ++step) {
    exchange(ahead(step), std::as_bytes(std::span(&headers[rank()], 1)), behind(step),
             std::as_writable_bytes(std::span(&headers[behind(step)], 1)));
  }
  std::vector<std::size_t> starts{0};
  for (const GatherHeader& header : headers) starts.push_back(starts.back() + header.bytes);
  std::vector<std::byte> all(starts.back());
  const auto part = [&](std::size_t of) {
    return std::span(all).subspan(starts[of], headers[of].bytes);
  };
  std::ranges::copy(own, part(rank()).begin());
  for (std::size_t step = 1; step < size(); ++step) {
    exchange(ahead(step), own, behind(step), part(behind(step)));
  }
  for (std::size_t of = 0; of < size() && !failure_; ++of) {
    if (headers[of].code == 0) continue;
    failure_ = {static_cast<int>(headers[of].code),
                {reinterpret_cast<const char*>(part(of).data()), part(of).size()}};
  }
  return all;
}

}  // namespace strata::detail
