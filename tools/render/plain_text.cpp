#include "tools/render/plain_text.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include <fmt/format.h>

#include "puzzles/text/utf8.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

/// Controls, line separators, direction marks and overrides, and what XML forbids.
constexpr auto kUnprintableCodes = std::to_array<CodeRange>({{0x00, 0x1F},
                                                             {0x7F, 0x9F},
                                                             {0x061C, 0x061C},
                                                             {0x200E, 0x200F},
                                                             {0x2028, 0x202E},
                                                             {0x2066, 0x2069},
                                                             {0xFFFE, 0xFFFF}});

// The common cases of wcwidth(3), whose own answer depends on the process's locale.
constexpr auto kZeroWidthCodes = std::to_array<CodeRange>({{0x0300, 0x036F},
                                                           {0x1AB0, 0x1AFF},
                                                           {0x1DC0, 0x1DFF},
                                                           {0x200B, 0x200D},
                                                           {0x20D0, 0x20FF},
                                                           {0x3099, 0x309A},
                                                           {0xFE00, 0xFE0F},
                                                           {0xFE20, 0xFE2F},
                                                           {0xFEFF, 0xFEFF}});
constexpr auto kDoubleWidthCodes = std::to_array<CodeRange>(
    {{0x1100, 0x115F},   {0x2648, 0x2653},   {0x26AA, 0x26AB},   {0x26BD, 0x26BE},
     {0x2705, 0x2705},   {0x274C, 0x274C},   {0x2B1B, 0x2B1C},   {0x2B50, 0x2B50},
     {0x2B55, 0x2B55},   {0x2E80, 0x303E},   {0x3041, 0xA4CF},   {0xAC00, 0xD7A3},
     {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},   {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},
     {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F7E0, 0x1F7F0}, {0x1F90C, 0x1F9FF},
     {0x1FA70, 0x1FAFF}, {0x20000, 0x3FFFD}});

bool is_among(std::span<const CodeRange> ranges, char32_t code) {
  return std::ranges::any_of(
      ranges, [&](CodeRange range) { return range.first <= code && code <= range.last; });
}

/// One character as it is shown.
struct Glyph {
  std::string text;
  std::size_t width;
};

Glyph spelled_out(char32_t code) {
  const std::uint32_t number = code;
  return number < 0x100 ? Glyph{fmt::format("\\x{:02x}", number), 4}
                        : Glyph{fmt::format("\\u{:04x}", number), 6};
}

Glyph take_glyph(std::string_view& text) {
  const std::optional<puzzles::CodePoint> point = puzzles::first_code_point(text);
  const std::string_view bytes = text.substr(0, point ? point->bytes : 1);
  text.remove_prefix(bytes.size());
  if (!point) return spelled_out(static_cast<unsigned char>(bytes.front()));
  if (is_among(kUnprintableCodes, point->code)) return spelled_out(point->code);
  if (is_among(kZeroWidthCodes, point->code)) return {std::string(bytes), 0};
  return {std::string(bytes), is_among(kDoubleWidthCodes, point->code) ? 2U : 1U};
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) shown += take_glyph(text).text;
  return shown;
}

std::string markup_escaped(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::array kEntities = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  for (const char byte : printable(text)) {
    const std::size_t special = kSpecial.find(byte);
    special == std::string_view::npos ? escaped += byte : escaped += kEntities[special];
  }
  return escaped;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += take_glyph(text).width;
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  std::size_t remaining = display_width(text);
  if (remaining <= width) return printable(text);
  if (width == 0) return {};

  const std::size_t tail_width = (width - 1) / 2;
  const std::size_t head_ends_at = remaining - (width - 1 - tail_width);
  std::string head;
  std::string tail;
  while (!text.empty()) {
    const Glyph glyph = take_glyph(text);
    // An accent whose letter was cut must not land on the ellipsis.
    if (remaining <= tail_width && (glyph.width > 0 || !tail.empty())) tail += glyph.text;
    remaining -= glyph.width;
    if (remaining >= head_ends_at) head += glyph.text;
  }
  return head + "…" + tail;
}

std::string padding_for(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width, display_width(text)), ' ');
}

std::string ended_line(std::string_view line) {
  return std::string(line.substr(0, line.find_last_not_of(' ') + 1)) + '\n';
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string aligned_table(const std::vector<TableRow>& rows, std::size_t right_aligned) {
  std::vector<std::size_t> widths;
  for (const TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  std::string table;
  for (const TableRow& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      const std::string padding = padding_for(cell, widths[column]);
      line += column < right_aligned ? padding + cell : cell + padding;
      line += "  ";
    }
    table += ended_line(line);
  }
  return table;
}

}  // namespace strata::cli
