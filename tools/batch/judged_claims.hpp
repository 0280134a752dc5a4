// Answers in a judge's format. A judge compares bytes, so nothing is tidied.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/batch/judges.hpp"

namespace strata::batch {

struct Claim;

/// The line is a whole answer, with no distance or path.
bool is_judges_status(std::string_view line, const Judge& judge);

Claim read_judged(std::string_view answer, const Judge& judge);

/// The lines that the judge expects, in quotes. `distance` is empty if the case has no path.
std::string expected_by(const Judge& judge, std::uint64_t case_number,
                        std::optional<std::uint32_t> distance, std::string_view letters);

}  // namespace strata::batch
