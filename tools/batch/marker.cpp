#include "tools/batch/marker.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/state_text.hpp"
#include "tools/batch/judged_claims.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

using Pending = MarkSheet::Pending;

std::string why_unverified(Verdict verdict) {
  std::string cause = "cannot be verified within the memory budget";
  if (verdict.status == Status::timed_out) cause = "cannot be verified within the time limit";
  if (verdict.status == Status::too_hard) cause = "is too hard to verify";
  return verdict.at_least > 0 ? cause + ", but takes at least " + moves_text(verdict.at_least)
                              : cause;
}

/// Empty if what the mark knows of the case's distance bears the claim out.
std::string refute_length(const Pending& claim, const Mark& mark) {
  if (!mark.shortest) {
    if (claim.kind != Claim::Kind::solved) return {};
    if (mark.ruled_out == detail::kOutside) return "it is unreachable";
    return "it takes more than " + moves_text(*mark.ruled_out);
  }
  const std::uint32_t distance = *mark.shortest;
  if (claim.kind != Claim::Kind::solved) return "it can be solved in " + moves_text(distance);
  if (claim.at_least) {
    if (distance >= *claim.at_least && distance <= *mark.length) return {};
    return "the shortest path has " + moves_text(distance) + ", which is outside the bounds";
  }
  if (*mark.length == distance) return {};
  return fmt::format("too {}: {}, but the shortest path has {}",
                     *mark.length > distance ? "long" : "short", moves_text(*mark.length),
                     distance);
}

/// Notes what the search has found of the case. False if that is nothing.
bool learn_distance(const ClaimQuestion& question, Verdict verdict, Mark& mark) {
  if (verdict.has_path()) {
    mark.shortest = verdict.distance;
  } else if (question.has_path && (!verdict.is_undecided() || verdict.at_least >= *mark.length)) {
    mark.shortest = mark.length;
  } else if (!verdict.is_undecided()) {
    mark.ruled_out = question.max_depth.value_or(detail::kOutside);
  }
  return mark.shortest || mark.ruled_out;
}

/// For an answer in which replaying found no fault.
void grade_by_distance(const Pending& claim, Mark& mark) {
  mark.fault = refute_length(claim, mark);
  if (mark.grade != Grade::reaches) {
    mark.grade = mark.fault.empty() ? Grade::right : Grade::wrong;
  } else if (claim.at_least || !mark.shortest) {
    mark.grade = mark.fault.empty() ? Grade::reaches : Grade::wrong;
  } else {
    mark.grade = mark.fault.empty() ? Grade::shortest : Grade::longer;
  }
}

}  // namespace

void MarkSheet::clear() {
  marks.clear();
  inquiries.clear();
  storage.clear();
  faults = 0;
  excess_of_paths = 0;
}

Marker::Marker(const CaseLanguage& language, const CheckRequest& request, const Context& context)
    : language_(language),
      request_(request),
      context_(context),
      reader_{request.judge, request.form.has_ids, request.options.max_depth},
      replayer_(language, request.judge) {}

void Marker::examine(const CaseToMark& its_case, const AnswerText* answer, MarkSheet& sheet) const {
  Claim claim = answer != nullptr ? reader_.read(*answer, its_case.label, sheet.storage)
                                  : Claim::faulty(kMissingAnswer);
  if (its_case.is_valid() == (claim.kind == Claim::Kind::invalid)) {
    claim.fault = its_case.is_valid() ? "the case is not invalid" : "the case is invalid";
  }
  if (claim.moves && claim.fault.empty()) replayer_.replay(claim, its_case.ends);

  Mark& mark = sheet.marks.emplace_back();
  if (claim.kind == Claim::Kind::solved) mark.length = claim.number;
  if (claim.fault.empty()) {
    mark.grade = claim.moves ? Grade::reaches : Grade::right;
  } else {
    mark.grade = answer != nullptr ? Grade::wrong : Grade::missing;
    mark.fault = std::move(claim.fault);
    ++sheet.faults;
  }
  if (claim.kind != Claim::Kind::faulty) sheet.excess_of_paths += claim.moves ? 1 : -1;

  const std::optional question = its_case.is_valid() ? question_for(claim, mark) : std::nullopt;
  if (!question) return;
  MarkSheet::Inquiry& inquiry = sheet.inquiries[*question];
  inquiry.cases.add(language_.codec.width(), its_case.ends);
  inquiry.claims.push_back({sheet.marks.size() - 1, *its_case.label.number, claim.kind,
                            claim.at_least, claim.count, claim.moves.value_or("")});
}

