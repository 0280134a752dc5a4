#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "tools/render/cube_net.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/solution.hpp"
#include "tools/render/svg.hpp"

namespace strata::cli {
namespace {

/// Draws a board with each of its figures in one piece. `corner` is its top left square.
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

constexpr double kPageWidth = 1000;
constexpr double kPageMargin = 24;
constexpr double kPageHeadingHeight = 56;
constexpr double kCaptionHeight = 24;
constexpr double kPanelGap = 24;
constexpr double kTileHeight = 30;
constexpr double kTileGap = 4;
constexpr double kTileCorner = 5;
constexpr double kPieceFontSize = 14;
constexpr double kCaptionFontSize = 13;

/// Pale enough for dark text. Hues run from yellow to violet in label order, so that a sorted row
/// looks sorted and two colours of piece look far apart.
std::string piece_colour(const puzzles::Model& model, puzzles::Slot slot, puzzles::Cell cell) {
  const puzzles::PieceSet& set = model.set_of(slot);
  const bool ends_in_hole = model.labels[set.first_label + set.labels - 1].name == ".";
  const double last = static_cast<double>(set.labels) - (ends_in_hole ? 2 : 1);
  const double along = static_cast<double>(cell.label - set.first_label) / std::max(last, 1.0);
  const double hue = 0.14 + 0.56 * along;
  const auto channel = [&](double peak_hue) {
    return std::lround(212 + 43 * std::cos(2 * std::numbers::pi * (hue - peak_hue)));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1.0 / 3), channel(2.0 / 3));
}

class SolutionSheet {
 public:
  SolutionSheet(const puzzles::Puzzle& puzzle, std::span<const Step> steps,
                std::optional<std::uint32_t> at_least)
      : model_(puzzle.model),
        facelets_(puzzle.notation.facelets),
        steps_(steps),
        at_least_(at_least) {
    Point size = facelets_ != nullptr ? net_size() : lay_out_tiles(puzzle);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      size.x = std::max(size.x, text_width(step_caption(steps, step), kCaptionFontSize));
    }
    const double footing = column_names_.empty() ? 0 : kCaptionFontSize;
    pitch_ = {size.x + kPanelGap + footing, kCaptionHeight + size.y + footing + kPanelGap};
    const auto fitting = static_cast<std::size_t>((room() + kPanelGap) / pitch_.x);
    abreast_ = std::max<std::size_t>(std::min(fitting, steps.size()), 1);
  }

  std::string draw() const {
    constexpr Font kHeadingFont{.size = 18, .bold = true};
    const std::string title = heading();
    const std::size_t bands = (steps_.size() + abreast_ - 1) / abreast_;
    const double width = std::max(margin_ + static_cast<double>(abreast_) * pitch_.x - kPanelGap,
                                  text_width(title, kHeadingFont.size));
    Svg svg(width + 2 * kPageMargin, kPageHeadingHeight + static_cast<double>(bands) * pitch_.y,
            title);
    svg.text({kPageMargin, 28}, title, kHeadingFont);
    for (std::size_t step = 0; step < steps_.size(); ++step) draw_step(svg, step);
    return svg.document();
  }

 private:
  double room() const { return kPageWidth - 2 * kPageMargin - margin_; }

  /// Returns the size of one step's tiles.
  Point lay_out_tiles(const puzzles::Puzzle& puzzle) {
    for (const puzzles::Label& label : model_.labels) {
      tile_width_ = std::max(tile_width_, text_width(short_name(label.name), kPieceFontSize) + 10);
    }
    for (const BoardRow& row : board_rows(puzzle, model_.slots())) {
      if (row.name.empty()) continue;
      margin_ = std::max(margin_, text_width(row.name, kCaptionFontSize) + 16);
    }
    rows_ = board_rows(puzzle, static_cast<std::size_t>(room() / (tile_width_ + kTileGap)));
    column_names_ = column_names(puzzle, rows_);
    return {static_cast<double>(most_squares(rows_)) * (tile_width_ + kTileGap) - kTileGap,
            static_cast<double>(rows_.size()) * (kTileHeight + kTileGap) - kTileGap};
  }

