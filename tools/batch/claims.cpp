#include "tools/batch/claims.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include <fmt/format.h>

#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/text/number.hpp"
#include "strata/puzzles.hpp"
#include "tools/batch/judged_claims.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

std::optional<std::uint32_t> small_number(std::string_view word) {
  if (word.size() > 9) return std::nullopt;
  const std::optional number = parse_integer<std::uint32_t>(word);
  return number || word.empty() ? number : std::optional<std::uint32_t>(lone_number(word, 9));
}

/// Without the spaces and commas at its ends, or quotes round it all.
std::string_view trimmed_answer(std::string_view line) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const auto is_gap = [](char byte) { return byte == ' ' || byte == '\t' || byte == ','; };
  for (std::size_t before = 0; line.size() != std::exchange(before, line.size());) {
    take_while(line, is_gap);
    while (!line.empty() && is_gap(line.back())) line.remove_suffix(1);
    if (line.starts_with(kNoBreakSpace)) line.remove_prefix(kNoBreakSpace.size());
    if (line.ends_with(kNoBreakSpace)) line.remove_suffix(kNoBreakSpace.size());
    if (line.starts_with('"') && line.find('"', 1) == line.size() - 1)
      line = line.substr(1, line.size() - 2);
  }
  return line;
}

/// Takes `(3 shortest)` or `(3 in all)` off the end, and returns the number.
std::string_view take_count(std::string_view& line) {
  const std::size_t open = line.ends_with(')') ? line.rfind('(') : std::string_view::npos;
  if (open == std::string_view::npos || open == 0) return {};
  std::string_view rest = line.substr(open + 1);
  const std::string_view count = take_move(rest, false);
  rest = trimmed_answer(rest);
  if (rest != "shortest)" && rest != "in all)") return {};
  line = trimmed_answer(line.substr(0, open));
  return count;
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

/// An answer in the text format, without its label or a comment.
Claim read_text_claim(std::string_view line) {
  line = trimmed_answer(line);
  constexpr std::string_view kUnreachable = name_of(Status::unreachable);
  if (line.size() == kUnreachable.size() && in_lower_case(line) == kUnreachable)
    return {.kind = Claim::Kind::unreachable};
  if (std::optional<Claim> status = read_common_status(line)) return std::move(*status);
  if (const auto limit = line.starts_with('>') ? small_number(line.substr(1)) : std::nullopt)
    return {Claim::Kind::beyond_limit, limit};

  Claim claim{.count = take_count(line)};
  std::string_view moves = line;
  const std::string_view first = take_move(moves, false);
  claim.number = small_number(first);
  if (!claim.number) read_bounds(first, claim);
  if (claim.at_least > claim.number)
    return Claim::faulty("the lower bound of " + quoted(first) + " is above its length");
  if (!claim.number) moves = line;
  if (!moves.empty() || claim.number.value_or(0) == 0) claim.moves = moves;
  return claim;
}

/// False, with the line as it was, unless it begins with this name.
bool remove_name(std::string_view& line, std::string_view name) {
  if (!line.starts_with(name) || !line.substr(name.size()).starts_with(':')) return false;
  line.remove_prefix(name.size() + 1);
  return true;
}

/// Takes `Case #3:` or the like off the front and, if a number alone may do, `3:`, `3.` or `3)`.
std::optional<std::uint64_t> take_case_number(std::string_view& line, bool needs_noun) {
  constexpr std::array<std::string_view, 6> kNouns{"case",    "puzzle", "test",
                                                   "problem", "board",  "instance"};
  std::string_view rest = line;
  const auto is_space = [](char byte) { return byte == ' ' || byte == '\t'; };
  take_while(rest, is_space);
  const std::string_view noun = take_while(rest, is_ascii_letter);
  take_while(rest, is_space);
  if (!noun.empty()) take_one_of(rest, "#");
  const std::string_view digits = take_while(rest, is_ascii_digit);
  if (digits.empty() || rest.size() < 2) return std::nullopt;
  const bool is_closed = rest[0] == ':' || (is_one_of(rest[0], ".)") && is_space(rest[1]));
  if (!is_closed ||
      (noun.empty() ? needs_noun : std::ranges::count(kNouns, in_lower_case(noun)) == 0))
    return std::nullopt;
  const std::optional number = parse_integer<std::uint64_t>(digits);
  if (number) line = rest.substr(1);
  return number;
}

Claim read_labelled_text(std::string_view line, bool has_ids, std::optional<std::string_view> id) {
  CaseLabel label;
  // A name may hold a `#`, and `solve` prints it escaped.
  if (id && (remove_name(line, *id) || remove_name(line, cli::printable(*id)))) {
    label.id = id;
  } else {
    label.number = take_case_number(line, has_ids);
  }
  line = line.substr(0, line.find('#'));
  if (const std::size_t colon = has_ids && !label.id ? line.find(": ") : std::string_view::npos;
      colon != std::string_view::npos) {
    label = {.id = line.substr(0, colon)};
    line.remove_prefix(colon + 1);
  }
  Claim claim = read_text_claim(line);
  claim.label = label;
  return claim;
}

/// The record is put in the text format, so that both say the same things in the same ways.
Claim claim_in(const AnswerRecord& record, std::optional<std::uint32_t> max_depth,
               ClaimStorage& storage) {
  if (!record.fault.empty()) return Claim::faulty(record.fault);
  const std::string status = in_lower_case(trimmed_answer(record.status));
  if (status == name_of(Status::beyond_limit)) {
    if (max_depth) return {Claim::Kind::beyond_limit, max_depth};
    return {.kind = Claim::Kind::undecided, .fault = status + " needs --max-depth to say which"};
  }
  const bool is_bounded = status == name_of(Status::bounded);
  if (!status.empty() && status != name_of(Status::solved) && !is_bounded) {
    return std::ranges::count(kStatusNames, status) > 0
               ? read_text_claim(status)
               : Claim::faulty(quoted(status) + " is no status");
  }
  if (!is_bounded && record.distance.empty() && record.moves.empty())
    return Claim::faulty("it has neither a distance nor moves");
  std::string& text =
      storage.emplace_front(is_bounded ? record.at_least + ".." + record.at_most : record.distance);
  (text += ' ') += record.moves;
  if (!record.solutions.empty()) text += " (" + record.solutions + " in all)";
  return read_text_claim(text);
}

bool names_other_case(const CaseLabel& label, const CaseLabel& its_case) {
  if (!label.id) return label.number && label.number != its_case.number;
  return label.id != its_case.id && cli::printable(*label.id) != cli::printable(*its_case.id);
}

}  // namespace

