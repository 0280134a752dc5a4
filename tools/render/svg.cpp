#include "tools/render/svg.hpp"

#include <array>

#include <fmt/format.h>

#include "tools/render/plain_text.hpp"

namespace strata::cli {
namespace {

std::string paint_attributes(const Paint& paint) {
  std::string attributes = fmt::format(R"(fill="{}")", paint.fill);
  if (!paint.stroke.empty()) {
    attributes +=
        fmt::format(R"( stroke="{}" stroke-width="{}")", paint.stroke, paint.stroke_width);
  }
  if (paint.dashed) attributes += R"( stroke-dasharray="4 3")";
  return attributes;
}

}  // namespace

double text_width(std::string_view text, double font_size) {
  return 0.66 * font_size * static_cast<double>(display_width(text));
}

Svg::Svg(double width, double height, std::string_view description)
    : markup_(
          fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                      R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" stroke-linejoin="round" )"
                      R"(font-family="Helvetica, Arial, sans-serif">)"
                      "\n<title>{2}</title>\n",
                      width, height, markup_escaped(description))) {
  // Without its own background, dark text would vanish in a dark viewer.
  rectangle({0, 0, width, height}, {.fill = "#ffffff"});
}

void Svg::rectangle(const Box& box, const Paint& paint, double corner_radius) {
  markup_ += fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" rx=\"{}\" {}/>\n",
      box.left, box.top, box.width, box.height, corner_radius, paint_attributes(paint));
}

void Svg::circle(Point centre, double radius, const Paint& paint) {
  markup_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" {}/>\n", centre.x, centre.y,
                         radius, paint_attributes(paint));
}

void Svg::polyline(std::span<const Point> points, const Paint& paint) {
  markup_ += "<polyline points=\"";
  for (const Point point : points) markup_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  markup_ += fmt::format("\" {}/>\n", paint_attributes(paint));
}

void Svg::line(Point from, Point to, const Paint& paint) { polyline(std::array{from, to}, paint); }

void Svg::text(Point at, std::string_view content, const Font& font) {
  constexpr std::array kAnchorNames = {"start", "middle", "end"};
  // Not every viewer honours dominant-baseline, so the baseline is placed here.
  const double baseline = at.y + 0.35 * font.size;
  markup_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" fill="{}")",
                         at.x, baseline, font.size,
                         kAnchorNames[static_cast<std::size_t>(font.anchor)], font.colour);
  if (font.bold) markup_ += R"( font-weight="bold")";
  if (font.monospace) markup_ += R"( font-family="Menlo, Consolas, monospace")";
  markup_ += fmt::format(">{}</text>\n", markup_escaped(content));
}

}  // namespace strata::cli
