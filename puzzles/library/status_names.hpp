#pragma once

#include <array>
#include <string_view>

namespace strata::puzzles {

/// By Status.
inline constexpr std::array<std::string_view, 6> kStatusNames{
    "solved", "unreachable", "beyond-limit", "out-of-memory", "invalid", "timed-out"};

}  // namespace strata::puzzles
