#include "puzzles/notation/characters.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace strata::puzzles {
namespace {

struct TypesetMark {
  std::string_view typeset;
  char plain;
};

constexpr std::array<TypesetMark, 7> kTypesetMarks{{{"\u2212", '-'},
                                                    {"\u2019", '\''},
                                                    {"\u2032", '\''},
                                                    {"\u2018", '\''},
                                                    {"\u201C", '"'},
                                                    {"\u201D", '"'},
                                                    {"\u00A0", ' '}}};

bool is_ascii_text(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace

void TypesetMarks::keep_those_in(std::string_view name) {
  if (is_ascii_text(name)) return;
  for (std::size_t index = 0; index < kTypesetMarks.size(); ++index) {
    if (name.find(kTypesetMarks[index].typeset) != std::string_view::npos) kept_ |= 1U << index;
  }
}

std::string_view TypesetMarks::plain(std::string_view text, std::string& storage) const {
  if (is_ascii_text(text)) return text;
  storage.clear();
  while (!text.empty()) {
    const auto* mark = std::ranges::find_if(
        kTypesetMarks, [&](const TypesetMark& each) { return text.starts_with(each.typeset); });
    const bool is_replaced =
        mark != kTypesetMarks.end() && (kept_ >> (mark - kTypesetMarks.begin()) & 1U) == 0;
    storage += is_replaced ? mark->plain : text.front();
    text.remove_prefix(is_replaced ? mark->typeset.size() : 1);
  }
  return storage;
}

}  // namespace strata::puzzles
