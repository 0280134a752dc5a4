// Every JSON document, in one file because the library is slow to compile.
#pragma once

#include <string>

#include "tools/render/census.hpp"
#include "tools/render/plan.hpp"
#include "tools/render/stats.hpp"

namespace strata::cli {

std::string census_json(const CensusView& view);
std::string plan_json(const PlanView& view);
std::string stats_json(const StatsView& view);

}  // namespace strata::cli
