#include "tools/batch/backlog.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "tools/batch/pairing.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// So many cases, and so many answers, are held back as evidence for those before them.
constexpr std::size_t kHeldInDoubt = 1024;

bool is_a_line(std::size_t pair) { return pair < kBlankLine; }

/// For a claim with no path, by what a search has already found of the case.
Fit fit_of_distance(const Claim& claim, const Mark& known) {
  const bool has_length = claim.kind == Claim::Kind::solved;
  bool fits = false;
  if (known.shortest && has_length) {
    fits = *known.shortest >= claim.at_least.value_or(*claim.number) &&
           *known.shortest <= *claim.number;
  } else if (known.shortest) {
    fits = *known.shortest > claim.number.value_or(detail::kOutside);
  } else if (!known.ruled_out || claim.number.value_or(detail::kOutside) > *known.ruled_out) {
    return Fit::unknown;
  } else {
    fits = !has_length;
  }
  return fits ? Fit::distance : Fit::wrong_distance;
}

/// Finds the cases that answers name.
struct UnpairedCases {
  /// `kNoLine` if there is no such case, or it has its answer.
  std::size_t take(const CaseLabel& label) {
    if (label.number) {
      const std::uint64_t index = *label.number - first_number;
      return index < pairs.size() && pairs[index] == kNoLine ? index : kNoLine;
    }
    const auto [begin, end] = by_id.equal_range(cli::printable(*label.id));
    const auto is_free = [&](const auto& entry) { return pairs[entry.second] == kNoLine; };
    const auto found = std::find_if(begin, end, is_free);
    return found == end ? kNoLine : by_id.extract(found).mapped();
  }

  std::uint64_t first_number;
  std::span<const std::size_t> pairs;
  std::multimap<std::string, std::size_t> by_id;
};

}  // namespace

/// Of some of the backlog's cases and answers.
class Backlog::Evidence final : public PairingEvidence {
 public:
  Evidence(Backlog& backlog, const Outlook& outlook, std::vector<std::size_t> cases,
           std::vector<std::size_t> answers)
      : backlog_(backlog),
        outlook_(outlook),
        cases_(std::move(cases)),
        answers_(std::move(answers)),
        are_remarks_(answers_.size()) {}

  std::size_t cases() const override { return cases_.size(); }
  std::size_t lines() const override { return answers_.size(); }
  bool is_whole() const override { return !outlook_.has_more_cases; }

  Fit fit(std::size_t its_case, std::size_t line) const override {
    const CaseToMark held = backlog_.case_at(cases_[its_case]);
    ClaimStorage storage;
    const Claim claim =
        backlog_.marker_.reader().read(backlog_.answers_[answers_[line]], held.label, storage);
    if (claim.kind == Claim::Kind::faulty) return Fit::wrong_path;
    if (claim.kind == Claim::Kind::invalid) return held.is_valid() ? Fit::wrong_path : Fit::path;
    if (!held.is_valid() || claim.kind == Claim::Kind::undecided) return Fit::unknown;
    if (claim.moves) {
      return backlog_.marker_.replayer().solves(*claim.moves, held.ends) ? Fit::path
                                                                         : Fit::wrong_path;
    }
    const std::optional<Mark>& known = backlog_.cases_[cases_[its_case]].mark;
    return known ? fit_of_distance(claim, *known) : Fit::unknown;
  }
  Fit tested_fit(std::size_t its_case, std::size_t line) const override {
    if (const Fit known = fit(its_case, line); known != Fit::unknown) return known;
    backlog_.mark_if_status(cases_[its_case], answers_[line],
                            outlook_.cases_to_come + static_cast<double>(cases() - its_case - 1));
    return fit(its_case, line);
  }
  bool is_remark(std::size_t line) const override {
    if (!are_remarks_[line]) are_remarks_[line] = backlog_.is_remark(answers_[line]);
    return *are_remarks_[line];
  }
  std::uint64_t blanks_above(std::size_t line) const override {
    if (line < lines()) return backlog_.answers_[answers_[line]].blanks_above;
    std::uint64_t blanks = outlook_.blanks_at_end.value_or(0);
    // Where answers name their cases, `Case 3:` with no moves may stand anywhere among them.
    if (cases() < backlog_.cases()) {
      if (!all_blanks_) all_blanks_ = backlog_.blanks_among_answers();
      blanks += *all_blanks_;
    }
    return blanks;
  }
  bool needs_no_moves(std::size_t its_case) const override {
    const CaseToMark held = backlog_.case_at(cases_[its_case]);
    return held.is_valid() && backlog_.marker_.replayer().solves("", held.ends);
  }

