#include "puzzles/definitions/toml/toml_permutations.hpp"

#include <set>
#include <utility>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/line_fault.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

/// Hands out each slot once, which makes what is built from them a permutation.
class UnusedSlots {
 public:
  explicit UnusedSlots(std::size_t slots) : used_(slots) {}

  Slot take(const TomlValue& number) {
    const std::size_t slot = number.as_slot(used_.size());
    if (used_[slot]) throw LineFault(number.line, "slot {} appears twice in this move", slot + 1);
    used_[slot] = true;
    return static_cast<Slot>(slot);
  }

 private:
  std::vector<bool> used_;
};

void read_takes(const TomlValue& takes, Move& move) {
  const auto& sources = takes.as<TomlValue::List>("takes must be a list, such as [2, 1, 3]");
  if (sources.size() != move.takes.size()) {
    throw LineFault(takes.line, "takes lists {} slots, but the goal has {}", sources.size(),
                    move.takes.size());
  }
  UnusedSlots unused(sources.size());
  for (std::size_t slot = 0; slot < sources.size(); ++slot) {
    move.takes[slot] = unused.take(sources[slot]);
  }
}

std::vector<Slot> read_cycle(std::string_view text, std::size_t line, UnusedSlots& unused) {
  std::vector<Slot> cycle;
  for (const std::string_view word : split_words(text, " \t\n,")) {
    const std::optional number = parse_integer<std::int64_t>(word);
    if (!number) throw LineFault(line, "{} in a cycle is not a slot number", quoted(word));
    cycle.push_back(unused.take({.content = *number, .line = line}));
  }
  return cycle;
}

void read_cycles(const TomlValue& cycles, Move& move) {
  constexpr std::string_view kForm = "cycles must be text such as \"(1 2 3)(4 5)\"";
  std::string_view rest = cycles.as<std::string>(kForm);
  UnusedSlots unused(move.takes.size());
  while (true) {
    const std::size_t open = rest.find_first_not_of(" \t\n,");
    if (open == std::string_view::npos) return;
    const std::size_t close = rest.find(')', open);
    if (rest[open] != '(' || close == std::string_view::npos) cycles.refuse(kForm);
    const auto cycle = read_cycle(rest.substr(open + 1, close - open - 1), cycles.line, unused);
    for (std::size_t index = 0; index < cycle.size(); ++index) {
      move.takes[cycle[(index + 1) % cycle.size()]] = cycle[index];
    }
    rest.remove_prefix(close + 1);
  }
}

std::string read_move_name(const TomlValue& table) {
  const TomlValue* value = table.find("name");
  if (value == nullptr) table.refuse("this move has no name");
  const auto& name = value->as<std::string>("a move's name must be text in quotes");
  check_name(name, value->line);
  if (name.find_first_of(" ,") != std::string::npos) {
    throw LineFault(value->line, "the name {} holds a space or a comma, which separate moves",
                    puzzles::quoted(name));
  }
  return name;
}

Move read_permutation(const TomlValue& table, std::size_t slots) {
  table.allow_only({"name", "takes", "cycles"},
                   "a move has a name, and takes or cycles; other keys go above the first move");
  Move move = identity_move(slots, read_move_name(table));
  const TomlValue* takes = table.find("takes");
  const TomlValue* cycles = table.find("cycles");
  if ((takes == nullptr) == (cycles == nullptr)) {
    throw LineFault(table.line, "the move {} needs either takes or cycles",
                    puzzles::quoted(move.name));
  }
  takes != nullptr ? read_takes(*takes, move) : read_cycles(*cycles, move);
  return move;
}

}  // namespace

void add_toml_permutations(Model& model, const TomlValue& moves, bool inverses) {
  constexpr std::string_view kForm = "each move must start with [[move]], in double brackets";
  std::set<std::string> names;
  const auto add = [&](Move move, std::size_t line) {
    check_move_count(model.moves.size() + 1, model.slots(), line);
    if (!names.insert(move.name).second) {
      throw LineFault(line, "two moves are called {}{}", puzzles::quoted(move.name),
                      inverses && move.name.ends_with('\'') ? "; inverses = true adds one" : "");
    }
    model.moves.push_back(std::move(move));
  };
  for (const TomlValue& table : moves.as<TomlValue::List>(kForm)) {
    if (!table.is<TomlValue::Table>()) table.refuse(kForm);
    const Move move = read_permutation(table, model.slots());
    const std::size_t line = table.find("name")->line;
    add(move, line);
    if (!inverses) continue;
    Move back = inverse(model, move);
    back.name += '\'';
    if (!same_effect(move, back)) add(std::move(back), line);
  }
  if (model.moves.empty()) moves.refuse("the list of moves is empty");
}

}  // namespace strata::puzzles
