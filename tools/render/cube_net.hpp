// A cube unfolded: U above F, then L, F, R and B in a row, and D below F.
// Facelets are as `Notation::facelets` gives them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tools/render/svg.hpp"

namespace strata::cli {

/// Each is `net_columns` wide. With `colour`, ANSI escapes give each letter its face's colour.
std::vector<std::string> net_lines(std::string_view facelets, bool colour);
std::size_t net_columns(std::string_view facelets);

/// `corner` is the net's top left.
void draw_net(Svg& svg, std::string_view facelets, Point corner);
Point net_size();

}  // namespace strata::cli