std::optional<ClaimQuestion> Marker::question_for(const Claim& claim, const Mark& mark) const {
  const Judge* judge = request_.judge;
  if (request_.takes_any_length && mark.grade != Grade::right) return std::nullopt;
  if (mark.is_in_doubt()) {
    const bool is_table = request_.format != AnswerFormat::text;
    if (judge != nullptr && (is_table || mark.grade == Grade::wrong))
      return ClaimQuestion{.max_depth = judge->max_depth, .moves = judge->has_letters};
    return is_table ? std::optional(ClaimQuestion{request_.options.max_depth}) : std::nullopt;
  }
  if (judge != nullptr)
    return ClaimQuestion{.max_depth = judge->max_depth, .moves = judge->accepts_only_first};
  if (claim.kind == Claim::Kind::beyond_limit) return ClaimQuestion{claim.number};
  if (!claim.count.empty()) return ClaimQuestion{request_.options.max_depth, true};
  if (claim.at_least && claim.moves) return std::nullopt;
  return ClaimQuestion{.has_path = claim.moves.has_value()};
}

/// Paths are tested by a search that stops one move short of the longest. They all share it, so a
/// long file, or a later path that is longer still, gets one search with no limit.
void Marker::choose_path_limit(const MarkSheet& sheet, bool has_more) {
  const auto inquiry = sheet.inquiries.find({.has_path = true});
  if (inquiry == sheet.inquiries.end()) return;
  std::uint32_t longest = 0;
  for (const Pending& claim : inquiry->second.claims)
    longest = std::max(longest, *sheet.marks[claim.mark].length);
  if (longest <= longest_path_) return;
  path_limit_ = longest_path_ == 0 && !has_more ? std::optional(longest - 1) : std::nullopt;
  longest_path_ = longest;
}

void Marker::settle(MarkSheet& sheet, double to_come) {
  choose_path_limit(sheet, to_come > 0);
  // An inquiry may open another that asks for the moves, which comes later in this order.
  for (const auto& [question, inquiry] : sheet.inquiries) {
    const double share =
        static_cast<double>(inquiry.claims.size()) / static_cast<double>(sheet.marks.size());
    settle(question, inquiry, to_come * share, sheet);
  }
}

CaseSolver& Marker::solver_for(const ClaimQuestion& search) {
  constexpr std::size_t kMostSolvers = 4;
  if (!solvers_.contains(search) && solvers_.size() == kMostSolvers) solvers_.clear();
  SolveSettings settings{request_.options, search.moves, search.count};
  settings.options.max_depth = search.max_depth;
  if (search.count) settings.slack = request_.slack;
  return solvers_.try_emplace(search, language_.puzzle, settings, context_).first->second;
}

void Marker::settle(const ClaimQuestion& question, const MarkSheet::Inquiry& inquiry,
                    double to_come, MarkSheet& sheet) {
  CaseSolver& solver = solver_for(question.has_path ? ClaimQuestion{path_limit_} : question);
  Answers answers;
  solver.solve(inquiry.cases, to_come, answers);
  method_ = solver.method();

  const std::size_t width = language_.codec.width();
  std::span<const MoveId> paths = answers.moves;
  inquiry.cases.for_each(width, [&](std::uint32_t index, const CaseEnds& ends) {
    const Pending& claim = inquiry.claims[index];
    const Verdict verdict = answers.verdicts[index];
    const std::span first = paths.first(question.moves ? verdict.distance : 0);
    paths = paths.subspan(first.size());
    Mark& mark = sheet.marks[claim.mark];
    const bool was_sound = mark.fault.empty();
    if (!learn_distance(question, verdict, mark)) {
      if (!was_sound) return;
      if (mark.grade == Grade::right) mark.grade = Grade::unverified;
      mark.search = verdict.status;
      mark.fault = why_unverified(verdict);
      return;
    }
    if (was_sound) grade_by_distance(claim, mark);
    if (question.count && mark.fault.empty() && claim.count != answers.details[index].count) {
      mark.grade = Grade::wrong;
      mark.fault =
          fmt::format("the number of {}paths is {}, not {}", request_.slack == 0 ? "shortest " : "",
                      answers.details[index].count, quoted(claim.count));
    }
    if (request_.judge == nullptr) return;
    if (request_.judge->has_letters && !question.moves && !mark.fault.empty()) {
      MarkSheet::Inquiry& again = sheet.inquiries[{question.max_depth, false, false, true}];
      again.cases.add(width, ends);
      again.claims.push_back(claim);
    } else {
      apply_judge(claim, first, mark);
    }
  });
}

void Marker::apply_judge(const Pending& claim, std::span<const MoveId> first, Mark& mark) const {
  const Judge& judge = *request_.judge;
  const bool must_be_first = judge.accepts_only_first && mark.grade == Grade::shortest;
  if (mark.grade == Grade::missing || (mark.fault.empty() && !must_be_first)) return;
  std::string letters;
  for (const MoveId move : first) letters += language_.model.moves[move].name;
  if (!must_be_first) {
    mark.fault += "; expected " + expected_by(judge, claim.case_number, mark.shortest, letters);
  } else if (claim.moves != letters) {
    mark.grade = Grade::wrong;
    mark.fault = "it is shortest, but the judge accepts only the first such path, " + letters;
  }
}

}  // namespace strata::batch