  std::string heading() const {
    const std::string moves =
        steps_.empty() ? "no solution" : length_text(steps_.size() - 1, at_least_);
    return model_.name.empty() ? moves : fmt::format("{}, {}", shortened(model_.name, 60), moves);
  }

  void draw_step(Svg& svg, std::size_t step) const {
    const std::size_t band = step / abreast_;
    const double left = kPageMargin + margin_ + static_cast<double>(step % abreast_) * pitch_.x;
    const double top = kPageHeadingHeight + static_cast<double>(band) * pitch_.y;
    svg.text({left, top + 8}, step_caption(steps_, step), {.size = kCaptionFontSize, .bold = true});

    if (facelets_ != nullptr)
      return draw_net(svg, facelets_(steps_[step].state), {left, top + kCaptionHeight});
    Box tile{left, top + kCaptionHeight, tile_width_, kTileHeight};
    const bool has_figures = steps_[step].wall.has_value();
    if (has_figures) draw_blocks(svg, model_, steps_[step], tile, kTileGap);
    for (const BoardRow& row : rows_) {
      if (model_.grid && !row.name.empty()) {
        svg.text({left - 6, tile.centre().y}, row.name,
                 {kCaptionFontSize, Anchor::end, kMutedColour});
      } else if (step % abreast_ == 0 && !row.name.empty()) {
        svg.text({kPageMargin, tile.centre().y}, row.name,
                 {kCaptionFontSize, Anchor::start, kMutedColour});
      }
      for (const std::optional<puzzles::Slot> slot : row.squares) {
        if (slot && !has_figures) draw_tile(svg, tile, step, *slot);
        tile.left += tile_width_ + kTileGap;
      }
      tile.left = left;
      tile.top += kTileHeight + kTileGap;
    }
    for (const std::string& name : column_names_) {
      svg.text({tile.centre().x, tile.top + 7}, name,
               {kCaptionFontSize, Anchor::middle, kMutedColour});
      tile.left += tile_width_ + kTileGap;
    }
  }

  void draw_tile(Svg& svg, const Box& tile, std::size_t step, puzzles::Slot slot) const {
    const puzzles::Cell cell = steps_[step].state[slot];
    const bool changed = slot_changed(steps_, step, slot);
    if (holds_hole(model_, cell)) {
      svg.rectangle(tile, {.stroke = changed ? kAccentColour : kMutedColour, .dashed = true},
                    kTileCorner);
      return;
    }
    const std::string fill = piece_colour(model_, slot, cell);
    svg.rectangle(tile, {.fill = fill, .stroke = changed ? kAccentColour : "", .stroke_width = 2.5},
                  kTileCorner);
    svg.text(tile.centre(), short_name(model_.labels[cell.label].name),
             {.size = kPieceFontSize, .anchor = Anchor::middle, .monospace = true});
    if (cell.twist != 0) draw_twist(svg, tile, cell.twist);
  }

  /// A badge on the tile's top right corner.
  static void draw_twist(Svg& svg, const Box& tile, unsigned twist) {
    constexpr Font kBadgeFont{9, Anchor::middle, "#ffffff", true};
    const std::string number = std::to_string(twist);
    const double width = text_width(number, kBadgeFont.size) + 6;
    const Box badge{tile.right() + 2 - width, tile.top - 3, width, 11};
    svg.rectangle(badge, {.fill = kInkColour}, 6);
    svg.text(badge.centre(), number, kBadgeFont);
  }

  const puzzles::Model& model_;
  decltype(puzzles::Notation::facelets) facelets_;
  std::span<const Step> steps_;
  std::optional<std::uint32_t> at_least_;
  double tile_width_ = kTileHeight;
  /// For the names of the rows.
  double margin_ = 0;
  std::vector<BoardRow> rows_;
  std::vector<std::string> column_names_;
  /// From one step's picture to the next, across and down.
  Point pitch_;
  std::size_t abreast_ = 1;
};

}  // namespace

std::string solution_svg(const puzzles::Puzzle& puzzle, std::span<const Step> steps,
                         std::optional<std::uint32_t> at_least) {
  return SolutionSheet(puzzle, steps, at_least).draw();
}

}  // namespace strata::cli
