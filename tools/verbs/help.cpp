#include "tools/io/output_file.hpp"
#include "tools/verbs/verbs.hpp"

namespace strata::cli {

int run_verb(const HelpOptions& options) {
  print(options.text);
  return kExitDone;
}

}  // namespace strata::cli
