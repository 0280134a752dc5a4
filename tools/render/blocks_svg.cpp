#include "tools/render/blocks_svg.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace strata::cli {

void draw_blocks(Svg& svg, const puzzles::Model& model, const Step& step, const Box& corner,
                 double gap) {
  constexpr double kRadius = 5;
  constexpr std::string_view kWantedColour = "#ffb3a7";
  constexpr std::array kShapeColours{"#bcd9f7", "#c9ebbd", "#fbe7a1", "#dccdf5", "#b5e8e3"};
  const std::size_t columns = model.grid->columns;
  const auto box_of = [&](std::size_t square, double across = 0, double down = 0) {
    const std::size_t row = square / columns;
    const Point pitch{corner.width + gap, corner.height + gap};
    return Box{corner.left + static_cast<double>(square % columns) * pitch.x,
               corner.top + static_cast<double>(row) * pitch.y, corner.width + across * pitch.x,
               corner.height + down * pitch.y};
  };
  for (std::size_t square = 0; square < step.state.size(); ++square) {
    const bool is_wall = step.state[square].label == step.wall;
    svg.rectangle(box_of(square), {.fill = is_wall ? kMutedColour : "#f1f3f5"}, kRadius);
  }

  // Rounded rectangles over one, two and four squares join into any shape.
  const auto paint_block = [&](const puzzles::Figure& block, const Paint& paint) {
    const auto has = [&](std::size_t square) {
      return square < step.state.size() && step.state[square].label == block.label;
    };
    for (std::size_t square = 0; square < step.state.size(); ++square) {
      if (!has(square)) continue;
      const bool right = (square + 1) % columns != 0 && has(square + 1);
      const bool below = has(square + columns);
      const bool is_square = right && below && has(square + columns + 1);
      svg.rectangle(box_of(square, right ? 1 : 0, is_square ? 1 : 0), paint, kRadius);
      if (below && !is_square) svg.rectangle(box_of(square, 0, 1), paint, kRadius);
    }
  };
  for (const puzzles::Figure& block : step.figures) {
    // The outline goes underneath, so that only its outer half shows.
    if (block.label == step.moved) paint_block(block, {.stroke = kAccentColour, .stroke_width = 5});
    paint_block(block, {block.is_wanted ? kWantedColour
                                        : kShapeColours[block.shape % kShapeColours.size()]});
    const auto first = std::ranges::find(step.state, block.label, &puzzles::Cell::label);
    svg.text(box_of(first - step.state.begin()).centre(), model.labels[block.label].name,
             {.size = 14, .anchor = Anchor::middle, .monospace = true});
  }
}

}  // namespace strata::cli
