#include "puzzles/definitions/limits.hpp"

#include <algorithm>

#include "puzzles/definitions/source_text.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/utf8.hpp"

namespace strata::puzzles {

std::size_t most_moves(std::size_t slots) {
  return std::min(kMaxMoves, kMaxSlotsTimesMoves / slots);
}

void check_slot_count(std::size_t slots, std::size_t line) {
  if (slots > kMaxSlots) throw LineFault(line, "too many slots: the limit is {}", kMaxSlots);
}

void check_move_count(std::uint64_t moves, std::size_t slots, std::size_t line) {
  if (moves > most_moves(slots)) {
    throw LineFault(line, "too many moves: the limit is {} for {} slots", most_moves(slots), slots);
  }
}

void check_move_name(std::string_view name, std::size_t line) {
  check_name(name, line);
  if (name.find_first_of(" ,") != std::string_view::npos) {
    throw LineFault(line, "the name {} holds a space or a comma, which separate moves",
                    quoted(name));
  }
}

void check_name(std::string_view name, std::size_t line) {
  if (name.empty()) throw LineFault(line, "a name cannot be empty");
  if (name.size() > kMaxNameBytes) {
    throw LineFault(line, "{} is too long: the limit is {} bytes", quoted(name), kMaxNameBytes);
  }
  if (name.find(kNotUtf8) != std::string_view::npos) {
    throw LineFault(line, "this text is not UTF-8: save the file as UTF-8");
  }
  if (!is_printable_utf8(name)) throw LineFault(line, "{} is not printable UTF-8", quoted(name));
}

void check_label(std::string_view label, std::size_t line) {
  check_name(label, line);
  if (label == "-")
    throw LineFault(line, "'-' is a missing square, which needs a board with jumps");
  for (const std::string_view mark : {":", "|", "\"", "#", "->", "\xC2\xA0"}) {
    if (label.find(mark) != std::string_view::npos) {
      throw LineFault(line, "the label {} holds '{}', which has another meaning in a case",
                      quoted(label), mark);
    }
  }
}

}  // namespace strata::puzzles
