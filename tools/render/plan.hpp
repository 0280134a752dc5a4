// The result of `strata explore --dry-run`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace strata::cli {

/// Often only a hashed search itself can tell how many states it will have to hold.
enum class Certainty : std::uint8_t { known, estimated, least };

struct PlanView {
  std::string puzzle;
  std::string method;
  double memory_bytes = 0;
  Certainty memory_is = Certainty::known;
  double disk_bytes = 0;
  std::uint64_t budget_bytes = 0;
  bool fits = true;
  /// In decimal, where it is known.
  std::optional<std::string> reachable;
};

std::string plan_text(const PlanView& view);
std::string plan_csv(const PlanView& view);

}  // namespace strata::cli
