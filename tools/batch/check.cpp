#include "tools/batch/check.hpp"

#include <algorithm>
#include <array>
#include <compare>
#include <exception>
#include <map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "tools/batch/case_pipeline.hpp"
#include "tools/batch/claims.hpp"
#include "tools/batch/replay.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// What a search must find out to test a claim. `>5` needs no more than five layers.
struct ClaimQuestion {
  std::optional<std::uint32_t> max_depth;
  bool count = false;
  /// The claim has shown a path, so only a shorter one can refute it.
  bool has_path = false;
  friend auto operator<=>(const ClaimQuestion&, const ClaimQuestion&) = default;
};

/// The cases that share a question, and which claim each of them has.
struct Inquiry {
  Cases cases;
  std::vector<std::size_t> claims;
};

/// The answers to one list of cases. It keeps its memory from list to list.
struct ListClaims {
  std::uint64_t first_number = 1;
  /// The answers back to back. There are fewer than cases if the file has ended.
  TextBuffer text;
  std::vector<std::size_t> text_ends;
  std::vector<Claim> claims;
  /// For the claims that only a search can test.
  std::map<ClaimQuestion, Inquiry> inquiries;
  /// What cut the claims short. It is thrown in its turn, so that earlier findings are not lost.
  std::exception_ptr failure;
};

struct CheckChunk : PipelineChunk {
  using PipelineChunk::PipelineChunk;

  std::array<ListClaims, 2> claimed;
};

std::string why_unverified(Verdict verdict) {
  std::string cause = "cannot be verified within the memory budget";
  if (verdict.status == Status::timed_out) cause = "cannot be verified within the time limit";
  if (verdict.status == Status::too_hard) cause = "is too hard to verify";
  return verdict.at_least > 0 ? cause + ", but takes at least " + moves_text(verdict.at_least)
                              : cause;
}

/// Empty if the search bears the claim out.
std::string refute(const Claim& claim, const ClaimQuestion& question, const Answers& answers,
                   std::size_t index) {
  const Status status = answers.verdicts[index].status;
  const std::uint32_t distance = answers.verdicts[index].distance;
  if (status != Status::solved) {
    if (claim.kind != Claim::Kind::solved || question.has_path) return {};
    if (status == Status::unreachable) return "it is unreachable";
    return "it takes more than " + moves_text(*question.max_depth);
  }
  if (claim.kind != Claim::Kind::solved) return "it can be solved in " + moves_text(distance);
  if (claim.at_least) {
    if (distance < *claim.at_least || distance > *claim.number)
      return "the shortest path has " + moves_text(distance) + ", which is outside the bounds";
  } else if (*claim.number != distance) {
    return fmt::format("too {}: {}, but the shortest path has {}",
                       *claim.number > distance ? "long" : "short", moves_text(*claim.number),
                       distance);
  }
  if (!question.count || claim.count == answers.details[index].count) return {};
  return fmt::format("the number of shortest paths is {}, not {}", answers.details[index].count,
                     quoted(claim.count));
}

class Checker {
 public:
  Checker(const puzzles::Puzzle& definition, const CheckRequest& request, const BatchSinks& sinks,
          const Context& context)
      : request_(request),
        sinks_(sinks),
        context_(context),
        language_(definition, case_syntax(definition, request.judge, request.form)),
        replayer_(definition),
        log_(sinks.messages),
        pipeline_(language_, request.cases, stages(), log_, context),
        answers_(request.answers, request.judge) {}

  CheckResult run() {
    for (const std::string& path : request_.cases) pipeline_.run_file(path, std::size_t{1} << 17);
    // The undecided cases were reported, but are not known to be wrong.
    result_.wrong -= result_.tally.undecided();
    if (answers_.has_more()) {
      ++result_.wrong;
      sinks_.text(fmt::format("case {}: there is an answer but no case\n", result_.cases + 1));
    }
    log_.finish();
    result_.errors = log_.errors();
    return result_;
  }

