#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "puzzles/solve/case_solver.hpp"

namespace strata::puzzles {

/// How many errors, and how many warnings, are spelled out. The rest are only counted.
inline constexpr std::uint64_t kMostDiagnostics = 20;

struct Diagnostic {
  std::uint64_t line = 0;
  bool is_error = false;
  std::string cause;
};

/// The cases of one stretch of text.
struct CaseList {
  Cases valid;
  std::size_t valid_count = 0;
  /// For each invalid case, how many valid ones come before it.
  std::vector<std::uint32_t> invalid;
  /// If cases have names: all of them, valid or not, back to back.
  std::string ids;
  std::vector<std::uint32_t> id_ends;
  std::vector<Diagnostic> diagnostics;
  std::uint64_t errors = 0;
  std::uint64_t warnings = 0;
  /// Some of the text's rows make boards in more than one way.
  bool has_doubts = false;

  std::size_t size() const { return valid_count + invalid.size(); }

  void add_id(std::string_view id) {
    ids.append(id);
    id_ends.push_back(static_cast<std::uint32_t>(ids.size()));
  }
  std::string_view id(std::size_t index) const {
    return std::string_view(ids)
        .substr(0, id_ends[index])
        .substr(index == 0 ? 0 : id_ends[index - 1]);
  }

  /// Keeps the lists' memory.
  void clear() {
    valid.keys.clear();
    valid.pairs.clear();
    valid.ends.clear();
    valid.wildcards.clear();
    valid.shortest_scramble = UINT32_MAX;
    invalid.clear();
    ids.clear();
    id_ends.clear();
    diagnostics.clear();
    valid_count = errors = warnings = 0;
    has_doubts = false;
  }

  /// Takes back valid cases of one word each, with no names, that no invalid one follows.
  void drop_last_valid(std::size_t count) {
    valid_count -= count;
    valid.keys.resize(valid_count);
    while (!valid.pairs.empty() && valid.pairs.back() >= valid_count) valid.pairs.pop_back();
    valid.ends.resize(valid.pairs.size());
  }

  /// Calls `on_valid(begin, end)` for each run of valid cases and `on_invalid()` between them.
  template <class OnValid, class OnInvalid>
  void for_each_run(OnValid on_valid, OnInvalid on_invalid) const {
    std::size_t begin = 0;
    for (const std::size_t end : invalid) {
      on_valid(begin, end);
      on_invalid();
      begin = end;
    }
    on_valid(begin, valid_count);
  }
};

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
