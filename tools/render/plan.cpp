#include "tools/render/plan.hpp"

#include <fmt/format.h>

#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {

std::string plan_text(const puzzles::CensusPlan& view) {
  using puzzles::Certainty;
  std::string memory = describe_bytes(view.memory_bytes);
  if (view.memory_is == Certainty::estimated) memory += " (estimated)";
  if (view.memory_is == Certainty::least) memory += " or more";
  if (!view.fits) {
    memory += ", over the budget of " + describe_bytes(static_cast<double>(view.budget_bytes));
  }
  return aligned_table(
      {{"puzzle", printable(view.puzzle)},
       {"reachable", view.reachable ? with_commas(*view.reachable) : "unknown until searched"},
       {"method", std::string(name_of(view.method))},
       {"memory", memory},
       {"disk", view.disk_bytes > 0 ? describe_bytes(view.disk_bytes) : "none"}},
      0);
}

std::string plan_csv(const puzzles::CensusPlan& view) {
  return fmt::format("method,memory_bytes,disk_bytes,reachable\n{},{:.0f},{:.0f},{}\n",
                     name_of(view.method), view.memory_bytes, view.disk_bytes,
                     view.reachable.value_or(""));
}

}  // namespace strata::cli