 private:
  /// Answers are paired with cases in order, replayed side by side, and judged in order.
  CasePipeline<CheckChunk>::Stages stages() {
    const auto on_each_list = [this](const char* name, auto step) {
      return [=, this](CheckChunk& chunk) {
        const TaskSpan span(context_.observer, name);
        for (std::size_t part = 0; part < chunk.lists.size(); ++part) {
          try {
            (this->*step)(chunk.lists[part], chunk.claimed[part]);
          } catch (...) {
            chunk.claimed[part].failure = std::current_exception();
          }
        }
      };
    };
    return {.prepare = on_each_list("read", &Checker::take_answers),
            .work = on_each_list("replay", &Checker::examine),
            .finish = [this](CheckChunk& chunk) { judge(chunk); }};
  }

  void take_answers(const CaseList& list, ListClaims& claimed) {
    claimed.first_number = cases_read_ + 1;
    cases_read_ += list.size();
    claimed.text.clear();
    claimed.text_ends.assign(1, 0);
    while (claimed.text_ends.size() <= list.size() && answers_.next(claimed.text)) {
      claimed.text_ends.push_back(claimed.text.size());
    }
  }

  /// Reads the claims, and finds the faults that need no search.
  void examine(const CaseList& list, ListClaims& claimed) const {
    claimed.claims.clear();
    claimed.inquiries.clear();
    auto last = claimed.inquiries.end();
    auto invalid = list.invalid.begin();
    const auto pass_invalid_cases = [&](std::size_t valid_before) {
      for (; invalid != list.invalid.end() && *invalid == valid_before; ++invalid) {
        Claim& claim = next_claim(list, claimed);
        if (claim.kind != Claim::Kind::invalid) claim.fault = "the case is invalid";
      }
    };
    list.valid.for_each(language_.codec.width(), [&](std::uint32_t place, const CaseEnds& ends) {
      pass_invalid_cases(place);
      Claim& claim = next_claim(list, claimed);
      if (claim.kind == Claim::Kind::invalid) claim.fault = "the case is not invalid";
      if (claim.moves && claim.fault.empty())
        replayer_.replay(claim, request_.judge != nullptr, ends);
      const bool needs_no_search = claim.at_least && claim.moves && claim.count.empty();
      if (!claim.fault.empty() || needs_no_search) return;
      const ClaimQuestion question = question_for(claim);
      if (last == claimed.inquiries.end() || last->first != question) {
        last = claimed.inquiries.try_emplace(question).first;
      }
      last->second.cases.add(language_.codec.width(), ends);
      last->second.claims.push_back(claimed.claims.size() - 1);
    });
    pass_invalid_cases(list.valid_count);
  }

  Claim& next_claim(const CaseList& list, ListClaims& claimed) const {
    const std::size_t index = claimed.claims.size();
    if (index + 1 >= claimed.text_ends.size()) {
      if (claimed.failure) std::rethrow_exception(claimed.failure);
      // An empty path at the end of a file is only trailing white space.
      const bool may_be_empty = request_.judge != nullptr && !request_.judge->has_distance;
      return claimed.claims.emplace_back(
          may_be_empty ? Claim{.moves = "", .is_missing = true}
                       : Claim{.kind = Claim::Kind::faulty, .fault = kMissingAnswer});
    }
    char* const text = claimed.text.data();
    return claimed.claims.emplace_back(
        read_claim({text + claimed.text_ends[index], text + claimed.text_ends[index + 1]},
                   request_.judge, claimed.first_number + index,
                   request_.form.has_ids ? std::optional(list.id(index)) : std::nullopt));
  }

  ClaimQuestion question_for(const Claim& claim) const {
    if (claim.kind == Claim::Kind::beyond_limit) return {claim.number};
    if (request_.judge != nullptr) return {request_.judge->max_depth};
    return {.count = !claim.count.empty(), .has_path = claim.moves && claim.count.empty()};
  }

