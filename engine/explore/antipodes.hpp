#pragma once

#include <cstddef>
#include <vector>

#include "engine/core/levels.hpp"

namespace strata::detail {

/// The `count` least states of the search's last layer, in ascending order.
std::vector<Word> least_states(LayerSearch& search, std::size_t width, std::size_t count);

/// The same among states that lie one after another.
std::vector<Word> least_states(std::span<const Word> states, std::size_t width, std::size_t count);

}  // namespace strata::detail
