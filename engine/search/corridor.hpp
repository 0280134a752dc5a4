// The states that lie on a case's paths of at most some length, which may be longer than the
// shortest. They are far fewer than the paths.
//
// A breadth-first search from the case keeps the states that are still near enough to the root. A
// second one, back from where the paths end, gives each its distance from there.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/search/state_list.hpp"

namespace strata::detail {

/// Says of each state whether its depth is at most `moves`.
using DepthTest =
    std::function<std::vector<bool>(std::span<const Word> states, std::uint32_t moves)>;

/// A state's depth in the list is its distance to the end of the paths, whichever way the space
/// looks. With no test, the first search keeps all that it finds. Throws OutOfMemory.
DepthList corridor_of(const Space& space, const Word* state, std::uint32_t length,
                      const DepthTest& test, const Context& context);

}  // namespace strata::detail
