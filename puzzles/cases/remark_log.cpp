#include "puzzles/cases/remark_log.hpp"

#include <fmt/core.h>

namespace strata::puzzles {

void RemarkLog::say(const std::string& message, bool is_error) const {
  if (sink_) sink_(message, is_error);
}

void RemarkLog::add(const std::string& file, std::uint64_t lines_before, const CaseList& list) {
  errors_ += list.errors;
  warnings_ += list.warnings;
  for (const Remark& remark : list.remarks) {
    std::uint64_t& shown = remark.is_error ? errors_shown_ : warnings_shown_;
    if (shown >= kMostRemarks) continue;
    ++shown;
    say(fmt::format("{}:{}: {}{}", file, lines_before + remark.line,
                    remark.is_error ? "" : "warning: ", remark.cause),
        remark.is_error);
  }
}

void RemarkLog::add_error(const std::string& file, std::uint64_t line, const std::string& cause) {
  ++errors_;
  ++errors_shown_;
  say(fmt::format("{}:{}: {}", file, line, cause), true);
}

void RemarkLog::finish() const {
  const auto say_rest = [&](std::uint64_t rest, bool is_error) {
    if (rest == 0) return;
    say(fmt::format("... and {} more {}{}", rest, is_error ? "error" : "warning",
                    rest == 1 ? "" : "s"),
        is_error);
  };
  say_rest(errors_ - errors_shown_, true);
  say_rest(warnings_ - warnings_shown_, false);
}

}  // namespace strata::puzzles
