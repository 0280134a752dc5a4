#include "tools/cli/io/output_file.hpp"
#include "tools/cli/verbs/verbs.hpp"

namespace strata::cli {

int run_verb(const HelpOptions& options) {
  print(options.text);
  return kExitDone;
}

}  // namespace strata::cli
