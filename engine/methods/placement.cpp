#include <stdexcept>
#include <string>

#include "engine/methods/plan.hpp"
#include "engine/methods/tiled/cluster/cluster_search.hpp"
#include "engine/methods/tiled/disk/disk_search.hpp"

namespace strata::detail {
namespace {

void require_tiles(const Space& space, const SearchRequest& request) {
  const std::string user = request.cluster != nullptr ? "a search over ranks" : "a work folder";
  if (request.method != Method::automatic && request.method != Method::tiled) {
    throw std::invalid_argument(user + " needs the tiled method, not the " +
                                std::string(name_of(request.method)) + " one");
  }
  if (const auto offer = space.tiling(); !offer.build) {
    throw std::invalid_argument(
        user + " needs the tiled method, which does not fit this puzzle: " + offer.refusal);
  }
}

/// What the tiled search holds apart from its planes.
double bytes_beside_planes(const Plan& plan) {
  return plan.memory_bytes - plan.size / 8 * plan.planes();
}

Plan plan_on_disk(const Space& space, const SearchRequest& request, const MemoryBudget& memory) {
  Plan plan = plan_tiled(space, request);
  const double tables = bytes_beside_planes(plan);
  plan.on_disk = true;
  plan.disk_bytes = plan.size / 8 * static_cast<double>(plan.stored_planes());
  plan.memory_bytes = tables + DiskSearch::bytes_for(plan.size / 8, space.tiling().tiles,
                                                     static_cast<double>(memory.left()) - tables);
  return plan;
}

bool fits(const Plan& plan, const MemoryBudget& memory) {
  return plan.memory_bytes <= static_cast<double>(memory.left());
}

std::string shortage(const SearchRequest& request, const Plan& plan, const MemoryBudget& memory) {
  const std::string needed = describe_bytes(memory.total_for(plan.memory_bytes));
  const std::string budget = describe_bytes(static_cast<double>(memory.total()));
  if (const Cluster& cluster = request.ranks(); cluster.size() > 1) {
    return "not enough memory: each of the " + std::to_string(cluster.size()) + " ranks needs " +
           needed + ", and the budget of rank " + std::to_string(cluster.rank()) + " is " + budget +
           ". Try more machines";
  }
  const char* limit = request.max_depth ? "a lower depth limit" : "a depth limit";
  return "not enough memory: the " + std::string(name_of(plan.method)) + " search needs " + needed +
         ", and the budget is " + budget + ". Try more memory or " +
         (request.method == Method::automatic ? limit : "another method");
}

}  // namespace

bool is_too_small_to_share(const Space& space, const SearchRequest& request,
                           const Context& context) {
  // A longer search is worth sharing, even by a slower method.
  constexpr double kMostNanoseconds = 10e9;
  if (request.cluster == nullptr || !request.work_folder.empty()) return false;
  require_tiles(space, request);
  const Plan alone = plan_search(space, request, context);
  return alone.method != Method::tiled && alone.nanoseconds < kMostNanoseconds &&
         fits(alone, context.memory);
}

Plan place_search(const Space& space, const SearchRequest& request, const Context& context) {
  if (request.work_folder.empty() && request.cluster == nullptr) {
    return plan_search(space, request, context);
  }
  require_tiles(space, request);
  Plan plan = plan_tiled(space, request);
  if (const auto ranks = static_cast<double>(request.ranks().size()); ranks > 1) {
    plan.memory_bytes =
        bytes_beside_planes(plan) +
        ClusterSearch::bytes_for(plan.size / 8, plan.planes(), space.tiling().tiles, ranks);
  } else if (!request.work_folder.empty() && !fits(plan, context.memory)) {
    return plan_on_disk(space, request, context.memory);
  }
  if (!request.work_folder.empty()) {
    plan.disk_bytes = plan.size / 8 * static_cast<double>(plan.stored_planes());
  }
  return plan;
}

void require_room(const Space& space, const SearchRequest& request, const Plan& plan,
                  const MemoryBudget& memory) {
  if (fits(plan, memory)) return;
  if (plan.on_disk) DiskSearch::refuse(plan.memory_bytes, memory);
  const bool may_tile = request.method == Method::automatic || request.method == Method::tiled;
  if (may_tile && space.tiling().build) {
    const Plan on_disk = plan_on_disk(space, request, memory);
    if (fits(on_disk, memory))
      throw FitsOnDisk(shortage(request, plan, memory), on_disk.disk_bytes);
  }
  throw OutOfMemory(shortage(request, plan, memory));
}

}  // namespace strata::detail
