#include "tools/batch/check.hpp"

#include <algorithm>
#include <compare>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/cases/case_stitcher.hpp"
#include "tools/batch/claims.hpp"
#include "tools/batch/replay.hpp"
#include "tools/batch/right_answers.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// What a search must find out to test a claim. `>5` needs no more than five layers.
struct ClaimQuestion {
  std::optional<std::uint32_t> max_depth;
  bool count = false;
  friend auto operator<=>(const ClaimQuestion&, const ClaimQuestion&) = default;
};

/// The cases that share a question, and which claim each of them has.
struct Inquiry {
  Cases cases;
  std::vector<std::size_t> claims;
};

std::string moves_text(std::uint64_t moves) {
  return fmt::format("{} move{}", moves, moves == 1 ? "" : "s");
}

std::string why_unverified(detail::Verdict verdict) {
  std::string cause = "cannot be verified within the ";
  cause += verdict.status == Status::timed_out ? "time limit" : "memory budget";
  return verdict.at_least > 0 ? cause + ", but takes at least " + moves_text(verdict.at_least)
                              : cause;
}

/// Empty if the search bears the claim out.
std::string refute(const Claim& claim, const ClaimQuestion& question, const CaseAnswers& answers,
                   std::size_t index) {
  const auto [status, at_least, distance] = answers.verdicts[index];
  if (status != Status::solved) {
    if (claim.kind != Claim::Kind::solved) return {};
    if (status == Status::unreachable) return "it is unreachable";
    return "it takes more than " + moves_text(*question.max_depth);
  }
  if (claim.kind != Claim::Kind::solved) return "it can be solved in " + moves_text(distance);
  if (*claim.number != distance) {
    return fmt::format("too {}: {}, but the shortest path has {}",
                       *claim.number > distance ? "long" : "short", moves_text(*claim.number),
                       distance);
  }
  if (!question.count || claim.count == answers.counts[index]) return {};
  return fmt::format("the number of shortest paths is {}, not {}", answers.counts[index],
                     quoted(claim.count));
}

class Checker {
 public:
  Checker(const Definition& definition, const CheckRequest& request, const BatchSinks& sinks,
          const detail::Context& context)
      : request_(request),
        sinks_(sinks),
        context_(context),
        language_(definition.model, case_syntax(definition, request.judge, request.has_ids)),
        goal_(language_.codec.pack(definition.model.goal)),
        replayer_(definition.model, language_.codec),
        reader_(request.answers, request.judge) {}

  CheckResult run() {
    DiagnosticLog log(sinks_.messages);
    for (const std::string& path : request_.cases) check_file(path, log);
    if (reader_.has_more()) {
      ++result_.wrong;
      sinks_.text(fmt::format("case {}: there is an answer but no case\n", result_.cases + 1));
    }
    log.finish();
    result_.errors = log.errors();
    return result_;
  }

 private:
  void check_file(const std::string& path, DiagnosticLog& log) {
    const auto bytes = static_cast<double>(TextSource::measure(path).value_or(0));
    TextSource source(path, std::size_t{1} << 18);
    CaseStitcher stitcher(language_, source.name(), log);
    for (CaseBlock block(language_); !source.has_ended();) {
      source.take(block);
      source.fill(block);
      stitcher.parse(block);
      stitcher.stitch(block);
      stitcher.check_length();
      const auto taken = static_cast<double>(source.bytes_taken());
      const auto seen = static_cast<double>(result_.cases + block.lists[1].size());
      to_come_ = taken < bytes ? seen * (bytes - taken) / taken : 0;
      for (const CaseList& list : block.lists) check(list);
      if (sinks_.progress && taken < bytes) sinks_.progress(result_.cases, taken / bytes);
    }
  }

  void check(const CaseList& list) {
    claims_.clear();
    inquiries_.clear();
    replayed_.clear();
    std::size_t pair = 0;
    const std::size_t width = goal_.size();
    list.for_each_run(
        [&](std::size_t begin, std::size_t end) {
          for (std::size_t index = begin; index < end; ++index) {
            const bool is_pair = pair < list.valid.pairs.size() && list.valid.pairs[pair] == index;
            examine(next_claim(list), is_pair ? list.valid.pair_at(width, pair++)
                                              : CaseEnds{&list.valid.keys[index * width]});
          }
        },
        [&] {
          Claim& claim = next_claim(list);
          if (claim.kind != Claim::Kind::invalid) claim.fault = "the case is invalid";
        });
    const std::uint64_t undecided_before = result_.undecided;
    for (const auto& [question, inquiry] : inquiries_) settle(question, inquiry);
    for (const auto& [index, digest] : replayed_) {
      if (claims_[index].fault.empty()) right_answers_.add(digest, result_.cases);
    }

    std::string report;
    for (const Claim& claim : claims_) {
      ++result_.cases;
      if (claim.fault.empty()) continue;
      ++result_.wrong;
      report += fmt::format("case {}: {}\n", result_.cases, claim.fault);
    }
    result_.wrong -= result_.undecided - undecided_before;
    if (!report.empty()) sinks_.text(report);
  }

