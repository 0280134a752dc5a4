#include "tools/batch/judged_claims.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/text/number.hpp"
#include "tools/batch/claims.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

std::string_view word_for_no_path(const Judge& judge) {
  return judge.no_path.empty() ? "unreachable" : judge.no_path;
}

/// Takes a number, written as a judge writes it, and the text on each side of it off the front.
template <class Number>
std::optional<Number> take_number_between(std::string_view before, std::string_view after,
                                          std::string_view& text) {
  if (!text.starts_with(before)) return std::nullopt;
  text.remove_prefix(before.size());
  const std::string_view digits = take_while(text, is_ascii_digit);
  if (!text.starts_with(after) || (digits.size() > 1 && digits[0] == '0')) return std::nullopt;
  text.remove_prefix(after.size());
  return parse_integer<Number>(digits);
}

Claim with_letters(Claim claim, std::string_view letters) {
  if (letters.find('\n') != std::string_view::npos) {
    return Claim::faulty("the letters are not on one line");
  }
  if (!std::ranges::all_of(letters, is_ascii_letter)) {
    return Claim::faulty(quoted(letters) + " is not only letters, run together");
  }
  claim.moves = letters;
  return claim;
}

}  // namespace

bool is_judges_status(std::string_view line, const Judge& judge) {
  return line == word_for_no_path(judge) || read_common_status(line);
}

Claim read_judged(std::string_view answer, const Judge& judge) {
  if (answer.starts_with('\n')) return Claim::faulty("a blank line stands above the answer");
  if (answer == word_for_no_path(judge)) {
    return {judge.max_depth ? Claim::Kind::beyond_limit : Claim::Kind::unreachable,
            judge.max_depth};
  }
  if (std::optional<Claim> status = read_common_status(answer)) return std::move(*status);
  if (!judge.has_distance) return with_letters({}, answer);

  const std::string_view line = answer.substr(0, answer.find('\n'));
  std::string_view rest = line;
  CaseLabel label;
  if (judge.is_numbered) label.number = take_number_between<std::uint64_t>("Case ", ": ", rest);
  Claim claim{.number = take_number_between<std::uint32_t>(judge.before_distance,
                                                           judge.after_distance, rest)};
  if (!claim.number || !rest.empty() || (judge.is_numbered && !label.number)) {
    claim = Claim::faulty(quoted(line) + " is not in the judge's format");
  } else if (judge.has_letters) {
    claim = line.size() == answer.size()
                ? Claim::faulty("the line of letters is missing")
                : with_letters(std::move(claim), answer.substr(line.size() + 1));
  }
  claim.label = label;
  return claim;
}

std::string expected_by(const Judge& judge, std::uint64_t case_number,
                        std::optional<std::uint32_t> distance, std::string_view letters) {
  if (!distance) return fmt::format("'{}'", word_for_no_path(judge));
  std::string path = letters.empty() ? "an empty line" : fmt::format("'{}'", letters);
  if (!judge.accepts_only_first && !letters.empty()) path += " or another path as short";
  if (!judge.has_distance) return path;
  return fmt::format("'{}{}{}{}'{}", judge.is_numbered ? fmt::format("Case {}: ", case_number) : "",
                     judge.before_distance, *distance, judge.after_distance,
                     judge.has_letters ? " and then " + path : "");
}

}  // namespace strata::batch
