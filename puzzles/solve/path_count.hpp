#pragma once

#include <string>

#include "engine/search/shortest_path_dag.hpp"

namespace strata::puzzles {

/// In decimal, since it can pass 64 bits.
std::string count_paths(detail::ShortestPathDag& dag);

}  // namespace strata::puzzles
