#pragma once

#include <array>
#include <string>
#include <string_view>

#include "puzzles/cases/language.hpp"
#include "tools/batch/judges.hpp"

namespace strata::testing {

struct FuzzedFormat {
  FuzzedFormat(const std::string& puzzle, std::string_view judge, bool has_ids = false)
      : definition(puzzles::load_puzzle(puzzle)),
        language(definition,
                 case_syntax(definition, batch::find_judge(judge, definition.model), {has_ids})) {}

  puzzles::Puzzle definition;
  puzzles::CaseLanguage language;
};

inline const auto& fuzzed_formats() {
  static const std::array<FuzzedFormat, 11> formats{{
      {"knights", ""},
      {"knights", "uva10422"},
      {"msquare", ""},
      {"msquare", "hdu1430"},
      {"burnt:4", ""},
      {"sliding:3x2", ""},
      {"sliding:3x4", ""},
      {"sliding:3x3", "", true},
      {"sliding:3x3", "eight"},
      {"sliding:3x3", "hdu3567"},
      {STRATA_SOURCE_DIR "/examples/puzzles/floppy.tws", ""},
  }};
  return formats;
}

}  // namespace strata::testing
