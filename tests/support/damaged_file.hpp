// A clean file of cases near the goal, with one fault made in it, and the rule for reading it: a
// faulty record never gets a number, and costs as few others as it can.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "puzzles/group/random.hpp"
#include "tests/support/read_cases.hpp"
#include "tests/support/text.hpp"

namespace strata::testing {

/// Near the goal, boards share the most rows.
inline std::string state_near_goal(const puzzles::Model& model, puzzles::Random& random) {
  puzzles::State state = model.goal;
  for (std::uint64_t left = 1 + random.below(10); left > 0;) {
    const puzzles::Move& move = model.moves[random.below(model.moves.size())];
    if (!is_legal(model, move, state)) continue;
    state = puzzles::apply(model, move, state);
    --left;
  }
  return format_state(model, state);
}

/// The lines of one record, and what it means.
inline std::vector<std::string> record_near_goal(const puzzles::CaseLanguage& language,
                                                 puzzles::Random& random, std::string& meaning) {
  const puzzles::Model& model = language.model;
  meaning = state_near_goal(model, random);
  if (language.syntax.shape == puzzles::CaseShape::pair) {
    const std::vector ends{meaning, state_near_goal(model, random)};
    meaning += " -> " + ends[1];
    return ends;
  }
  if (!language.has_grids) return {meaning};
  std::vector<std::string> rows;
  const bool is_tight = language.syntax.shape == puzzles::CaseShape::board;
  std::string_view rest = meaning;
  for (std::size_t square = 0; !rest.empty(); ++square) {
    const std::string label(puzzles::take_word(rest));
    if (square % model.grid->columns == 0) rows.emplace_back();
    rows.back() += is_tight ? replaced(label, ".", " ") : ' ' + label;
  }
  return rows;
}

struct DamagedFile {
  DamagedFile(const puzzles::CaseLanguage& language, std::uint64_t seed) {
    puzzles::Random random(seed, 0);
    const bool is_pair = language.syntax.shape == puzzles::CaseShape::pair;
    // Nothing shows where a line was lost among pairs with no gaps.
    const std::string gap = std::array{"\n", "Case 1:\n", ""}[random.below(is_pair ? 2 : 3)];
    cases.resize(3 + random.below(random.below(4) == 0 ? 120 : 8));
    // In a small puzzle, a count of two digits is as good as a row or a damaged case.
    const bool may_count = cases.size() < 10 || language.model.slots() >= 8;
    if (random.below(2) == 0 && may_count) text = std::to_string(cases.size()) + '\n';
    const std::size_t faulty = random.below(cases.size());
    for (std::size_t index = 0; index < cases.size(); ++index) {
      std::vector<std::string> lines = record_near_goal(language, random, cases[index]);
      const auto line = lines.begin() + static_cast<std::ptrdiff_t>(random.below(lines.size()));
      const std::uint64_t fault = random.below(lines.size() == 1 ? 1 : is_pair ? 2 : 3);
      if (index == faulty && fault == 0) (*line)[random.below(line->size())] = 'q';
      if (index == faulty && fault == 1) lines.erase(line);
      if (index == faulty && fault == 2) lines.insert(line, std::string(*line));
      // A short first line that is garbled passes for a title, and so is a lost row.
      if (index == faulty) costs_only_itself = !gap.empty() || (fault == 0 && index > 0);
      text += gap;
      for (const std::string& each : lines) text += each + '\n';
    }
  }

  /// Empty if the reading keeps the rule.
  std::string broken_rule(const ReadCases& read) const {
    if (read.messages.empty()) return "the fault is not reported";
    if (read.cases.size() != cases.size()) return "the cases are renumbered";
    for (std::size_t index = 0; index < cases.size(); ++index) {
      if (read.cases[index] != cases[index] && read.cases[index] != "invalid") {
        return "case " + std::to_string(index + 1) + " is not in the file";
      }
    }
    const bool is_too_costly = costs_only_itself && std::ranges::count(read.cases, "invalid") > 1;
    return is_too_costly ? "the fault costs other cases" : "";
  }

  std::string text;
  /// Before the damage.
  std::vector<std::string> cases;
  bool costs_only_itself = false;
};

}  // namespace strata::testing
