#include "tools/batch/marks.hpp"

#include <array>
#include <cstddef>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/state_text.hpp"
#include "tools/batch/answer_style.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

constexpr std::array<std::string_view, 7> kGradeNames{"shortest", "longer",  "reaches",   "right",
                                                      "wrong",    "missing", "unverified"};

std::string csv_number(std::optional<std::uint32_t> number) {
  return number ? std::to_string(*number) : "";
}

std::string json_number(std::string_view key, std::optional<std::uint32_t> number) {
  return number ? fmt::format(R"(,"{}":{})", key, *number) : "";
}

}  // namespace

std::string check_header(const CheckRequest& request) {
  if (request.format != AnswerFormat::csv) return {};
  return fmt::format("{}case,{}verdict,length,shortest\n", request.names_file ? "file," : "",
                     request.form.has_ids ? "id," : "");
}

CheckResult& CheckResult::operator+=(const CheckResult& more) {
  cases += more.cases;
  errors += more.errors;
  tally += more.tally;
  method = more.method;
  wrong += more.wrong;
  strays += more.strays;
  valid_paths += more.valid_paths;
  shortest_paths += more.shortest_paths;
  longer_paths += more.longer_paths;
  excess_moves += more.excess_moves;
  return *this;
}

MarkWriter::MarkWriter(const CheckRequest& request, const BatchSinks& sinks,
                       std::string answers_name)
    : request_(request), sinks_(sinks), answers_name_(std::move(answers_name)) {}

void MarkWriter::count(const Mark& mark) {
  ++result_.tally[mark.search];
  result_.wrong += mark.is_in_doubt() || mark.grade == Grade::longer ? 1 : 0;
  result_.valid_paths += mark.grade <= Grade::reaches ? 1 : 0;
  result_.shortest_paths += mark.grade == Grade::shortest ? 1 : 0;
  if (mark.grade != Grade::longer) return;
  ++result_.longer_paths;
  result_.excess_moves += *mark.length - *mark.shortest;
}

void MarkWriter::write(const Mark& mark, std::optional<std::string_view> id) {
  const std::string_view verdict = kGradeNames[static_cast<std::size_t>(mark.grade)];
  if (request_.format == AnswerFormat::text) {
    write_remark(fmt::format("case {}: {}", result_.cases, mark.fault), 0);
  } else if (request_.format == AnswerFormat::csv) {
    if (request_.names_file) text_ += csv_cell(request_.answers) + ',';
    text_ += fmt::format("{},{}{},{},{}\n", result_.cases, id ? csv_cell(*id) + ',' : "", verdict,
                         csv_number(mark.length), csv_number(mark.shortest));
  } else {
    text_ += request_.names_file ? R"({"file":")" + json_text(request_.answers) + "\"," : "{";
    text_ +=
        fmt::format(R"("case":{},{}"verdict":"{}"{}{})", result_.cases,
                    id ? R"("id":")" + json_text(*id) + "\"," : "", verdict,
                    json_number("length", mark.length), json_number("shortest", mark.shortest));
    text_ += "}\n";
  }
}

/// A remark may quote an answer, so it is made safe to show. A table has no place for one.
void MarkWriter::write_remark(std::string_view remark, std::uint64_t line) {
  if (request_.format == AnswerFormat::text) {
    const std::string file = request_.names_file ? request_.answers + ": " : "";
    const std::string place = line > 0 ? fmt::format("line {}: ", line) : "";
    text_ += cli::printable(fmt::format("{}{}{}", file, place, remark)) + '\n';
  } else if (++remarks_ <= kMostDiagnostics && sinks_.messages) {
    const std::string place = line > 0 ? fmt::format(":{}", line) : "";
    sinks_.messages(fmt::format("{}{}: {}", answers_name_, place, remark), true);
  }
}

void MarkWriter::add_stray(const AnswerText& line) {
  ++result_.strays;
  write_remark(quoted(line.text) + " answers no case", line.line);
}

void MarkWriter::add_surplus(std::uint64_t answers) {
  if (answers == 0) return;
  result_.strays += answers;
  write_remark(fmt::format("case {}: there is an answer but no case", result_.cases + 1), 0);
}

void MarkWriter::flush() {
  if (!text_.empty()) sinks_.text(std::exchange(text_, {}));
}

}  // namespace strata::batch
