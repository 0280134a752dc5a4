#include <algorithm>

#include <fmt/format.h>

#include "puzzles/definitions/formats.hpp"
#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/definitions/toml/toml_parts.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {
namespace {

/// toml++ bounds how deep brackets nest, but recurses once for each dot of a key.
void check_key_depth(std::string_view text) {
  std::size_t number = 0;
  std::size_t dots = 0;
  for (const std::string_view line : split_at(text, "\n")) {
    ++number;
    dots += std::ranges::count(line.substr(0, line.find_last_of("=]") + 1), '.');
    if (dots > kMaxSlots) throw LineFault(number, "dotted keys nest too deeply");
  }
}

toml::table parse_toml(std::string_view text) {
  check_key_depth(text);
  try {
    return toml::parse(with_valid_utf8(text));  // a comment may be in any encoding
  } catch (const toml::parse_error& error) {
    const std::string_view cause = error.description();
    throw LineFault(std::max<std::size_t>(error.source().begin.line, 1), "{}{}", cause,
                    cause.ends_with("value type") ? "; text goes in \"plain quotes\"" : "");
  }
}

bool read_toml_flag(const toml::table& root, std::string_view key) {
  const toml::node* flag = root.get(key);
  return flag != nullptr && expect<bool>(*flag, fmt::format("{} must be true or false", key));
}

/// The one key that gives the moves.
std::string_view key_of_moves(const toml::table& root) {
  std::string_view found;
  for (const std::string_view key : {"edges", "jumps", "move"}) {
    if (!root.contains(key)) continue;
    if (!found.empty()) {
      throw LineFault(std::max(line_of(*root.get(found)), line_of(*root.get(key))),
                      "a definition cannot have both '{}' and '{}'", found, key);
    }
    found = key;
  }
  if (found.empty()) throw LineFault(1, "there are no moves: give [[move]], jumps or edges");
  return found;
}

Model read_toml_pieces(const toml::table& root, const MoveChoice& choice) {
  if (choice.metric) throw InputError(kHasNoMetric);
  allow_only(
      root, {"name", "goal", "pieces", "cases_are_targets", "inverses", "move", "jumps", "edges"},
      "use name, goal, pieces, cases_are_targets, inverses, [[move]], jumps, edges or blocks");
  const toml::node* goal = root.get("goal");
  if (goal == nullptr) throw LineFault(1, "there is no goal: give one such as goal = \"1 2 3\"");
  const std::string_view kind = key_of_moves(root);
  const toml::node& moves = *root.get(kind);

  Model model = read_toml_goal(*goal, root.get("pieces"), kind == "jumps");
  model.cases_are_targets = read_toml_flag(root, "cases_are_targets");
  add_toml_goals(model, *goal, root.contains("pieces"));

  const bool inverses = read_toml_flag(root, "inverses");
  if (kind == "move") {
    add_toml_permutations(model, moves, inverses);
  } else if (const toml::node* flag = root.get("inverses"); flag != nullptr && !inverses) {
    throw LineFault(line_of(*flag), "inverses cannot be false: {} always work both ways", kind);
  } else {
    kind == "jumps" ? add_toml_jumps(model, moves) : add_toml_edges(model, moves);
  }
  keep_only(model, choice.only);
  return model;
}

}  // namespace

Puzzle read_toml_puzzle(std::string_view text, const std::string& default_name,
                        const MoveChoice& choice) {
  const toml::table root = parse_toml(text);
  Puzzle puzzle = root.contains("blocks") ? read_toml_blocks(root, choice)
                                          : Puzzle{read_toml_pieces(root, choice)};
  Model& model = puzzle.model;
  model.name = default_name;
  if (const toml::node* name = root.get("name")) {
    model.name = expect<std::string>(*name, "name must be text in quotes");
    check_name(model.name, line_of(*name));
  }
  return puzzle;
}

}  // namespace strata::puzzles
