#include "tools/batch/claims.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/text/find_byte.hpp"
#include "puzzles/text/number.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

Claim faulty_claim(std::string fault) {
  return {.kind = Claim::Kind::faulty, .fault = std::move(fault)};
}

std::optional<std::uint32_t> small_number(std::string_view word) {
  if (word.size() > 9) return std::nullopt;
  const std::optional number = parse_integer<std::uint32_t>(word);
  return number || word.empty() ? number : std::optional<std::uint32_t>(lone_number(word, 9));
}

bool remove_around(std::string_view& text, std::string_view before, std::string_view after) {
  if (!text.starts_with(before) || !text.substr(before.size()).ends_with(after)) return false;
  text = text.substr(before.size(), text.size() - before.size() - after.size());
  return true;
}

/// Leaves the claim's numbers unset unless the word is `A..B`.
void read_bounds(std::string_view word, Claim& claim) {
  const std::size_t dots = word.find("..");
  if (dots == std::string_view::npos) return;
  const std::optional least = parse_integer<std::uint32_t>(word.substr(0, dots));
  const std::optional most = parse_integer<std::uint32_t>(word.substr(dots + 2));
  if (!least || !most) return;
  claim.at_least = least;
  claim.number = most;
}

Claim read_text_claim(std::string_view line, BarePaths bare) {
  Claim claim;
  if (const std::size_t open = line.ends_with(')') ? line.rfind(" (") : std::string_view::npos;
      open != std::string_view::npos) {
    if (std::string_view count = line.substr(open); remove_around(count, " (", " shortest)")) {
      claim.count = count;
      line = line.substr(0, open);
    }
  }
  std::string_view moves = line;
  const std::string_view first = take_move(moves, false);
  claim.number = small_number(first);
  if (!claim.number) read_bounds(first, claim);
  if (claim.at_least > claim.number)
    return faulty_claim("the lower bound of " + quoted(first) + " is above its length");
  if (!claim.number && bare == BarePaths::allowed) return {.moves = line};
  if (!claim.number) return faulty_claim(quoted(line) + " does not begin with a distance");
  if (!moves.empty()) claim.moves = moves;
  return claim;
}

/// Most lines are, so it looks at eight bytes at a time.
bool is_tidy(std::string_view line) {
  if (line.starts_with(' ') || line.ends_with(' ')) return false;
  if (line.size() < 9)
    return line.find_first_of("\t,\xC2") == line.npos && line.find("  ") == line.npos;
  std::uint64_t marks = 0;
  for (std::size_t next = 0; next + 1 < line.size(); next += 8) {
    const char* at = &line[std::min(next, line.size() - 9)];
    const std::uint64_t word = load_word(at);
    const std::uint64_t later = load_word(at + 1);
    marks |= mark_zero_byte((word ^ kEachByte * ' ') | (later ^ kEachByte * ' '));
    for (const std::uint64_t byte : {int{'\t'}, int{','}, 0xC2}) {
      marks |= mark_zero_byte(word ^ kEachByte * byte) | mark_zero_byte(later ^ kEachByte * byte);
    }
  }
  return marks == 0;
}

/// The words of a line, with single spaces between them and no quotes around them all.
std::string_view tidy(std::span<char> text) {
  if (text.size() > 1 && text.front() == '"' && text.back() == '"') {
    text = text.subspan(1, text.size() - 2);
  }
  std::string_view line(text.data(), text.size());
  if (is_tidy(line)) return line;
  char* end = text.data();
  for (auto word = take_move(line, false); !word.empty(); word = take_move(line, false)) {
    if (end != text.data()) *end++ = ' ';
    std::memmove(end, word.data(), word.size());
    end += word.size();
  }
  return {text.data(), end};
}

std::optional<Claim> read_status(std::string_view line, const Judge* judge) {
  if (line == "invalid") return Claim{.kind = Claim::Kind::invalid};
  if (line == "out-of-memory" || line == "timed-out" || line == "too-hard")
    return Claim{.kind = Claim::Kind::undecided, .fault = std::string(line) + " decides nothing"};
  if (judge != nullptr && !judge->no_path.empty()) {
    if (line != judge->no_path) return std::nullopt;
    return Claim{judge->max_depth ? Claim::Kind::beyond_limit : Claim::Kind::unreachable,
                 judge->max_depth};
  }
  if (line == "unreachable") return Claim{.kind = Claim::Kind::unreachable};
  if (judge != nullptr || !line.starts_with('>')) return std::nullopt;
  const std::optional<std::uint32_t> limit = small_number(line.substr(1));
  return limit ? std::optional(Claim{Claim::Kind::beyond_limit, limit}) : std::nullopt;
}

bool has_two_lines(const Judge& judge) { return judge.has_distance && judge.has_letters; }

