#include "puzzles/definitions/toml/toml_slides.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/line_fault.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

/// The shorter leg first and neither negative, so that turns and reflections compare equal.
using JumpOffsets = std::set<std::pair<int, int>>;

constexpr std::string_view kJumpForms =
    R"(jumps must be "knight", "king", "orthogonal" or a list of [rows, columns] offsets)";

JumpOffsets named_jumps(const TomlValue& jumps) {
  const auto& name = jumps.as<std::string>(kJumpForms);
  if (name == "knight") return {{1, 2}};
  if (name == "king") return {{0, 1}, {1, 1}};
  if (name == "orthogonal") return {{0, 1}};
  throw LineFault(jumps.line, "{}, not {}", kJumpForms, puzzles::quoted(name));
}

int jump_leg(const TomlValue& leg) {
  constexpr auto kLongest = static_cast<std::int64_t>(kMaxSlots);
  const auto squares = leg.as<std::int64_t>(kJumpForms);
  if (squares < -kLongest || squares > kLongest) leg.refuse("this jump is longer than any board");
  return static_cast<int>(std::abs(squares));
}

std::pair<int, int> jump_offset(const TomlValue& offset) {
  const auto& legs = offset.as<TomlValue::List>(kJumpForms);
  if (legs.size() != 2) offset.refuse("an offset is two numbers: [rows, columns]");
  const int rows = jump_leg(legs[0]);
  const int columns = jump_leg(legs[1]);
  if (rows == 0 && columns == 0) offset.refuse("the offset [0, 0] goes nowhere");
  return {std::min(rows, columns), std::max(rows, columns)};
}

JumpOffsets jump_offsets(const TomlValue& jumps) {
  if (!jumps.is<TomlValue::List>()) return named_jumps(jumps);
  const auto& items = jumps.as<TomlValue::List>(kJumpForms);
  if (items.empty()) jumps.refuse(kJumpForms);
  if (items.front().is<std::int64_t>()) return {jump_offset(jumps)};
  JumpOffsets offsets;
  for (const TomlValue& item : items) {
    offsets.merge(item.is<std::string>() ? named_jumps(item) : JumpOffsets{jump_offset(item)});
  }
  return offsets;
}

}  // namespace

void add_toml_jumps(Model& model, const TomlValue& jumps) {
  constexpr std::size_t kMostOffsets = 256;
  const JumpOffsets offsets = jump_offsets(jumps);
  if (offsets.size() > kMostOffsets) {
    throw LineFault(jumps.line, "too many offsets: the limit is {}", kMostOffsets);
  }
  std::size_t moves = 0;
  for (const std::pair<int, int>& offset : offsets) {
    moves += jumps_on(*model.grid, {offset}).size();
    check_move_count(moves, model.slots(), jumps.line);
  }
  add_jumps(model, {offsets.begin(), offsets.end()});
}

void add_toml_edges(Model& model, const TomlValue& edges) {
  constexpr std::string_view kForm = "edges must be a list of pairs, such as [[1, 2], [2, 3]]";
  std::set<std::pair<Slot, Slot>> steps;
  for (const TomlValue& edge : edges.as<TomlValue::List>(kForm)) {
    const auto& ends = edge.as<TomlValue::List>(kForm);
    if (ends.size() != 2) edge.refuse(kForm);
    const auto a = static_cast<Slot>(ends[0].as_slot(model.slots()));
    const auto b = static_cast<Slot>(ends[1].as_slot(model.slots()));
    if (a == b) throw LineFault(edge.line, "this edge joins slot {} to itself", a + 1);
    steps.insert({{a, b}, {b, a}});
    check_move_count(steps.size(), model.slots(), edge.line);
  }
  for (const auto& [from, to] : steps) {
    model.moves.push_back(slide(model.slots(), from, to, fmt::format("{}-{}", from + 1, to + 1)));
  }
}

}  // namespace strata::puzzles
