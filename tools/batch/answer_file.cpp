#include "tools/batch/answer_file.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "puzzles/cases/language.hpp"
#include "puzzles/notation/characters.hpp"
#include "tools/batch/judged_claims.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// The header of a CSV file is looked for below so many titles.
constexpr std::uint64_t kMostTitlesAboveAnswers = 20;

std::string_view without_trailing_space(std::string_view text) {
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

}  // namespace

void require_one_standard_input(std::span<const std::string> cases, const std::string& answers) {
  if (std::ranges::count(cases, "-") > 0 && answers == "-") {
    throw std::invalid_argument("the cases and the answers cannot both be standard input");
  }
}

AnswerFile::AnswerFile(const std::string& path, const Judge* judge)
    : judge_(judge), source_(path, std::size_t{1} << 18) {}

const std::optional<Line>& AnswerFile::peek() {
  while (!line_) {
    LineCursor after = cursor_;
    line_ = after.next_or_blank();
    // A return at the very end may be half of a line end.
    if (source_.has_ended() || (line_ && (line_->end < text_.size() || text_.back() != '\r'))) {
      cursor_ = after;
      break;
    }
    line_.reset();
    earlier_lines_ += cursor_.lines_passed();
    text_.erase(0, cursor_.position());
    refuse_if_overlong(text_.size(), source_.name(), earlier_lines_ + 1);
    source_.take(block_);
    source_.fill(block_);
    text_ += block_.text.view();
    cursor_ = {text_, source_.has_ended() ? Ending::file : Ending::more};
  }
  return line_;
}

bool AnswerFile::is_at_blank() {
  if (!peek()) return false;
  if (judge_ != nullptr) return without_trailing_space(line_->text).empty();
  const std::string_view content = line_->content;
  const bool has_comment = content.size() < line_->text.size();
  return is_blank(content) || is_wrapping(content) ||
         without_trailing_space(has_comment ? heading_text(*line_) : content).ends_with(':');
}

bool AnswerFile::find_answer() {
  for (;; pop()) {
    if (is_at_blank()) {
      ++blanks_;
      continue;
    }
    if (!line_) {
      source_.check_rest();
      return false;
    }
    if (judge_ != nullptr || header_ || answers_ > kMostTitlesAboveAnswers) return true;
    header_ = read_answer_header(line_->text);
    if (!header_) return true;
  }
}

bool AnswerFile::next(AnswerList& out) {
  if (!find_answer()) return false;
  ++answers_;
  const std::uint64_t number = earlier_lines_ + line_->number;
  const std::string_view line = without_trailing_space(line_->text);
  if (judge_ == nullptr) {
    out.add({line, number, std::exchange(blanks_, 0), header_ ? &*header_ : nullptr});
    pop();
  } else if (has_blank_answers() && blanks_ > 0) {
    out.add({"", number - blanks_--});
  } else {
    out.add({std::exchange(blanks_, 0) > 0 ? "\n" : "", number});
    out.extend(line);
    const bool has_letters =
        judge_->has_distance && judge_->has_letters && !is_judges_status(line, *judge_);
    pop();
    if (has_letters) append_letters(out);
  }
  return true;
}

/// Takes the lines up to one that could begin another answer, so that a path that is wrongly
/// wrapped or left out costs only its own case.
void AnswerFile::append_letters(AnswerList& out) {
  if (!peek() || is_at_blank()) {
    out.extend("\n");
    return pop();
  }
  for (std::size_t bytes = 0; peek() && !is_at_blank() && bytes < kLongestRecord; pop()) {
    const std::string_view line = without_trailing_space(line_->text);
    if (std::ranges::any_of(line, is_ascii_digit) || is_judges_status(line, *judge_)) return;
    out.extend("\n");
    out.extend(line);
    bytes += line.size() + 1;
  }
}

}  // namespace strata::batch
