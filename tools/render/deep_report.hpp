// The part of a profile that explains a deep search: its pattern tables and IDA*'s limits.
#pragma once

#include <string>
#include <vector>

#include "tools/render/plain_text.hpp"
#include "tools/render/profile.hpp"

namespace strata::cli {

/// The headings, then a row for each table.
std::vector<TableRow> pattern_table_rows(const SweepPoint& point);

/// What share of the run went into tables, and what IDA* did with them. `may_cache` says that
/// `--cache` would keep them.
std::vector<std::string> deep_notes(const SweepPoint& point, bool may_cache);

// Each is an SVG document, or empty if there is nothing to draw.

std::string table_time_chart(const SweepPoint& point);
/// The nodes of all the cases, by limit.
std::string limit_chart(const SweepPoint& point);

}  // namespace strata::cli
