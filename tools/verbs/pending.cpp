// Verbs that are not written yet. Delete yours from here when you add its file.
#include <stdexcept>

#include "tools/verbs/verbs.hpp"

namespace strata::cli {

int run_verb(const TableOptions& /*options*/) {
  throw std::invalid_argument("table is not written yet");
}

}  // namespace strata::cli
