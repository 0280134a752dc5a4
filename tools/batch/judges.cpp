#include "tools/batch/judges.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <fmt/format.h>

#include "puzzles/builtin/families.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

constexpr std::array kJudges{
    Judge{.name = "uva10422",
          .puzzle = "knights",
          .summary = "UVa 10422, Knights in FEN: up to 10 moves",
          .shape = CaseShape::board,
          .is_counted = true,
          .hole = ' ',
          .max_depth = 10,
          .has_distance = true,
          .before_distance = "Solvable in ",
          .after_distance = " move(s).",
          .no_path = "Unsolvable in less than 11 move(s)."},
    Judge{.name = "scoi2005",
          .puzzle = "knights",
          .summary = "SCOI 2005, Knight Spirit: up to 15 moves",
          .shape = CaseShape::board,
          .is_counted = true,
          .hole = '*',
          .max_depth = 15,
          .has_distance = true,
          .no_path = "-1"},
    Judge{.name = "usaco",
          .puzzle = "msquare",
          .summary = "USACO and IOI 1996, Magic Squares: a target on each line",
          .between_labels = " ",
          .has_distance = true,
          .has_letters = true,
          .accepts_only_first = true},
    Judge{.name = "hdu1430",
          .puzzle = "msquare",
          .summary = "HDU 1430: a start and a target",
          .shape = CaseShape::pair,
          .has_letters = true,
          .accepts_only_first = true},
    Judge{.name = "eight",
          .puzzle = "sliding:3x3",
          .summary = "POJ 1077 and HDU 1043, Eight",
          .shape = CaseShape::wrapped,
          .hole = 'x',
          .between_labels = " ",
          .has_letters = true,
          .no_path = "unsolvable"},
    Judge{.name = "hdu3567",
          .puzzle = "sliding:3x3",
          .summary = "HDU 3567, Eight II: a start and a target",
          .shape = CaseShape::pair,
          .is_counted = true,
          .hole = 'X',
          .is_numbered = true,
          .has_distance = true,
          .has_letters = true,
          .accepts_only_first = true},
};

}  // namespace

std::span<const Judge> judges() { return kJudges; }

const Judge* find_judge(std::string_view name, const Model& model) {
  if (name.empty()) return nullptr;
  const auto* judge = std::ranges::find(kJudges, name, &Judge::name);
  if (judge == kJudges.end()) {
    std::string names;
    for (const Judge& each : kJudges) (names += names.empty() ? "" : ", ") += each.name;
    throw InputError(fmt::format("unknown judge {}: choose from {}", quoted(name), names));
  }
  if (!is_built_in(model, judge->puzzle)) {
    throw InputError(fmt::format("the judge {} is for the puzzle {}, not {}", name, judge->puzzle,
                                 quoted(model.name)));
  }
  return judge;
}

CaseSyntax case_syntax(const puzzles::Puzzle& definition, const Judge* judge,
                       const CaseForm& form) {
  if (judge != nullptr) return {judge->shape, judge->is_counted};
  if (form.has_ids && form.columns.size() == 1) {
    throw InputError("with --ids, --columns needs the name's column and then the case's");
  }
  CaseSyntax syntax = case_syntax(definition);
  syntax.has_ids = form.has_ids;
  syntax.has_pairs = form.has_pairs;
  syntax.columns = form.columns;
  return syntax;
}

}  // namespace strata::batch
