#include "puzzles/definitions/toml/toml_puzzle.hpp"

#include <fmt/core.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/line_fault.hpp"
#include "puzzles/definitions/toml/toml_goal.hpp"
#include "puzzles/definitions/toml/toml_permutations.hpp"
#include "puzzles/definitions/toml/toml_slides.hpp"
#include "puzzles/definitions/toml/toml_value.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {
namespace {

bool read_toml_flag(const TomlValue& root, std::string_view key) {
  const TomlValue* flag = root.find(key);
  return flag != nullptr && flag->as<bool>(fmt::format("{} must be true or false", key));
}

/// The one key that gives the moves.
const TomlValue::Entry& find_moves_entry(const TomlValue& root) {
  const TomlValue::Entry* found = nullptr;
  for (const TomlValue::Entry& entry : std::get<TomlValue::Table>(root.content)) {
    if (entry.key != "move" && entry.key != "jumps" && entry.key != "edges") continue;
    if (found != nullptr) {
      throw LineFault(entry.value.line, "a definition cannot have both '{}' and '{}'", found->key,
                      entry.key);
    }
    found = &entry;
  }
  if (found == nullptr) throw LineFault(1, "there are no moves: give [[move]], jumps or edges");
  return *found;
}

}  // namespace

Model read_toml_puzzle(std::string_view text, const std::string& default_name,
                       const MoveChoice& choice) {
  if (choice.metric) throw InputError("--metric is for .tws files and cube222 only");
  const TomlValue root = parse_toml(text);
  root.allow_only({"name", "goal", "cases_are_targets", "inverses", "move", "jumps", "edges"},
                  "use name, goal, cases_are_targets, inverses, [[move]], jumps or edges");
  const TomlValue* goal = root.find("goal");
  if (goal == nullptr) throw LineFault(1, "there is no goal: give one such as goal = \"1 2 3\"");
  const auto& [kind, moves] = find_moves_entry(root);

  Model model = read_toml_goal(*goal, kind == "jumps");
  model.name = default_name;
  if (const TomlValue* name = root.find("name")) {
    model.name = name->as<std::string>("name must be text in quotes");
    check_name(model.name, name->line);
  }
  model.cases_are_targets = read_toml_flag(root, "cases_are_targets");

  const bool inverses = read_toml_flag(root, "inverses");
  if (kind == "move") {
    add_toml_permutations(model, moves, inverses);
  } else if (const TomlValue* flag = root.find("inverses"); flag != nullptr && !inverses) {
    throw LineFault(flag->line, "inverses cannot be false: {} always work both ways", kind);
  } else {
    kind == "jumps" ? add_toml_jumps(model, moves) : add_toml_edges(model, moves);
  }
  keep_only(model, choice.only);
  return model;
}

}  // namespace strata::puzzles
