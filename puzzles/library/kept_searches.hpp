// Which searches round other ends than the goal are kept for later batches.
#pragma once

#include <cstddef>

#include "engine/core/context.hpp"

namespace strata::puzzles {

inline constexpr std::size_t kMostKeptSearches = 64;
inline constexpr std::size_t kFewestCasesToKeep = 4;

/// Whether a search that serves `cases` should join the `kept` ones.
inline bool is_worth_keeping(std::size_t cases, std::size_t kept, const detail::Context& context) {
  return cases >= kFewestCasesToKeep && kept < kMostKeptSearches &&
         context.memory.used() < context.memory.limit() / 2;
}

}  // namespace strata::puzzles
