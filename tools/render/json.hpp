// Every JSON document, in one file because the library is slow to compile.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tools/render/census.hpp"
#include "tools/render/profile.hpp"
#include "tools/render/stats.hpp"

namespace strata::cli {

std::string census_json(const CensusView& view);
std::string plan_json(const puzzles::CensusPlan& view);
std::string stats_json(const StatsView& view);
std::string profile_json(const ProfileView& view);
/// Reads what `profile_json` wrote, or throws std::invalid_argument.
Baseline read_baseline(const std::string& path);
/// Chrome's trace event format, in pieces.
void write_trace_json(const TraceView& view, const std::function<void(std::string_view)>& write);

}  // namespace strata::cli
