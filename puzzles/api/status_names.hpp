#pragma once

#include <array>
#include <string_view>

namespace strata::puzzles {

/// By Status.
inline constexpr std::array<std::string_view, 7> kStatusNames{
    "solved", "unreachable", "beyond-limit", "out-of-memory", "invalid", "timed-out", "too-hard"};

}  // namespace strata::puzzles
