// Picks the method for a search from its estimated time and memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/core/context.hpp"
#include "engine/methods/request.hpp"
#include "engine/methods/tiled/planes.hpp"
#include "strata/detail/space.hpp"

namespace strata::detail {

struct Plan {
  Method method = Method::hashed;
  /// The estimated work, as time on one core.
  double nanoseconds = 0;
  /// What will be charged to the budget. For a hashed search of unknown size, the least.
  double memory_bytes = 0;
  double disk_bytes = 0;
  /// The indices of a dense search, or the states of a hashed one: 0 if there is not even a guess.
  double size = 0;
  bool size_is_known = true;
  /// For a tiled search, a guess at how many times it passes over each tile.
  double passes = 0;
  /// Empty for a hashed search.
  std::string layout;
  Update update = Update::keeping_the_old;
  bool on_disk = false;

  double planes() const { return update == Update::always_in_place ? 1 : 2; }
  /// In a work folder: the checkpoint and its successor; on disk, also the layer between them.
  std::size_t stored_planes() const { return on_disk ? 3 : 2; }
};

/// The time that a hashed search takes for each state that it expands.
double hashed_nanoseconds(const Graph& graph);

/// The quickest ranked or tiled search that the request allows, if one fits in `bytes`.
/// Throws std::invalid_argument if the request names a method that the puzzle does not have.
std::optional<Plan> plan_dense(const Space& space, const SearchRequest& request, double bytes);

/// For a puzzle that has tiles, whatever method the request names.
Plan plan_tiled(const Space& space, const SearchRequest& request);

/// The quickest search that fits in the budget or, if none does, the smallest. Throws likewise.
Plan plan_search(const Space& space, const SearchRequest& request, const Context& context);

}  // namespace strata::detail
