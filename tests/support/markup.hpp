// Looking inside generated SVG and HTML.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace strata::testing {

/// Markup, a terminal escape, a NUL and a byte that is not UTF-8.
inline const std::string kAwkwardText = std::string("<b>&\x1b") + '\0' + '\xff';

inline std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

/// No trace of the unshowable bytes of `kAwkwardText`.
inline bool has_only_showable_bytes(std::string_view text) {
  return std::ranges::none_of(text, [](char byte) {
    return byte == '\xff' || (static_cast<unsigned char>(byte) < ' ' && byte != '\n');
  });
}

/// Every element is closed, in order.
inline bool tags_balance(std::string_view markup) {
  std::vector<std::string_view> open;
  for (auto at = markup.find('<'); at != std::string_view::npos; at = markup.find('<', at + 1)) {
    const std::string_view tag = markup.substr(at + 1, markup.find('>', at) - at - 1);
    if (tag.starts_with('/')) {
      if (open.empty() || open.back() != tag.substr(1)) return false;
      open.pop_back();
    } else if (!tag.starts_with('!') && !tag.ends_with('/')) {
      open.push_back(tag.substr(0, tag.find(' ')));
    }
  }
  return open.empty();
}

/// Balanced, showable, and with no coordinate that came from a division by zero.
inline bool is_sound_markup(std::string_view markup) {
  return tags_balance(markup) && has_only_showable_bytes(markup) &&
         occurrences(markup, "nan") + occurrences(markup, "inf") == 0;
}

}  // namespace strata::testing
