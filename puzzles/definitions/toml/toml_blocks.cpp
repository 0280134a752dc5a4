#include <algorithm>
#include <string>
#include <vector>

#include "puzzles/definitions/toml/toml_parts.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/rules/blocks/blocks.hpp"
#include "puzzles/rules/blocks/squares.hpp"

namespace strata::puzzles {
namespace {

BlockVariant read_block_variant(const toml::table& root) {
  constexpr std::string_view kKinds = R"(blocks must be "free" or "lengthwise")";
  constexpr std::string_view kMetrics = R"(metric must be "step", "slide" or "path")";
  const toml::node& blocks = *root.get("blocks");
  const auto& kind = expect<std::string>(blocks, kKinds);
  if (kind != "free" && kind != "lengthwise") refuse(blocks, kKinds);
  BlockVariant variant{.lengthwise = kind == "lengthwise"};
  if (const toml::node* metric = root.get("metric")) {
    const auto& name = expect<std::string>(*metric, kMetrics);
    if (name != "step" && name != "slide" && name != "path") refuse(*metric, kMetrics);
    variant.metric = name == "step" ? Metric::step : name == "slide" ? Metric::slide : Metric::path;
  }
  return variant;
}

}  // namespace

Puzzle read_toml_blocks(const toml::table& root, const MoveChoice& choice) {
  allow_only(root, {"name", "blocks", "goal", "metric"}, "with blocks, use name, goal or metric");
  if (!root.contains("goal"))
    throw LineFault(1, "there is no goal: draw one, with ? round its blocks");
  const toml::node& goal = *root.get("goal");
  const Grid grid = *read_toml_goal(goal, nullptr, true).grid;
  if (grid.squares.size() > kMostSquares) {
    throw LineFault(line_of(goal), "this board has {} squares, and the limit for blocks is {}",
                    grid.squares.size(), kMostSquares);
  }
  Puzzle puzzle = block_puzzle(read_block_variant(root), grid, choice);

  std::vector<std::string> drawings;
  const auto add_drawing = [&](const toml::node& node) {
    const Model drawn = read_toml_goal(node, nullptr, true);
    if (drawn.grid->columns != grid.columns || drawn.grid->squares != grid.squares) {
      refuse(node, "this goal's board has another shape than the first's");
    }
    drawings.push_back(format_state(drawn, drawn.goal));
  };
  goal.is_array() ? void(std::ranges::for_each(*goal.as_array(), add_drawing)) : add_drawing(goal);
  try {
    puzzle.rules = puzzle.rules->with_goals(puzzle.model, puzzle.notation, drawings);
  } catch (const InputError& error) {
    refuse(goal, error.what());
  }
  return puzzle;
}

}  // namespace strata::puzzles
