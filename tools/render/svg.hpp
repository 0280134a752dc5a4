// A small SVG canvas. Lengths are pixels, from the top left.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace strata::cli {

inline constexpr std::string_view kInkColour = "#1f2933";
inline constexpr std::string_view kMutedColour = "#616e7c";
inline constexpr std::string_view kRuleColour = "#e4e7eb";
inline constexpr std::string_view kMainColour = "#2b6cb0";
inline constexpr std::string_view kAccentColour = "#d9480f";

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;

  double right() const { return left + width; }
  double bottom() const { return top + height; }
  Point centre() const { return {left + width / 2, top + height / 2}; }
};

struct Paint {
  std::string_view fill = "none";
  /// Empty for no outline.
  std::string_view stroke;
  double stroke_width = 1;
  bool dashed = false;
};

enum class Anchor { start, middle, end };

struct Font {
  double size = 12;
  Anchor anchor = Anchor::start;
  std::string_view colour = kInkColour;
  bool bold = false;
  /// For text that must stay within `text_width` whatever its letters.
  bool monospace = false;
};

/// A generous guess, since the viewer chooses the typeface.
double text_width(std::string_view text, double font_size);

class Svg {
 public:
  /// `description` is what a screen reader says. It and all other text are escaped here.
  Svg(double width, double height, std::string_view description);

  void rectangle(const Box& box, const Paint& paint, double corner_radius = 0);
  void circle(Point centre, double radius, const Paint& paint);
  void polyline(std::span<const Point> points, const Paint& paint);
  void line(Point from, Point to, const Paint& paint);
  /// `at.y` is the middle of the line of text, not its baseline.
  void text(Point at, std::string_view content, const Font& font);

  /// Valid both as a file and inside an HTML page.
  std::string document() const { return markup_ + "</svg>\n"; }

 private:
  std::string markup_;
};

}  // namespace strata::cli
