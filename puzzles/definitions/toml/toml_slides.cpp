#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/toml/toml_parts.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

/// The shorter leg first and neither negative, so that turns and reflections compare equal.
using JumpOffsets = std::set<std::pair<int, int>>;

constexpr std::string_view kJumpForms =
    R"(jumps must be "knight", "king", "orthogonal" or a list of [rows, columns] offsets)";

JumpOffsets named_jumps(const toml::node& jumps) {
  const auto& name = expect<std::string>(jumps, kJumpForms);
  if (name == "knight") return {{1, 2}};
  if (name == "king") return {{0, 1}, {1, 1}};
  if (name == "orthogonal") return {{0, 1}};
  throw LineFault(line_of(jumps), "{}, not {}", kJumpForms, puzzles::quoted(name));
}

int jump_leg(const toml::node& leg) {
  constexpr auto kLongest = static_cast<std::int64_t>(kMaxSlots);
  const auto squares = expect<std::int64_t>(leg, kJumpForms);
  if (squares < -kLongest || squares > kLongest) refuse(leg, "this jump is longer than any board");
  return static_cast<int>(std::abs(squares));
}

std::pair<int, int> jump_offset(const toml::node& offset) {
  const auto& legs = expect<toml::array>(offset, kJumpForms);
  if (legs.size() != 2) refuse(offset, "an offset is two numbers: [rows, columns]");
  const int rows = jump_leg(legs[0]);
  const int columns = jump_leg(legs[1]);
  if (rows == 0 && columns == 0) refuse(offset, "the offset [0, 0] goes nowhere");
  return {std::min(rows, columns), std::max(rows, columns)};
}

JumpOffsets jump_offsets(const toml::node& jumps) {
  if (!jumps.is<toml::array>()) return named_jumps(jumps);
  const auto& items = expect<toml::array>(jumps, kJumpForms);
  if (items.empty()) refuse(jumps, kJumpForms);
  if (items.front().is<std::int64_t>()) return {jump_offset(jumps)};
  JumpOffsets offsets;
  for (const toml::node& item : items) {
    offsets.merge(item.is<std::string>() ? named_jumps(item) : JumpOffsets{jump_offset(item)});
  }
  return offsets;
}

}  // namespace

void add_toml_jumps(Model& model, const toml::node& jumps) {
  constexpr std::size_t kMostOffsets = 256;
  const JumpOffsets offsets = jump_offsets(jumps);
  if (offsets.size() > kMostOffsets) {
    throw LineFault(line_of(jumps), "too many offsets: the limit is {}", kMostOffsets);
  }
  std::size_t moves = 0;
  for (const std::pair<int, int>& offset : offsets) {
    moves += jumps_on(*model.grid, {offset}).size();
    check_move_count(moves, model.slots(), line_of(jumps));
  }
  add_jumps(model, {offsets.begin(), offsets.end()});
}

void add_toml_edges(Model& model, const toml::node& edges) {
  constexpr std::string_view kForm = "edges must be a list of pairs, such as [[1, 2], [2, 3]]";
  std::set<std::pair<Slot, Slot>> steps;
  for (const toml::node& edge : expect<toml::array>(edges, kForm)) {
    const auto& ends = expect<toml::array>(edge, kForm);
    if (ends.size() != 2) refuse(edge, kForm);
    const auto a = numbered_slot(ends[0], model.slots());
    const auto b = numbered_slot(ends[1], model.slots());
    if (a == b) throw LineFault(line_of(edge), "this edge joins slot {} to itself", a + 1);
    steps.insert({{a, b}, {b, a}});
    check_move_count(steps.size(), model.slots(), line_of(edge));
  }
  for (const auto& [from, to] : steps) {
    model.moves.push_back(slide(model.slots(), from, to, fmt::format("{}-{}", from + 1, to + 1)));
  }
}

}  // namespace strata::puzzles
