#include "tools/batch/claims.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/number.hpp"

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

Claim read_text_claim(std::string_view line) {
  Claim claim;
  if (const std::size_t open = line.ends_with(')') ? line.rfind(" (") : std::string_view::npos;
      open != std::string_view::npos) {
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

ClaimReader::ClaimReader(const std::string& path, const Judge* judge)
    : judge_(judge), source_(path, std::size_t{1} << 18) {}

/// The words of a line, with single spaces between them and no quotes around them all.
std::string_view ClaimReader::tidy(std::string_view line) {
  if (line.size() > 1 && line.front() == '"' && line.back() == '"') {
    line = line.substr(1, line.size() - 2);
  }
  // Most lines need nothing, and this finds that out with no branch.
  unsigned is_untidy = line.starts_with(' ') || line.ends_with(' ') ? 1 : 0;
  for (const char byte : line) {
    is_untidy |= static_cast<unsigned>(byte == '\t') | static_cast<unsigned>(byte == ',') |
                 static_cast<unsigned>(byte == '\xC2');
  }
  for (std::size_t at = 1; at < line.size(); ++at) {
    is_untidy |=
        static_cast<unsigned>(line[at] == ' ') & static_cast<unsigned>(line[at - 1] == ' ');
  }
  if (is_untidy == 0) return line;
  tidied_.clear();
  for (auto word = take_move(line, false); !word.empty(); word = take_move(line, false)) {
    if (!tidied_.empty()) tidied_ += ' ';
    tidied_ += word;
  }
  return tidied_;
}

const std::optional<Line>& ClaimReader::peek() {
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

bool ClaimReader::has_more() {
  while (peek() && is_blank(line_->content)) pop();
  return line_.has_value();
}

std::optional<Claim> ClaimReader::next(std::uint64_t case_number,
                                       std::optional<std::string_view> id) {
  // With no distance before them, no letters is an answer too.
  const bool skips_blanks = judge_ == nullptr || judge_->has_distance;
  if (skips_blanks ? !has_more() : !peek()) return std::nullopt;
  std::string_view line = line_->text;
  pop();
  if (id && line.starts_with(*id) && line.substr(id->size()).starts_with(':')) {
    line.remove_prefix(id->size() + (line.substr(id->size()).starts_with(": ") ? 2 : 1));
  } else if (id && line.find(": ") != std::string_view::npos) {
    return faulty_claim(
        fmt::format("expected the answer to {}, found {}", quoted(*id), quoted(line)));
  }
  line = tidy(line);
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
  const std::string number = judge_->is_numbered ? fmt::format("Case {}: ", case_number) : "";
  Claim claim;
  if (std::string_view middle = line;
      remove_around(middle, number, "") &&
      remove_around(middle, judge_->before_distance, judge_->after_distance)) {
    claim.number = small_number(middle);
  }
  if (!claim.number) {
    claim =
        faulty_claim(fmt::format("expected '{}{}N{}', found {}", number, judge_->before_distance,
                                 judge_->after_distance, quoted(line)));
  }
  if (judge_->has_letters) read_letters(claim);
  if (!claim.number) claim.moves.reset();
  return claim;
}

/// A long path may be wrapped, so it runs until a line that could begin another answer.
void ClaimReader::read_letters(Claim& claim) {
  claim.moves.emplace();
  while (has_more() && claim.moves->size() < kLongestRecord) {
    const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
    if (std::ranges::any_of(line_->text, is_digit)) return;
    const std::string_view line = tidy(line_->text);
    if (read_status(line)) return;
    *claim.moves += line;
    pop();
  }
}

}  // namespace strata::batch