std::string_view without_trailing_space(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Claim with_letters(Claim claim, std::string_view letters) {
  if (letters.find('\n') != std::string_view::npos) {
    return faulty_claim("expected the letters on one line");
  }
  if (!std::ranges::all_of(letters, is_ascii_letter)) {
    return faulty_claim("expected only letters, run together, found " + quoted(letters));
  }
  claim.moves = letters;
  return claim;
}

/// A judge compares bytes, so nothing is tidied.
Claim read_judged(std::string_view answer, const Judge& judge, std::uint64_t case_number) {
  if (answer.starts_with('\n')) return faulty_claim("a blank line stands above the answer");
  if (std::optional<Claim> status = read_status(answer, &judge)) return std::move(*status);
  if (!judge.has_distance) return with_letters({}, answer);

  const std::string_view line = answer.substr(0, answer.find('\n'));
  const std::string number = judge.is_numbered ? fmt::format("Case {}: ", case_number) : "";
  Claim claim;
  if (std::string_view middle = line;
      remove_around(middle, number, "") &&
      remove_around(middle, judge.before_distance, judge.after_distance)) {
    claim.number = parse_integer<std::uint32_t>(middle);
    if (claim.number && std::to_string(*claim.number) != middle) claim.number.reset();
  }
  if (!claim.number) {
    return faulty_claim(fmt::format("expected '{}{}N{}', found {}", number, judge.before_distance,
                                    judge.after_distance, quoted(line)));
  }
  if (!judge.has_letters) return claim;
  if (line.size() == answer.size()) return faulty_claim("the line of letters is missing");
  return with_letters(std::move(claim), answer.substr(line.size() + 1));
}

/// False, with the line as it was, unless it begins with this name.
bool remove_name(std::string_view& line, std::string_view name) {
  if (!line.starts_with(name) || !line.substr(name.size()).starts_with(':')) return false;
  line.remove_prefix(name.size() + (line.substr(name.size()).starts_with(": ") ? 2 : 1));
  return true;
}

}  // namespace

Claim read_claim(std::span<char> answer, const Judge* judge, std::uint64_t case_number,
                 std::optional<std::string_view> id, BarePaths bare) {
  std::string_view line(answer.data(), answer.size());
  if (judge != nullptr) return read_judged(line, *judge, case_number);
  // A name may hold a `#`, and `solve` prints it escaped.
  const bool is_named = id && (remove_name(line, *id) || remove_name(line, cli::printable(*id)));
  line = line.substr(0, line.find('#'));
  if (id && !is_named && line.find(": ") != std::string_view::npos) {
    return faulty_claim(
        fmt::format("expected the answer to {}, found {}", quoted(*id), quoted(line)));
  }
  line = tidy(answer.subspan(line.data() - answer.data(), without_trailing_space(line).size()));
  if (std::optional<Claim> status = read_status(line, nullptr)) return std::move(*status);
  return read_text_claim(line, bare);
}

void require_one_standard_input(std::span<const std::string> cases, const std::string& answers) {
  if (std::ranges::count(cases, "-") > 0 && answers == "-") {
    throw std::invalid_argument("the cases and the answers cannot both be standard input");
  }
}

AnswerSplitter::AnswerSplitter(const std::string& path, const Judge* judge)
    : judge_(judge), source_(path, std::size_t{1} << 18) {}

const std::optional<Line>& AnswerSplitter::peek() {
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

bool AnswerSplitter::is_at_blank() {
  if (!peek()) return false;
  return judge_ == nullptr ? is_blank(line_->content) : without_trailing_space(line_->text).empty();
}

bool AnswerSplitter::has_more() {
  while (is_at_blank()) pop();
  if (!line_) source_.check_rest();
  return line_.has_value();
}

bool AnswerSplitter::next(TextBuffer& out) {
  const bool follows_blank = is_at_blank();
  // With no distance before them, no letters is an answer too.
  const bool skips_blanks = judge_ == nullptr || judge_->has_distance;
  if (skips_blanks ? !has_more() : !peek()) return false;
  if (judge_ != nullptr && skips_blanks && follows_blank) out.append("\n");
  const std::string_view line = without_trailing_space(line_->text);
  out.append(line);
  const bool has_letters =
      judge_ != nullptr && has_two_lines(*judge_) && !read_status(line, judge_);
  pop();
  if (has_letters) append_letters(out);
  return true;
}

/// Takes the lines up to one that could begin another answer, so that a path that is wrongly
/// wrapped or left out costs only its own case.
void AnswerSplitter::append_letters(TextBuffer& out) {
  if (!peek() || is_at_blank()) {
    out.append("\n");
    return pop();
  }
  for (const std::size_t begin = out.size();
       peek() && !is_at_blank() && out.size() - begin < kLongestRecord; pop()) {
    const std::string_view line = without_trailing_space(line_->text);
    if (std::ranges::any_of(line, is_ascii_digit) || read_status(line, judge_)) return;
    out.append("\n");
    out.append(line);
  }
}

}  // namespace strata::batch
