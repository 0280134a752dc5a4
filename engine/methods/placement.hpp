// Adds to a plan where the planes go: in memory, on disk, or over several processes.
#pragma once

#include <cstddef>

#include "engine/methods/plan.hpp"
#include "engine/methods/request.hpp"

namespace strata::detail {

struct Placement {
  /// Its memory is each rank's.
  Plan plan;
  bool on_disk = false;
  /// How many planes the work folder may come to hold.
  std::size_t stored_planes = 0;
};

/// The request is for a cluster, but one process would finish it soon, and sooner without tiles.
bool is_too_small_to_share(const Space& space, const SearchRequest& request,
                           const Context& context);

/// Throws std::invalid_argument if the request needs tiles that it cannot have.
Placement place_search(const Space& space, const SearchRequest& request, const Context& context);

/// Throws OutOfMemory, saying what the search needs and what to try, if it does not fit.
void require_room(const Space& space, const SearchRequest& request, const Placement& placement,
                  const MemoryBudget& memory);

}  // namespace strata::detail
