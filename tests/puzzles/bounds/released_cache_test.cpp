// A cached table is trusted as it is. If its entries were numbered anew under the same key, an old
// file would load and give wrong bounds, and so paths that are not the shortest.
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/tables/pattern_file.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/quotients.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::puzzles {
namespace {

/// Builds or loads every small table that IDA* could take for the puzzle.
void fill_small_tables(const Model& whole, const std::filesystem::path& folder) {
  constexpr double kRoom = 4 << 20;
  const SearchedModel searched(whole, Method::ida);
  const ModelSpace space(searched.model());
  const detail::TableCache cache(folder);
  detail::MemoryBudget memory(1 << 28);
  for (const detail::HeuristicOffer& offer : offer_bounds(space, cache, kRoom))
    offer.build({memory});
}

TEST_CASE("a released pattern table is loaded, and is the table that is built today", "[bounds]") {
  const auto [kind, puzzle, goals] =
      GENERATE(table<std::string, std::string, std::vector<std::string>>({
          {"zone", "sliding:2x4", {}},
          {"twisty", "cube222", {"1 2 3 4 ? ? ?"}},
          {"twisty-unturned", "lrx:7", {}},
          {"projection-slides", "sliding:2x4", {"123456.."}},
          {"projection-goals", "lrx:7", {"12?????", "?3?4???"}},
      }));
  INFO(kind);
  const Model model = load_definition(puzzle, {.goals = goals}).model;
  const testing::ScratchFolder built;
  fill_small_tables(model, built.path());

  const testing::ScratchFolder released;
  std::filesystem::copy(STRATA_SOURCE_DIR "/tests/data/released-cache/" + kind, released.path());
  const std::vector<std::string> names = released.names();
  REQUIRE_FALSE(names.empty());
  const auto long_ago = std::chrono::floor<std::chrono::hours>(
      std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  for (const std::string& name : names) {
    INFO(name);
    REQUIRE(exists(built.path() / name));
    constexpr std::size_t kHeader = sizeof(detail::CacheHeader);
    const bool has_same_bytes =
        built.read(name).substr(kHeader) == released.read(name).substr(kHeader);
    CHECK(has_same_bytes);
    last_write_time(released.path() / name, long_ago);
  }

  // Each is asked for, as the first run has shown, and one that did not load would be replaced.
  fill_small_tables(model, released.path());
  for (const std::string& name : names) {
    const bool is_untouched = last_write_time(released.path() / name) == long_ago;
    CHECK(is_untouched);
  }
}

}  // namespace
}  // namespace strata::puzzles