std::optional<Claim> read_common_status(std::string_view line) {
  if (line == "invalid") return Claim{.kind = Claim::Kind::invalid};
  if (line == "out-of-memory" || line == "timed-out" || line == "too-hard")
    return Claim{.kind = Claim::Kind::undecided, .fault = std::string(line) + " decides nothing"};
  return std::nullopt;
}

Claim ClaimReader::read(const AnswerText& answer, const CaseLabel& its_case,
                        ClaimStorage& storage) const {
  const auto read_record = [&](const AnswerRecord& record) {
    Claim claim = claim_in(record, max_depth, storage);
    if (record.id && has_ids) {
      claim.label.id = storage.emplace_front(*record.id);
    } else if (!record.number.empty()) {
      claim.label.number = parse_integer<std::uint64_t>(record.number);
      if (!claim.label.number) return Claim::faulty(quoted(record.number) + " is no case's number");
    }
    return claim;
  };
  const std::string_view text = answer.text;
  const std::string_view object =
      text.ends_with('}') || text.ends_with(',') ? trimmed_answer(text) : "";
  const bool is_json =
      object.starts_with('{') && object.ends_with('}') && object.find("\":") != object.npos;
  Claim claim = judge != nullptr           ? read_judged(text, *judge)
                : answer.header != nullptr ? read_record(read_csv_answer(text, *answer.header))
                : is_json                  ? read_record(read_json_answer(object))
                                           : read_labelled_text(text, has_ids, its_case.id);
  if (its_case.number && names_other_case(claim.label, its_case)) {
    claim.kind = Claim::Kind::faulty;
    claim.fault = fmt::format(
        "expected the answer to {}, found {}",
        claim.label.id ? quoted(*its_case.id) : fmt::format("case {}", *its_case.number),
        quoted(text.substr(0, text.find('\n'))));
  }
  return claim;
}

}  // namespace strata::batch
