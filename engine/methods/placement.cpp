#include "engine/methods/placement.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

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

std::string what_to_try(const Space& space, const SearchRequest& request) {
  if (request.method == Method::tiled) return "more memory, a work folder or another method";
  if (request.method != Method::automatic) return "more memory or another method";
  return std::string("more memory") + (space.tiling().build ? ", a work folder" : "") +
         (request.max_depth ? " or a lower depth limit" : " or a depth limit");
}

}  // namespace

bool is_too_small_to_share(const Space& space, const SearchRequest& request,
                           const Context& context) {
  constexpr double kMostNanoseconds = 10e9;
  if (request.cluster == nullptr || !request.work_folder.empty()) return false;
  require_tiles(space, request);
  const Plan alone = plan_search(space, request, context);
  return alone.method != Method::tiled && alone.nanoseconds < kMostNanoseconds &&
         alone.memory_bytes <= static_cast<double>(context.memory.left());
}

Plan place_search(const Space& space, const SearchRequest& request, const Context& context) {
  if (request.work_folder.empty() && request.cluster == nullptr) {
    return plan_search(space, request, context);
  }
  require_tiles(space, request);
  Plan plan = plan_tiled(space, request);
  const double plane = plan.size / 8;
  const double planes = plan.update == Update::always_in_place ? 1 : 2;
  const double tables = plan.memory_bytes - planes * plane;
  const double tiles = space.tiling().tiles;
  const auto room = static_cast<double>(context.memory.left());

  if (const auto ranks = static_cast<double>(request.ranks().size()); ranks > 1) {
    plan.memory_bytes = tables + ClusterSearch::bytes_for(plane, planes, tiles, ranks);
  } else if (!request.work_folder.empty() && plan.memory_bytes > room) {
    plan.on_disk = true;
    plan.memory_bytes = tables + DiskSearch::bytes_for(plane, tiles, room - tables);
  }
  if (!request.work_folder.empty())
    plan.disk_bytes = plane * static_cast<double>(plan.stored_planes());
  return plan;
}

void require_room(const Space& space, const SearchRequest& request, const Plan& plan,
                  const MemoryBudget& memory) {
  if (plan.memory_bytes <= static_cast<double>(memory.left())) return;
  if (plan.on_disk) DiskSearch::refuse(plan.memory_bytes, memory);
  const std::string needed = describe_bytes(MemoryBudget::total_for(plan.memory_bytes));
  const std::string budget = describe_bytes(static_cast<double>(memory.total()));
  const Cluster& cluster = request.ranks();
  if (cluster.size() == 1) {
    throw OutOfMemory("not enough memory: the " + std::string(name_of(plan.method)) +
                      " search needs " + needed + ", and the budget is " + budget + ". Try " +
                      what_to_try(space, request));
  }
  throw OutOfMemory("not enough memory: each of the " + std::to_string(cluster.size()) +
                    " ranks needs " + needed + ", and the budget of rank " +
                    std::to_string(cluster.rank()) + " is " + budget +
                    ". Try more machines, or one process with a work folder");
}

}  // namespace strata::detail
