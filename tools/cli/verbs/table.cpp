#include <numeric>

#include <fmt/format.h>

#include "puzzles/api/table_info.hpp"
#include "tools/cli/io/output_file.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

std::string description_of(const puzzles::TableInfo& table) {
  const std::vector<std::uint64_t>& layers = table.census.layers;
  std::vector<TableRow> rows{{"depth", "states"}};
  for (std::size_t depth = 0; depth < layers.size(); ++depth) {
    rows.push_back({std::to_string(depth), with_commas(layers[depth])});
  }
  const std::vector<TableRow> facts{
      {"puzzle", table.puzzle},
      {"fingerprint", fmt::format("{:016x}", table.fingerprint)},
      {"version", std::to_string(table.version)},
      {"method", std::string(name_of(table.census.method))},
      {"layout", table.layout},
      {"states", with_commas(std::reduce(layers.begin(), layers.end()))},
      {"depth",
       fmt::format("{}, {}", layers.size() - 1, table.census.complete ? "complete" : "cut short")},
      {"size", describe_bytes(static_cast<double>(table.bytes))}};
  return aligned_table(facts, 0) + "\n" + aligned_table(rows, 2);
}

std::string description_of(const puzzles::CacheFileInfo& table) {
  return aligned_table({{"kind", "pattern table, from a cache"},
                        {"key", std::to_string(table.key)},
                        {"version", std::to_string(table.version)},
                        {"checksum", fmt::format("{:016x}", table.checksum)},
                        {"size", describe_bytes(static_cast<double>(table.table_bytes))}},
                       0);
}

}  // namespace

int run_verb(const TableFlags& flags) {
  if (!flags.verify) {
    const auto cached = puzzles::read_cache_file_info(flags.file);
    print(cached ? description_of(*cached) : description_of(puzzles::read_table_info(flags.file)));
  } else if (const auto damage = puzzles::find_table_damage(flags.file)) {
    print_message("strata: " + printable(*damage));
    return kExitFoundWrong;
  } else {
    print(printable(flags.file) + ": ok\n");
  }
  return kExitDone;
}

}  // namespace strata::cli
