// Text that may come from a user's file, made safe to show and measured for layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace strata::cli {

/// Valid UTF-8 that cannot steer a terminal or break XML. Control characters, direction overrides
/// and stray bytes are spelled out, as `\x1b` or `\u202e`. Applying it again changes nothing.
std::string printable(std::string_view text);

/// `printable(text)`, fit for an XML or HTML element or attribute.
std::string markup_escaped(std::string_view text);

/// How many terminal columns `printable(text)` takes.
std::size_t display_width(std::string_view text);

/// `printable(text)` in at most `width` columns. The middle goes, because long names tend to
/// differ at their ends.
std::string shortened(std::string_view text, std::size_t width);

/// The spaces that would bring `text` up to `width` columns.
std::string padding_for(std::string_view text, std::size_t width);

/// The line without its trailing spaces, and with a newline.
std::string ended_line(std::string_view line);

/// `1 state`, `40,320 states`.
std::string counted(std::uint64_t count, std::string_view noun);

using TableRow = std::vector<std::string>;

/// The rows as lines, with the first `right_aligned` columns flush right and the rest flush left.
std::string aligned_table(const std::vector<TableRow>& rows, std::size_t right_aligned);

}  // namespace strata::cli
