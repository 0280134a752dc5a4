// Counts a puzzle's states by depth. The public `explore` is this with the default settings.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

/// The files that a search may keep in this work folder. None for an empty path.
std::vector<std::string> work_files(const std::string& workdir);

using CensusWriter =
    std::function<void(const Census& census, const std::vector<std::string>& antipodes)>;

/// `write` runs on the first rank only, and before the work folder is cleared.
Census take_census(const Puzzle& puzzle, const Options& options, const ExploreSettings& settings,
                   const detail::Context& context, const CensusWriter& write = {});

/// Often only a hashed search itself can tell how many states it will have to hold.
enum class Certainty : std::uint8_t { known, estimated, least };

struct CensusPlan {
  std::string puzzle;
  Method method = Method::hashed;
  double memory_bytes = 0;
  Certainty memory_is = Certainty::known;
  double disk_bytes = 0;
  std::uint64_t budget_bytes = 0;
  bool fits = true;
  /// In decimal, where it is known.
  std::optional<std::string> reachable;
};

/// What `take_census` would need. Writes nothing.
CensusPlan plan_census(const Puzzle& puzzle, const Options& options,
                       const ExploreSettings& settings, const detail::Context& context);

}  // namespace strata::puzzles
