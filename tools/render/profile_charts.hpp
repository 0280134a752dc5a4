// The charts of a profile report. Each is an SVG document, or empty if there is nothing to draw.
#pragma once

#include <span>
#include <string>

#include "tools/render/scaling.hpp"

namespace strata::cli {

/// Speed-up by thread count, beside the ideal.
std::string scaling_chart(std::span<const Scaling> sweep);

/// Time by depth, one line for each thread count.
std::string layer_time_chart(std::span<const Scaling> sweep);

/// Bytes touched each second by thread count, beside the machine's measured peak.
std::string bandwidth_chart(std::span<const Scaling> sweep);

}  // namespace strata::cli
