#pragma once

#include <atomic>
#include <cstdint>

#include "engine/core/memory.hpp"

namespace strata::detail {

/// A count that all the threads add to, in cache lines that hold nothing else.
struct alignas(kFalseSharingBytes) SharedCounter : std::atomic<std::uint64_t> {
  SharedCounter() : atomic(0) {}
  using atomic::operator=;
};

}  // namespace strata::detail
