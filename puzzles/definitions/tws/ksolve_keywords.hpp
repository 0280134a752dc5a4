// What ksolve and ksolve+ have beyond the .tws format, in definitions and in scramble files.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace strata::puzzles {

struct KsolveKeyword {
  std::string_view name;
  /// Its lines run to an End.
  bool opens_block = false;
  bool changes_answers = false;
  std::string_view instead;

  /// The cause of a refusal if it changes the answers, and otherwise a note.
  std::string message() const {
    if (!changes_answers) return fmt::format("ksolve's {} is ignored: {}", name, instead);
    return fmt::format("ksolve's {} would change the answers, and is not supported{}{}", name,
                       instead.empty() ? "" : ": remove it, and ", instead);
  }
};

inline constexpr std::array<KsolveKeyword, 11> kKsolveKeywords{{
    {"Slack", false, false, "strata gives shortest solutions only"},
    {"HTM", false, false, "--metric chooses the metric, and half is the default"},
    {"ParallelMoves", true, false, "it is only a hint for the search"},
    {"Multiplicators", true, false, "every move has its powers"},
    {"QTM", false, true, "use --metric quarter"},
    {"MaxDepth", false, true, "use --max-depth"},
    {"Ignore", true, true, "use --goal with a ? for each ignored piece"},
    {"MoveLimits", true, true, "use --moves to leave moves out"},
    {"Block", true, true},
    {"ForbiddenPairs", true, true},
    {"ForbiddenGroups", true, true},
}};

/// Null for any other word.
inline const KsolveKeyword* find_ksolve_keyword(std::string_view word) {
  const auto* found = std::ranges::find(kKsolveKeywords, word, &KsolveKeyword::name);
  return found == kKsolveKeywords.end() ? nullptr : found;
}

}  // namespace strata::puzzles
