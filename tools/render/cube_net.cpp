#include "tools/render/cube_net.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace strata::cli {
namespace {

struct NetFace {
  char letter;
  /// Where it lies in the net, counted in faces.
  std::size_t row;
  std::size_t column;
  /// Those of competitions, with white on top and green in front. The first is of a terminal's 256.
  int terminal_colour;
  std::string_view colour;
};

/// In the order of the facelets.
constexpr std::array<NetFace, 6> kNetFaces{{{'U', 0, 1, 231, "#ffffff"},
                                            {'R', 1, 2, 196, "#d7191c"},
                                            {'F', 1, 1, 34, "#1faa4b"},
                                            {'D', 2, 1, 226, "#ffe119"},
                                            {'L', 1, 0, 208, "#ff8c1a"},
                                            {'B', 1, 3, 33, "#1f6fe0"}}};
constexpr std::size_t kNetRows = 3;
constexpr std::size_t kNetColumns = 4;

/// Two columns make a facelet about square.
constexpr std::size_t kFaceletColumns = 2;
constexpr double kFacePixels = 51;
constexpr double kFaceGapPixels = 4;

const NetFace& face_of(char letter) {
  return *std::ranges::find(kNetFaces, letter, &NetFace::letter);
}

/// How many facelets lie along an edge.
std::size_t side_of(std::string_view facelets) {
  return static_cast<std::size_t>(std::lround(std::sqrt(facelets.size() / kNetFaces.size())));
}

/// With the space before it.
std::size_t face_columns(std::string_view facelets) {
  return 1 + side_of(facelets) * kFaceletColumns;
}

std::string facelet_text(char letter, bool colour) {
  if (!colour) return {letter, ' '};
  return fmt::format("\x1b[38;5;16;48;5;{}m{} \x1b[0m", face_of(letter).terminal_colour, letter);
}

}  // namespace

std::size_t net_columns(std::string_view facelets) { return kNetColumns * face_columns(facelets); }

std::vector<std::string> net_lines(std::string_view facelets, bool colour) {
  const std::size_t side = side_of(facelets);
  std::vector parts(kNetRows * side,
                    std::vector(kNetColumns, std::string(face_columns(facelets), ' ')));
  for (std::size_t row = 0; row < kNetFaces.size() * side; ++row) {
    const NetFace& face = kNetFaces[row / side];
    std::string& part = parts[face.row * side + row % side][face.column];
    part = ' ';
    for (const char letter : facelets.substr(row * side, side))
      part += facelet_text(letter, colour);
  }
  std::vector<std::string> lines(parts.size());
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (const std::string& part : parts[line]) lines[line] += part;
  }
  return lines;
}

Point net_size() {
  constexpr double kPitch = kFacePixels + kFaceGapPixels;
  return {kNetColumns * kPitch - kFaceGapPixels, kNetRows * kPitch - kFaceGapPixels};
}

void draw_net(Svg& svg, std::string_view facelets, Point corner) {
  const std::size_t side = side_of(facelets);
  const double pixels = kFacePixels / static_cast<double>(side);
  const auto offset = [&](std::size_t face, std::size_t facelet) {
    return static_cast<double>(face) * (kFacePixels + kFaceGapPixels) +
           static_cast<double>(facelet) * pixels;
  };
  for (std::size_t i = 0; i < facelets.size(); ++i) {
    const NetFace& face = kNetFaces[i / (side * side)];
    svg.rectangle({corner.x + offset(face.column, i % side),
                   corner.y + offset(face.row, i / side % side), pixels, pixels},
                  {.fill = face_of(facelets[i]).colour, .stroke = kInkColour});
  }
}

}  // namespace strata::cli
