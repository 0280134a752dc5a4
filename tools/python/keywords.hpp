// Keyword arguments come as text, and are read as the command reads the flags of those names.
#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <string>

#include "puzzles/sampling/draw_cases.hpp"
#include "strata/load_options.hpp"
#include "strata/puzzles.hpp"

namespace strata::python {

/// Only those that were given.
using Keywords = std::map<std::string, std::string>;

// These throw std::invalid_argument, which names the keyword.
LoadOptions load_options(const Keywords& keywords);
Options search_options(const Keywords& keywords, std::stop_token stop);
Query query_of(const Keywords& keywords);
puzzles::DrawRequest draw_request(const Keywords& keywords);
std::uint64_t table_bytes(const Keywords& keywords);

}  // namespace strata::python
