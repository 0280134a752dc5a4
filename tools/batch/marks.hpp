// What `check` makes of an answer, and how it says so.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/batch/answer_file.hpp"
#include "tools/batch/check.hpp"
#include "tools/batch/claims.hpp"

namespace strata::batch {

/// What the output calls a verdict. The first three are for a path that reaches the goal.
enum class Grade : std::uint8_t { shortest, longer, reaches, right, wrong, missing, unverified };

struct Mark {
  /// It might be the answer to another case, or to none.
  bool is_in_doubt() const { return grade == Grade::wrong || grade == Grade::missing; }

  Grade grade = Grade::wrong;
  /// Why the search gave up, if it did.
  Status search = Status::solved;
  /// Of its path, or as it states it.
  std::optional<std::uint32_t> length;
  std::optional<std::uint32_t> shortest;
  /// The case has no path of this length or less.
  std::optional<std::uint32_t> ruled_out;
  std::string fault;
};

/// Writes marks in order, and adds them up. Keeps references to its arguments.
class MarkWriter {
 public:
  MarkWriter(const CheckRequest& request, const BatchSinks& sinks, std::string answers_name);

  void add(const Mark& mark, std::optional<std::string_view> id) {
    ++result_.cases;
    count(mark);
    if (!mark.fault.empty() || request_.format != AnswerFormat::text) write(mark, id);
  }
  void add_stray(const AnswerText& line);
  /// For the answers after the last case's.
  void add_surplus(std::uint64_t answers);
  void flush();

  const CheckResult& result() const { return result_; }

 private:
  void count(const Mark& mark);
  void write(const Mark& mark, std::optional<std::string_view> id);
  void write_remark(std::string_view remark, std::uint64_t line);

  const CheckRequest& request_;
  const BatchSinks& sinks_;
  std::string answers_name_;
  std::string text_;
  std::uint64_t remarks_ = 0;
  CheckResult result_;
};

}  // namespace strata::batch
