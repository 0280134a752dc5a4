#include "puzzles/cases/syntax.hpp"

#include <algorithm>

#include "puzzles/builtin/families.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/rules/blocks/blocks.hpp"

namespace strata::puzzles {

CaseSyntax case_syntax(const Definition& definition) {
  const Model& model = definition.model;
  if (model.blocks) return {.hole_aliases = model.blocks->empty_aliases};
  const bool is_knights = model.grid && model.grid->rows == 5 && is_built_in(model, "knights");
  return {.shape = is_knights ? CaseShape::board : CaseShape::line,
          .scrambles = definition.scrambles};
}

bool is_built_in(const Model& model, std::string_view name) {
  const Model own = built_in(name, {});
  const auto is_own = [&](const Move& move) {
    return std::ranges::any_of(own.moves, [&](const Move& other) {
      return move.name == other.name && same_effect(move, other);
    });
  };
  const auto is_character = [](const Label& label) {
    return label.name.size() == 1 && label.twists == 1;
  };
  return model.slots() == own.slots() && model.sets.size() == 1 && model.bans.empty() &&
         model.cases_are_targets == own.cases_are_targets && (model.hole || !own.hole) &&
         (!own.grid || (model.grid && model.grid->squares == own.grid->squares)) &&
         std::ranges::all_of(model.labels, is_character) &&
         std::ranges::all_of(model.moves, is_own);
}

}  // namespace strata::puzzles
