#include "tools/batch/claims.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/state_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

Claim faulty_claim(std::string fault) {
  return {.kind = Claim::Kind::faulty, .fault = std::move(fault)};
}

/// A move's name may hold any of the other separators.
std::size_t move_gap_length(std::string_view text) {
  return std::string_view("/|;\"").find(text.front()) == std::string_view::npos
             ? separator_length(text)
             : 0;
}

/// The words of a line, with single spaces between them and no quotes around them all.
std::string tidy_answer(std::string_view line) {
  if (line.size() > 1 && line.front() == '"' && line.back() == '"') {
    line = line.substr(1, line.size() - 2);
  }
  std::string text;
  for (auto word = take_move(line, false); !word.empty(); word = take_move(line, false)) {
    if (!text.empty()) text += ' ';
    text += word;
  }
  return text;
}

std::optional<std::uint32_t> small_number(std::string_view word) {
  const std::optional<std::uint64_t> number = lone_number(word, 9);
  return number ? std::optional(static_cast<std::uint32_t>(*number)) : std::nullopt;
}

bool remove_around(std::string_view& text, std::string_view before, std::string_view after) {
  if (!text.starts_with(before) || !text.substr(before.size()).ends_with(after)) return false;
  text = text.substr(before.size(), text.size() - before.size() - after.size());
  return true;
}

Claim read_text_claim(std::string_view line) {
  Claim claim;
  if (const std::size_t open = line.rfind(" ("); open != std::string_view::npos) {
    if (std::string_view count = line.substr(open); remove_around(count, " (", " shortest)")) {
      claim.count = count;
      line = line.substr(0, open);
    }
  }
  std::string_view moves = line;
  claim.number = small_number(take_move(moves, false));
  if (!claim.number) return faulty_claim(quoted(line) + " does not begin with a distance");
  if (!moves.empty()) claim.moves = moves;
  return claim;
}

}  // namespace

std::string_view take_move(std::string_view& moves, bool is_one_letter) {
  while (!moves.empty() && move_gap_length(moves) > 0) moves.remove_prefix(move_gap_length(moves));
  std::size_t length = std::min<std::size_t>(moves.size(), 1);
  while (!is_one_letter && length < moves.size() && move_gap_length(moves.substr(length)) == 0) {
    ++length;
  }
  return std::exchange(moves, moves.substr(length)).substr(0, length);
}

ClaimReader::ClaimReader(const std::string& path, const Judge* judge)
    : judge_(judge), source_(path, std::size_t{1} << 18) {}

std::optional<Line> ClaimReader::peek() {
  for (;;) {
    after_peek_ = cursor_;
    const std::optional<Line> line = after_peek_.next_or_blank();
    // A return at the very end may be half of a line end.
    if (source_.has_ended() || (line && (line->end < text_.size() || text_.back() != '\r'))) {
      return line;
    }
    earlier_lines_ += cursor_.lines_passed();
    text_.erase(0, cursor_.position());
    refuse_if_overlong(text_.size(), source_.name(), earlier_lines_ + 1);
    source_.take(block_);
    source_.fill(block_);
    text_ += block_.text.view();
    cursor_ = {text_, source_.has_ended() ? Ending::file : Ending::more};
  }
}

bool ClaimReader::has_more() {
  std::optional<Line> line = peek();
  for (; line && is_blank(line->content); line = peek()) pop();
  return line.has_value();
}

std::optional<Claim> ClaimReader::next(std::uint64_t case_number) {
  // With no distance before them, no letters is an answer too.
  const bool skips_blanks = judge_ == nullptr || judge_->has_distance;
  if (skips_blanks ? !has_more() : !peek()) return std::nullopt;
  const std::string line = tidy_answer(peek()->text);
  pop();
  if (std::optional<Claim> status = read_status(line)) return status;
  return judge_ != nullptr ? read_judged(line, case_number) : read_text_claim(line);
}

std::optional<Claim> ClaimReader::read_status(std::string_view line) const {
  if (line == "invalid") return Claim{.kind = Claim::Kind::invalid};
  if (line == "out-of-memory" || line == "timed-out")
    return faulty_claim(std::string(line) + " decides nothing");
  if (judge_ != nullptr && !judge_->no_path.empty()) {
    if (line != judge_->no_path) return std::nullopt;
    return Claim{judge_->max_depth ? Claim::Kind::beyond_limit : Claim::Kind::unreachable,
                 judge_->max_depth};
  }
  if (line == "unreachable") return Claim{.kind = Claim::Kind::unreachable};
  if (judge_ != nullptr || !line.starts_with('>')) return std::nullopt;
  const std::optional<std::uint32_t> limit = small_number(line.substr(1));
  return limit ? std::optional(Claim{Claim::Kind::beyond_limit, limit}) : std::nullopt;
}

Claim ClaimReader::read_judged(std::string_view line, std::uint64_t case_number) {
  if (!judge_->has_distance) return {.moves = std::string(line)};
  const std::string before = (judge_->is_numbered ? fmt::format("Case {}: ", case_number) : "") +
                             std::string(judge_->before_distance);
  Claim claim;
  if (std::string_view middle = line; remove_around(middle, before, judge_->after_distance)) {
    claim.number = small_number(middle);
  }
  if (judge_->has_letters) read_letters(claim);
  if (claim.number) return claim;
  return faulty_claim(
      fmt::format("expected '{}N{}', found {}", before, judge_->after_distance, quoted(line)));
}

/// A long path may be wrapped, so it runs until a line that could begin another answer.
void ClaimReader::read_letters(Claim& claim) {
  claim.moves.emplace();
  while (has_more() && claim.moves->size() < kLongestRecord) {
    const std::string line = tidy_answer(peek()->text);
    if (line.find_first_of("0123456789") != std::string::npos || read_status(line)) return;
    *claim.moves += line;
    pop();
  }
}

}  // namespace strata::batch
