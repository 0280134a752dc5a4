#include <fmt/format.h>

#include "puzzles/cases/case_list.hpp"

namespace strata::puzzles {

void DiagnosticLog::say(const std::string& message, bool is_error) const {
  if (sink_) sink_(message, is_error);
}

void DiagnosticLog::add(const std::string& file, std::uint64_t lines_before, const CaseList& list) {
  errors_ += list.errors;
  warnings_ += list.warnings;
  for (const Diagnostic& diagnostic : list.diagnostics) {
    std::uint64_t& shown = diagnostic.is_error ? errors_shown_ : warnings_shown_;
    if (shown >= kMostDiagnostics) continue;
    ++shown;
    say(fmt::format("{}:{}: {}{}", file, lines_before + diagnostic.line,
                    diagnostic.is_error ? "" : "warning: ", diagnostic.cause),
        diagnostic.is_error);
  }
}

void DiagnosticLog::add_error(const std::string& file, std::uint64_t line,
                              const std::string& cause) {
  ++errors_;
  ++errors_shown_;
  say(fmt::format("{}:{}: {}", file, line, cause), true);
}

void DiagnosticLog::add_note(const std::string& file, std::uint64_t line,
                             const std::string& note) const {
  say(fmt::format("{}:{}: note: {}", file, line, note), false);
}

void DiagnosticLog::finish() const {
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
