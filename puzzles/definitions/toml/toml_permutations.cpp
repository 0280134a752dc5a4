#include <set>
#include <utility>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/definitions/toml/toml_parts.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

/// Taking each slot once makes a move a permutation.
Slot take_once(Slot slot, std::vector<bool>& taken, std::size_t line) {
  if (taken[slot]) throw LineFault(line, "slot {} appears twice in this move", slot + 1);
  taken[slot] = true;
  return slot;
}

void read_takes(const toml::node& takes, Move& move) {
  const auto& sources = expect<toml::array>(takes, "takes must be a list, such as [2, 1, 3]");
  if (sources.size() != move.takes.size()) {
    throw LineFault(line_of(takes), "takes lists {} slots, but the goal has {}", sources.size(),
                    move.takes.size());
  }
  std::vector<bool> taken(sources.size());
  for (std::size_t slot = 0; slot < sources.size(); ++slot) {
    move.takes[slot] =
        take_once(numbered_slot(sources[slot], taken.size()), taken, line_of(sources[slot]));
  }
}

std::vector<Slot> read_cycle(std::string_view text, std::size_t line, std::vector<bool>& taken) {
  std::vector<Slot> cycle;
  for (const std::string_view word : split_words(text, " \t\n,")) {
    const std::optional number = parse_integer<std::int64_t>(word);
    if (!number) throw LineFault(line, "{} in a cycle is not a slot number", quoted(word));
    cycle.push_back(take_once(numbered_slot(*number, taken.size(), line), taken, line));
  }
  return cycle;
}

void read_cycles(const toml::node& cycles, Move& move) {
  constexpr std::string_view kForm = "cycles must be text such as \"(1 2 3)(4 5)\"";
  std::string_view rest = expect<std::string>(cycles, kForm);
  std::vector<bool> taken(move.takes.size());
  while (true) {
    const std::size_t open = rest.find_first_not_of(" \t\n,");
    if (open == std::string_view::npos) return;
    const std::size_t close = rest.find(')', open);
    if (rest[open] != '(' || close == std::string_view::npos) refuse(cycles, kForm);
    const auto cycle = read_cycle(rest.substr(open + 1, close - open - 1), line_of(cycles), taken);
    for (std::size_t index = 0; index < cycle.size(); ++index) {
      move.takes[cycle[(index + 1) % cycle.size()]] = cycle[index];
    }
    rest.remove_prefix(close + 1);
  }
}

std::string read_move_name(const toml::table& table) {
  const toml::node* value = table.get("name");
  if (value == nullptr) refuse(table, "this move has no name");
  const auto& name = expect<std::string>(*value, "a move's name must be text in quotes");
  check_move_name(name, line_of(*value));
  return name;
}

Move read_permutation(const toml::table& table, std::size_t slots) {
  allow_only(table, {"name", "takes", "cycles"},
             "a move has a name, and takes or cycles; other keys go above the first move");
  Move move = identity_move(slots, read_move_name(table));
  const toml::node* takes = table.get("takes");
  const toml::node* cycles = table.get("cycles");
  if ((takes == nullptr) == (cycles == nullptr)) {
    throw LineFault(line_of(table), "the move {} needs either takes or cycles",
                    puzzles::quoted(move.name));
  }
  takes != nullptr ? read_takes(*takes, move) : read_cycles(*cycles, move);
  return move;
}

}  // namespace

void add_toml_permutations(Model& model, const toml::node& moves, bool inverses) {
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
  for (const toml::node& item : expect<toml::array>(moves, kForm)) {
    const auto& table = expect<toml::table>(item, kForm);
    const Move move = read_permutation(table, model.slots());
    const std::size_t line = line_of(*table.get("name"));
    add(move, line);
    if (!inverses) continue;
    Move back = inverse(model, move);
    back.name += '\'';
    if (!same_effect(move, back)) add(std::move(back), line);
  }
  if (model.moves.empty()) refuse(moves, "the list of moves is empty");
}

}  // namespace strata::puzzles