  /// Fills in the pairs of its own cases.
  void pair(std::span<std::size_t> pairs) const {
    for (std::size_t index = 0; const std::size_t line : pair_lines(*this))
      pairs[cases_[index++]] = is_a_line(line) ? answers_[line] : line;
  }

 private:
  Backlog& backlog_;
  const Outlook& outlook_;
  std::vector<std::size_t> cases_;
  std::vector<std::size_t> answers_;
  mutable std::vector<std::optional<bool>> are_remarks_;
  mutable std::optional<std::uint64_t> all_blanks_;
};

void Backlog::add(const CaseToMark& its_case, std::optional<Mark> mark, std::uint64_t line) {
  std::vector<Word> words;
  for (const Word* key : {its_case.ends.start, its_case.ends.end, its_case.ends.wildcards}) {
    if (key != nullptr) words.insert(words.end(), key, key + width_);
  }
  cases_.push_back({*its_case.label.number, std::optional<std::string>(its_case.label.id),
                    std::move(words), std::move(mark), line});
}

CaseToMark Backlog::case_at(std::size_t index) const {
  const HeldCase& held = cases_[index];
  const auto key = [&](std::size_t nth) {
    return nth * width_ < held.words.size() ? &held.words[nth * width_] : nullptr;
  };
  return {{held.number - (counts_from_zero_ ? 1 : 0), held.id}, {key(0), key(1), key(2)}};
}

bool Backlog::is_remark(std::size_t answer) const {
  ClaimStorage storage;
  const Claim claim = marker_.reader().read(answers_[answer], storage);
  return claim.kind == Claim::Kind::faulty ||
         (claim.moves && !marker_.replayer().reader().is_mostly_moves(*claim.moves));
}

std::uint64_t Backlog::blanks_among_answers() const {
  std::uint64_t blanks = 0;
  for (std::size_t answer = 0; answer < answers(); ++answer)
    blanks += answers_[answer].blanks_above;
  return blanks;
}

std::vector<CaseLabel> Backlog::read_labels(ClaimStorage& storage) const {
  std::vector<CaseLabel> labels(answers());
  if (marker_.reader().judge != nullptr) return labels;  // it takes its answers only in order
  for (std::size_t answer = 0; answer < answers(); ++answer)
    labels[answer] = marker_.reader().read(answers_[answer], storage).label;
  return labels;
}

std::vector<std::size_t> Backlog::pair_by_label(const Outlook& outlook,
                                                std::span<std::size_t> pairs) {
  ClaimStorage storage;
  const std::vector<CaseLabel> labels = read_labels(storage);
  counts_from_zero_ |=
      std::ranges::any_of(labels, [](const CaseLabel& label) { return label.number == 0U; });
  const std::uint64_t first = *case_at(0).label.number;
  UnpairedCases unpaired{first, pairs};
  for (std::size_t index = 0; index < cases() && cases_[index].id; ++index)
    unpaired.by_id.emplace(cli::printable(*cases_[index].id), index);

  // `Case 3: solving...` gets its case only if no better line wants it.
  std::vector<bool> is_placed(answers());
  for (const bool takes_remarks : {false, true}) {
    for (std::size_t answer = 0; answer < answers(); ++answer) {
      const CaseLabel& label = labels[answer];
      if (is_placed[answer] || (!label.number && !label.id)) continue;
      const std::size_t index =
          takes_remarks || !is_remark(answer) ? unpaired.take(label) : kNoLine;
      if (index != kNoLine) pairs[index] = answer;
      const bool is_for_later = outlook.has_more_cases && label.number >= first + cases();
      is_placed[answer] = index != kNoLine || is_for_later;
    }
  }
  const bool has_labels = std::ranges::count(is_placed, true) > 0;
  std::vector<std::size_t> others;
  for (std::size_t answer = 0; answer < answers(); ++answer) {
    if (!is_placed[answer] && !(has_labels && is_remark(answer))) others.push_back(answer);
  }
  return others;
}

