#include "puzzles/builtin/families.hpp"
#include "tools/batch/judges.hpp"
#include "tools/cli/io/output_file.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {

int run_verb(const ListFlags& /*flags*/) {
  std::vector<TableRow> rows;
  for (const puzzles::Family& family : puzzles::families()) {
    rows.push_back({std::string(family.usage), std::string(family.description)});
  }
  rows.push_back({"FILE.toml", "your own puzzle: permutations, a board, a graph or blocks"});
  rows.push_back({"FILE.tws", "a twsearch definition"});
  rows.push_back({"FILE.def", "a ksolve definition, also as FILE.ksolve"});
  rows.push_back({"FILE.json", "a cubing.js KPuzzle definition"});
  std::vector<TableRow> judges;
  for (const batch::Judge& judge : batch::judges()) {
    judges.push_back(
        {std::string(judge.name), std::string(judge.puzzle), std::string(judge.summary)});
  }
  print(aligned_table(rows, 0) + "\nJudges, for --judge:\n" + aligned_table(judges, 0));
  return kExitDone;
}

}  // namespace strata::cli
