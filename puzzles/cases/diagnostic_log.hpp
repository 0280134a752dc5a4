#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "puzzles/cases/case_list.hpp"

namespace strata::puzzles {

/// Takes one line for standard error, without its line end.
using MessageSink = std::function<void(std::string_view message, bool is_error)>;

/// Passes on the first few errors and warnings of a run, and counts them all.
class DiagnosticLog {
 public:
  explicit DiagnosticLog(MessageSink sink) : sink_(std::move(sink)) {}

  /// The list's lines count from `lines_before`.
  void add(const std::string& file, std::uint64_t lines_before, const CaseList& list);
  /// An error about a whole file, which is always shown.
  void add_error(const std::string& file, std::uint64_t line, const std::string& cause);
  void add_note(const std::string& file, std::uint64_t line, const std::string& note) const;
  /// Says how many were left out.
  void finish() const;

  std::uint64_t errors() const { return errors_; }

 private:
  void say(const std::string& message, bool is_error) const;

  MessageSink sink_;
  std::uint64_t errors_ = 0;
  std::uint64_t warnings_ = 0;
  std::uint64_t errors_shown_ = 0;
  std::uint64_t warnings_shown_ = 0;
};

}  // namespace strata::puzzles