  /// Paths are tested by a search that stops one move short of the longest. They all share it, so a
  /// long file, or a later path that is longer still, gets one search with no limit.
  void choose_path_limit(const CheckChunk& chunk) {
    std::uint32_t longest = 0;
    for (const ListClaims& claimed : chunk.claimed) {
      const auto inquiry = claimed.inquiries.find({.has_path = true});
      if (inquiry == claimed.inquiries.end()) continue;
      for (const std::size_t index : inquiry->second.claims)
        longest = std::max(longest, *claimed.claims[index].number);
    }
    if (longest <= longest_path_) return;
    const bool is_only_limit = longest_path_ == 0 && !chunk.has_more_waiting;
    path_limit_ = is_only_limit ? std::optional(longest - 1) : std::nullopt;
    longest_path_ = longest;
  }

  void judge(CheckChunk& chunk) {
    const TaskSpan span(context_.observer, "solve");
    to_come_ = chunk.cases_to_come(static_cast<double>(result_.cases + chunk.lists[1].size()));
    choose_path_limit(chunk);
    for (ListClaims& claimed : chunk.claimed) {
      for (const auto& [question, inquiry] : claimed.inquiries) {
        settle(question, inquiry, claimed.claims);
      }
      report(claimed.claims);
      if (claimed.failure) std::rethrow_exception(claimed.failure);
    }
    if (sinks_.progress && chunk.has_more_waiting)
      sinks_.progress(result_.cases, chunk.fraction_done);
  }

  void report(std::span<const Claim> claims) {
    std::string text;
    for (const Claim& claim : claims) {
      ++result_.cases;
      if (claim.fault.empty()) continue;
      ++result_.wrong;
      text += fmt::format("case {}: {}\n", result_.cases,
                          claim.is_missing ? kMissingAnswer : claim.fault);
    }
    if (!text.empty()) sinks_.text(text);
  }

  void settle(const ClaimQuestion& question, const Inquiry& inquiry, std::span<Claim> claims) {
    constexpr std::size_t kMostSolvers = 4;
    const ClaimQuestion search = question.has_path ? ClaimQuestion{path_limit_} : question;
    if (!solvers_.contains(search) && solvers_.size() == kMostSolvers) solvers_.clear();
    SolveSettings settings{request_.options,
                           request_.judge != nullptr && request_.judge->accepts_only_first,
                           question.count};
    settings.options.max_depth = search.max_depth;
    CaseSolver& solver =
        solvers_.try_emplace(search, language_.puzzle, settings, context_).first->second;
    const double share =
        static_cast<double>(inquiry.claims.size()) / static_cast<double>(claims.size());
    Answers answers;
    solver.solve(inquiry.cases, to_come_ * share, answers);
    result_.method = solver.method();
    const MoveId* path = answers.moves.data();
    for (std::size_t index = 0; index < inquiry.claims.size(); ++index) {
      Claim& claim = claims[inquiry.claims[index]];
      const Verdict verdict = answers.verdicts[index];
      if (question.has_path && verdict.is_undecided() && verdict.at_least >= *claim.number)
        continue;
      ++result_.tally[verdict.status];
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
  const Context& context_;
  CaseLanguage language_;
  Replayer replayer_;
  DiagnosticLog log_;
  CasePipeline<CheckChunk> pipeline_;
  AnswerSplitter answers_;
  std::map<ClaimQuestion, CaseSolver> solvers_;
  std::uint32_t longest_path_ = 0;
  std::optional<std::uint32_t> path_limit_ = 0;
  double to_come_ = 0;
  std::uint64_t cases_read_ = 0;
  CheckResult result_;
};

}  // namespace

CheckResult check_answers(const puzzles::Puzzle& definition, const CheckRequest& request,
                          const BatchSinks& sinks, const Context& context) {
  require_one_standard_input(request.cases, request.answers);
  return Checker(definition, request, sinks, context).run();
}

}  // namespace strata::batch
