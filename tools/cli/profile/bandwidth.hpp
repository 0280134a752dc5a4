#pragma once

#include "engine/core/memory.hpp"

namespace strata::cli {

/// The bytes a second that a plain copy on this many threads reads and writes, at its best.
double copy_bandwidth(unsigned threads, detail::MemoryBudget& memory);

}  // namespace strata::cli