std::vector<std::size_t> Backlog::pair_all(const Outlook& outlook) {
  std::vector<std::size_t> pairs(cases(), kNoLine);
  std::vector<std::size_t> other_answers = pair_by_label(outlook, pairs);
  std::vector<std::size_t> other_cases;
  for (std::size_t index = 0; index < cases(); ++index) {
    if (pairs[index] == kNoLine) other_cases.push_back(index);
  }
  Evidence(*this, outlook, std::move(other_cases), std::move(other_answers)).pair(pairs);
  return pairs;
}

std::size_t Backlog::cases_beyond_doubt(const Outlook& outlook,
                                        std::span<const std::size_t> pairs) {
  if (!outlook.has_more_cases) return cases();
  const bool ends_in_step =
      answers() > 0 && pairs.back() == answers() - 1 &&
      Evidence(*this, outlook, {cases() - 1}, {answers() - 1}).fit(0, 0) >= Fit::distance;
  if (ends_in_step) return cases();
  std::size_t count = cases() - kHeldInDoubt;
  const auto is_early = [&](std::size_t pair) {
    return is_a_line(pair) && pair + kHeldInDoubt < answers();
  };
  while (!outlook.blanks_at_end && count > 0 && !is_early(pairs[count - 1])) --count;
  return count;
}

void Backlog::mark_if_status(std::size_t index, std::size_t answer, double to_come) {
  HeldCase& held = cases_[index];
  const AnswerText text = answers_[answer];
  MarkSheet sheet;
  if (held.mark && held.marked_line == text.line) return;
  if (marker_.reader().read(text, sheet.storage).kind == Claim::Kind::solved) return;
  marker_.examine(case_at(index), &text, sheet);
  marker_.settle(sheet, to_come);
  held.mark = std::move(sheet.marks[0]);
  held.marked_line = text.line;
}

void Backlog::mark_first(std::span<const std::size_t> pairs, double to_come) {
  MarkSheet sheet;
  std::vector<std::size_t> marked;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const HeldCase& held = cases_[index];
    const AnswerText answer = is_a_line(pairs[index]) ? answers_[pairs[index]] : AnswerText();
    const bool is_as_marked = pairs[index] != kBlankLine && answer.line == held.marked_line;
    if (held.mark && is_as_marked && !counts_from_zero_) continue;
    marker_.examine(case_at(index), pairs[index] == kNoLine ? nullptr : &answer, sheet);
    marked.push_back(index);
  }
  marker_.settle(sheet, to_come);
  for (std::size_t at = 0; at < marked.size(); ++at)
    cases_[marked[at]].mark = std::move(sheet.marks[at]);
}

void Backlog::release(const Outlook& outlook) {
  if (cases() == 0 || (outlook.has_more_cases && cases() <= kHeldInDoubt)) return;
  const std::vector<std::size_t> pairs = pair_all(outlook);
  const std::size_t count = cases_beyond_doubt(outlook, pairs);
  mark_first(std::span(pairs).first(count), outlook.cases_to_come);

  std::vector<std::size_t> case_of(answers(), kNoLine);
  for (std::size_t index = 0; index < cases(); ++index) {
    if (is_a_line(pairs[index])) case_of[pairs[index]] = index;
  }
  std::size_t passed = 0;
  for (std::size_t index = 0; index < count; ++index) {
    for (; is_a_line(pairs[index]) && passed <= pairs[index]; ++passed) {
      if (case_of[passed] == kNoLine) writer_.add_stray(answers_[passed]);
    }
    writer_.add(*cases_[index].mark, cases_[index].id);
  }

  AnswerList kept;
  for (std::size_t answer = 0; answer < answers(); ++answer) {
    const bool is_stray = case_of[answer] == kNoLine && answer < passed;
    if (case_of[answer] >= count && !is_stray) kept.add(answers_[answer]);
  }
  drift_ += static_cast<std::int64_t>(answers() - kept.size()) - static_cast<std::int64_t>(count);
  answers_ = std::move(kept);
  cases_.erase(cases_.begin(), cases_.begin() + static_cast<std::ptrdiff_t>(count));
}

void Backlog::release_surplus(std::uint64_t more) {
  for (std::size_t answer = 0; answer < answers(); ++answer) {
    if (is_remark(answer)) {
      writer_.add_stray(answers_[answer]);
    } else {
      ++more;
    }
  }
  writer_.add_surplus(more);
  answers_.clear();
}

}  // namespace strata::batch
