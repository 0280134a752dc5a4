// The result of `strata explore --dry-run`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace strata::cli {

struct PlanView {
  std::string puzzle;
  std::string method;
  double memory_bytes = 0;
  /// Only the search can tell how many states it will have to hold.
  bool memory_is_a_guess = false;
  double disk_bytes = 0;
  std::uint64_t budget_bytes = 0;
  bool fits = true;
  /// In decimal, where it is known.
  std::optional<std::string> reachable;
};

std::string plan_text(const PlanView& view);
std::string plan_csv(const PlanView& view);

}  // namespace strata::cli
