#include <fmt/format.h>

#include "engine/core/levels.hpp"
#include "engine/tables/depth_map.hpp"
#include "engine/tables/table_file.hpp"
#include "tools/cli/io/output_file.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

std::string description_of(const detail::TableFile& file) {
  const detail::TableHeader& header = file.header();
  const Census& census = file.census();
  const detail::Extent extent = detail::extent_of(census, nullptr, detail::kNoModulus);
  std::vector<TableRow> layers{{"depth", "states"}};
  for (std::size_t depth = 0; depth < census.layers.size(); ++depth) {
    layers.push_back({std::to_string(depth), with_commas(census.layers[depth])});
  }
  const std::vector<TableRow> facts{
      {"puzzle", header.puzzle.str()},
      {"fingerprint", fmt::format("{:016x}", header.fingerprint)},
      {"version", std::to_string(header.version)},
      {"method", std::string(detail::name_of(census.method))},
      {"layout", header.layout.str()},
      {"states", with_commas(extent.states)},
      {"depth", fmt::format("{}, {}", extent.radius, census.complete ? "complete" : "cut short")},
      {"size", detail::describe_bytes(static_cast<double>(header.file_bytes()))}};
  return aligned_table(facts, 0) + "\n" + aligned_table(layers, 2);
}

int verify_table(const std::string& path) {
  try {
    detail::MemoryBudget memory;
    detail::TableFile(path).verify({memory});
  } catch (const detail::DamagedTable& damage) {
    print_message("strata: " + printable(damage.what()));
    return kExitFoundWrong;
  }
  print(printable(path) + ": ok\n");
  return kExitDone;
}

}  // namespace

int run_verb(const TableOptions& options) {
  if (options.verify) return verify_table(options.file);
  print(description_of(detail::TableFile(options.file)));
  return kExitDone;
}

}  // namespace strata::cli
