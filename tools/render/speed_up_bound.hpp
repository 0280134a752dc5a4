// What a profile's work and span allow, as a table and in words.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/render/plain_text.hpp"
#include "tools/render/scaling.hpp"

namespace strata::cli {

/// The bound is given for these counts of threads, and for those of the sweep.
inline constexpr std::array kBoundedThreads{8U, 32U, 128U};

/// The most by which so many threads, which the span was measured for, could beat one.
double speed_up_bound(const detail::WorkSpan& work, unsigned threads);

/// The stage with the largest part of the span.
std::string_view span_stage(const detail::WorkSpan& work);

/// The headings, then each count's bound beside its measured speed-up, if it has one.
std::vector<TableRow> bound_table(const detail::WorkSpan& work, std::span<const Scaling> sweep);

std::vector<std::string> bound_notes(const ProfileView& view, std::span<const Scaling> sweep);

}  // namespace strata::cli
