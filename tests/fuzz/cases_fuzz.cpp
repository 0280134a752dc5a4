// Any bytes must read the same in blocks, by layouts, as they do by the tolerant reader alone.
#include <array>
#include <cstdint>
#include <cstdlib>

#include "tests/support/read_cases.hpp"
#include "tools/batch/judges.hpp"

namespace {

using namespace strata;
using namespace strata::puzzles;

struct FuzzedFormat {
  FuzzedFormat(const std::string& puzzle, std::string_view judge)
      : definition(load_puzzle(puzzle)),
        language(definition.model,
                 case_syntax(definition, batch::find_judge(judge, definition.model))) {}

  Definition definition;
  CaseLanguage language;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::array<FuzzedFormat, 7> formats{{
      {"knights", ""},
      {"knights", "uva10422"},
      {"msquare", ""},
      {"msquare", "hdu1430"},
      {"sliding:3x3", "eight"},
      {"sliding:3x3", "hdu3567"},
      {STRATA_SOURCE_DIR "/examples/puzzles/floppy.tws", ""},
  }};
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const FuzzedFormat& format : formats) {
    const auto wanted = strata::testing::read_tolerantly(format.language, text);
    for (const std::size_t block : {size, 1 + size / 3, 1 + size % 61}) {
      if (strata::testing::read_in_blocks(format.language, text, block) != wanted) std::abort();
    }
  }
  return 0;
}
