// Online judges' formats, as data for the readers and the writers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "puzzles/cases/syntax.hpp"
#include "puzzles/definitions/load.hpp"

namespace strata::batch {

struct Judge {
  std::string_view name;
  std::string_view puzzle;
  std::string_view summary;

  puzzles::CaseShape shape = puzzles::CaseShape::line;
  bool is_counted = false;
  char hole = '.';
  std::string_view between_labels;

  std::optional<std::uint32_t> max_depth;
  /// Each answer begins `Case K: `.
  bool is_numbered = false;
  bool has_distance = false;
  std::string_view before_distance;
  std::string_view after_distance;
  /// The moves' letters follow on a line of their own.
  bool has_letters = false;
  /// Of several shortest paths, it passes only the first in move order.
  bool accepts_only_first = false;
  /// Its word for a case beyond its limit or, if it has no limit, for an unreachable one.
  std::string_view no_path;
};

std::span<const Judge> judges();

/// Null for an empty name. Throws InputError if there is no such judge for this puzzle.
const Judge* find_judge(std::string_view name, const puzzles::Model& model);

/// How the cases are written for this judge or, with none, for this puzzle.
puzzles::CaseSyntax case_syntax(const puzzles::Puzzle& definition, const Judge* judge,
                                const puzzles::CaseForm& form = {});

}  // namespace strata::batch
