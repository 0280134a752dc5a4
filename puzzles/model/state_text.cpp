#include "puzzles/model/state_text.hpp"

#include <utility>

#include <fmt/format.h>

namespace strata::puzzles {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && separator_length(text) > 0) text.remove_prefix(separator_length(text));
  std::size_t length = 0;
  while (length < text.size() && separator_length(text.substr(length)) == 0) ++length;
  return std::exchange(text, text.substr(length)).substr(0, length);
}

std::string format_state(const Model& model, const State& state) {
  std::string text;
  text.reserve(3 * state.size());
  const bool has_sets = model.sets.size() > 1;
  const auto write = [&](std::size_t slot) {
    if (has_sets && slot > 0 && model.set_of(slot).first_slot == slot) text += "| ";
    if (state[slot] == kAnyCell) return void(text += "? ");
    const auto [label, twist] = state[slot];
    if (label == kAnyLabel) return void(text += "?:" + std::to_string(twist) + ' ');
    for (const char byte : model.labels[label].name) text += byte;
    if (twist != 0) text += twist == kAnyTwist ? ":?" : ':' + std::to_string(twist);
    text += ' ';
  };
  if (model.grid) {
    for (const std::optional<Slot> square : model.grid->squares) {
      square ? write(*square) : void(text += "- ");
    }
  } else {
    for (std::size_t slot = 0; slot < state.size(); ++slot) write(slot);
  }
  text.pop_back();
  return text;
}

std::string Quoter::operator()(std::string_view text) const {
  constexpr std::size_t kLongest = 40;
  std::string shown = "'";
  for (const char byte : text) {
    if (shown.size() > kLongest && (!continues_character(byte) || shown.size() > 2 * kLongest)) {
      return shown + "...'";
    }
    const auto code = static_cast<unsigned char>(byte);
    shown += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
  }
  return shown + "'";
}

}  // namespace strata::puzzles
