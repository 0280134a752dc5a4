// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/core/levels.hpp"
#include "engine/core/memory.hpp"

namespace strata::cli {

// The engine needs these two for its own messages.
using detail::describe_bytes;
using detail::name_of;

/// `3,674,160`.
std::string with_commas(std::uint64_t number);
std::string with_commas(std::string digits);

/// `412 ns`, `35.0 us`, `1.25 ms`, `12.5 s`, `3 min 05 s`, `2 h 07 min`. `-` if not finite.
std::string human_seconds(double seconds);

/// `12.5%`
std::string as_percent(double fraction);

/// `950 cases/s`, `1.25 G states/s`. `-` if not finite.
std::string human_rate(double per_second, std::string_view unit);

}  // namespace strata::cli
