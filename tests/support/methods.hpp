#pragma once

#include <vector>

#include "engine/methods/tiled/tiling.hpp"
#include "strata/options.hpp"

namespace strata::testing {

inline std::vector<Method> fitting_methods(const detail::Space& space) {
  std::vector<Method> methods{Method::automatic, Method::hashed};
  if (space.ranking().build) methods.push_back(Method::ranked);
  if (space.tiling().build) methods.push_back(Method::tiled);
  return methods;
}

}  // namespace strata::testing
