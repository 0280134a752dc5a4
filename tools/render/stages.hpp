// The stages of a run, in a user's terms. Each gathers the tasks of some of the engine's loops.
#pragma once

#include <map>
#include <string_view>

#include "tools/render/stats.hpp"

namespace strata::cli {

inline constexpr std::string_view kReadingStage = "read cases";
inline constexpr std::string_view kWritingStage = "write answers";

/// A task that belongs to no stage is one of its own.
std::string_view stage_of(std::string_view task);

/// A stage's entry in the glossary, or nothing.
std::string_view meaning_of(std::string_view stage);

std::map<std::string_view, TaskTotal> by_stage(const std::map<std::string_view, TaskTotal>& tasks);

}  // namespace strata::cli