  Claim& next_claim(const CaseList& list) {
    std::optional<Claim> claim =
        reader_.next(result_.cases + claims_.size() + 1,
                     request_.has_ids ? std::optional(list.id(claims_.size())) : std::nullopt);
    if (!claim) claim = {.kind = Claim::Kind::faulty, .fault = "the answer is missing"};
    return claims_.emplace_back(std::move(*claim));
  }

  /// Finds the faults that need no search, and otherwise puts the case up for one.
  void examine(Claim& claim, const CaseEnds& ends) {
    if (claim.kind == Claim::Kind::invalid) claim.fault = "the case is not invalid";
    if (claim.moves && claim.fault.empty()) {
      const RightAnswers::Digest digest = RightAnswers::digest_of(claim, ends, goal_.size());
      if (right_answers_.holds(digest)) return;
      replayed_.emplace_back(claims_.size() - 1, digest);
      replay(claim, ends);
    }
    if (!claim.fault.empty()) return;

    ClaimQuestion question{.count = !claim.count.empty()};
    if (request_.judge != nullptr) question.max_depth = request_.judge->max_depth;
    if (claim.kind == Claim::Kind::beyond_limit) question.max_depth = claim.number;
    auto& [cases, claims] = inquiries_[question];
    cases.add(goal_.size(), ends);
    claims.push_back(claims_.size() - 1);
  }

  void replay(Claim& claim, CaseEnds ends) {
    if (ends.end == nullptr && language_.model.goals.empty() && !language_.model.blocks) {
      ends.end = goal_.data();
      if (language_.model.cases_are_targets) std::swap(ends.start, ends.end);
    }
    auto [moves, fault] = replayer_.replay(*claim.moves, request_.judge != nullptr, ends);
    claim.fault = std::move(fault);
    if (claim.fault.empty() && claim.number && *claim.number != moves) {
      claim.fault = fmt::format("it says {}, but lists {}", moves_text(*claim.number), moves);
    }
    claim.number = static_cast<std::uint32_t>(moves);
  }

  void settle(const ClaimQuestion& question, const Inquiry& inquiry) {
    constexpr std::size_t kMostSolvers = 4;
    if (!solvers_.contains(question) && solvers_.size() == kMostSolvers) solvers_.clear();
    SolveSettings settings{request_.options,
                           request_.judge != nullptr && request_.judge->accepts_only_first,
                           question.count};
    settings.options.max_depth = question.max_depth;
    CaseSolver& solver =
        solvers_.try_emplace(question, language_.model, settings, context_).first->second;
    const double share =
        static_cast<double>(inquiry.claims.size()) / static_cast<double>(claims_.size());
    CaseAnswers answers;
    solver.solve(inquiry.cases, to_come_ * share, answers);
    result_.method = solver.method();
    const MoveId* path = answers.moves.data();
    for (std::size_t index = 0; index < inquiry.claims.size(); ++index) {
      Claim& claim = claims_[inquiry.claims[index]];
      const detail::Verdict verdict = answers.verdicts[index];
      result_.undecided += verdict.is_undecided() ? 1 : 0;
      result_.timed_out += verdict.status == Status::timed_out ? 1 : 0;
      claim.fault = verdict.is_undecided() ? why_unverified(verdict)
                                           : refute(claim, question, answers, index);
      if (!settings.moves) continue;
      const std::span first(path, verdict.distance);
      path += first.size();
      if (claim.fault.empty() && claim.moves) require_first(claim, first);
    }
  }

  void require_first(Claim& claim, std::span<const MoveId> first) const {
    std::string letters;
    for (const MoveId move : first) letters += language_.model.moves[move].name;
    std::string claimed;
    for (std::string_view rest = *claim.moves; !rest.empty();) claimed += take_move(rest, true);
    if (claimed == letters) return;
    claim.fault = "it is shortest, but the judge accepts only the first such path, " + letters;
  }

  const CheckRequest& request_;
  const BatchSinks& sinks_;
  const detail::Context& context_;
  CaseLanguage language_;
  std::vector<Word> goal_;
  Replayer replayer_;
  ClaimReader reader_;
  std::map<ClaimQuestion, CaseSolver> solvers_;
  double to_come_ = 0;
  /// For the list in hand.
  std::vector<Claim> claims_;
  std::map<ClaimQuestion, Inquiry> inquiries_;
  std::vector<std::pair<std::size_t, RightAnswers::Digest>> replayed_;
  RightAnswers right_answers_;
  CheckResult result_;
};

}  // namespace

CheckResult check_answers(const Definition& definition, const CheckRequest& request,
                          const BatchSinks& sinks, const detail::Context& context) {
  if (std::ranges::count(request.cases, "-") > 0 && request.answers == "-") {
    throw std::invalid_argument("the cases and the answers cannot both be standard input");
  }
  return Checker(definition, request, sinks, context).run();
}

}  // namespace strata::batch
