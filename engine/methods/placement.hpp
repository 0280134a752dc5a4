// Adds to a plan where the planes go: in memory, on disk, or over several processes.
#pragma once

#include <string>

#include "engine/methods/plan.hpp"

namespace strata::detail {

/// The search does not fit, but would if one process ran it with a work folder.
struct FitsOnDisk : OutOfMemory {
  FitsOnDisk(const std::string& message, double bytes) : OutOfMemory(message), disk_bytes(bytes) {}

  double disk_bytes;
};

/// The request is for a cluster, but one process would finish it soon, and sooner without tiles.
bool is_too_small_to_share(const Space& space, const SearchRequest& request,
                           const Context& context);

/// The plan's memory is each rank's. Throws std::invalid_argument if the request needs tiles that
/// it cannot have.
Plan place_search(const Space& space, const SearchRequest& request, const Context& context);

/// Throws OutOfMemory, saying what the search needs and what to try, if it does not fit.
void require_room(const Space& space, const SearchRequest& request, const Plan& plan,
                  const MemoryBudget& memory);

}  // namespace strata::detail
