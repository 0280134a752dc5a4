#include "tools/batch/shorten.hpp"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/solve/path_shortener.hpp"
#include "tools/batch/answer_writer.hpp"
#include "tools/batch/case_pipeline.hpp"
#include "tools/batch/claims.hpp"
#include "tools/batch/replay.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// A chunk's answers are written together, and each case may take seconds.
constexpr std::size_t kShortenedChunkBytes = std::size_t{1} << 13;

/// The cases of one list whose given answers are sound.
struct SoundCases {
  Cases cases;
  std::vector<std::optional<Path>> paths;
  /// Among the list's valid cases.
  std::vector<std::uint32_t> places;
};

class BatchShortener {
 public:
  BatchShortener(const puzzles::Puzzle& definition, const BatchRequest& request,
                 const std::string& answers, const BatchSinks& sinks, const Context& context)
      : request_(request),
        sinks_(sinks),
        language_(definition, case_syntax(definition, nullptr, request.form)),
        replayer_(language_, nullptr),
        log_(sinks.messages),
        pipeline_(language_, request.files, stages(), log_, context),
        given_(answers, nullptr),
        shortener_(definition, request.settings.options, context),
        writer_(answer_style(definition.model, request.format, request.settings,
                             request.form.has_ids)) {}

  BatchResult run() {
    sinks_.text(writer_.header());
    for (const std::string& path : request_.files) pipeline_.run_file(path, kShortenedChunkBytes);
    if (given_.next(line_)) report(result_.cases + 1, "there is an answer but no case");
    log_.finish();
    if (faults_ > kMostDiagnostics && sinks_.messages) {
      sinks_.messages(fmt::format("and {} more faulty answers", faults_ - kMostDiagnostics), true);
    }
    result_.errors = log_.errors() + faults_;
    result_.method = shortener_.method();
    return result_;
  }

 private:
  /// The searches have every thread, so the rest is done in order.
  CasePipeline<PipelineChunk>::Stages stages() {
    const auto nothing = [](PipelineChunk&) {};
    return {.prepare = nothing, .work = nothing, .finish = [this](PipelineChunk& chunk) {
              const auto& [edge, body] = chunk.lists;
              const double to_come = chunk.cases_to_come(
                  static_cast<double>(result_.cases + edge.size() + body.size()));
              answer(edge, to_come + static_cast<double>(body.size()));
              answer(body, to_come);
              if (sinks_.progress && chunk.has_more_waiting)
                sinks_.progress(result_.cases, chunk.fraction_done);
            }};
  }

  void report(std::uint64_t number, const std::string& fault) {
    if (++faults_ <= kMostDiagnostics && sinks_.messages)
      sinks_.messages(fmt::format("case {}: {}", number, fault), true);
  }

  /// The answer to the list's case at `index`. It is valid until the next call.
  Claim next_claim(const CaseList& list, std::size_t index) {
    line_.clear();
    storage_.clear();
    if (!given_.next(line_)) return Claim::faulty(kMissingAnswer);
    const auto id = request_.form.has_ids ? std::optional(list.id(index)) : std::nullopt;
    return ClaimReader{.has_ids = request_.form.has_ids}.read(
        line_[0], {result_.cases + index + 1, id}, storage_);
  }

  /// Sets the claim's fault if it is neither a sound path nor a status, which has none.
  std::optional<Path> path_of(Claim& claim, const CaseEnds& ends) const {
    if (claim.kind == Claim::Kind::undecided) claim.fault.clear();
    if (claim.kind != Claim::Kind::solved) return std::nullopt;
    if (!claim.moves) {
      claim.fault = "the answer lists no moves";
      return std::nullopt;
    }
    const std::span<const MoveId> moves = replayer_.replay(claim, ends);
    return Path(moves.begin(), moves.end());
  }

  SoundCases read_paths(const CaseList& list) {
    SoundCases sound;
    std::size_t index = 0;
    auto invalid = list.invalid.begin();
    const auto pass_invalid_cases = [&](std::size_t valid_before) {
      for (; invalid != list.invalid.end() && *invalid == valid_before; ++invalid)
        next_claim(list, index++);
    };
    list.valid.for_each(language_.codec.width(), [&](std::uint32_t place, const CaseEnds& ends) {
      pass_invalid_cases(place);
      Claim claim = next_claim(list, index++);
      std::optional<Path> path = path_of(claim, ends);
      if (!claim.fault.empty()) return report(result_.cases + index, claim.fault);
      sound.cases.add(language_.codec.width(), ends);
      sound.paths.push_back(std::move(path));
      sound.places.push_back(place);
    });
    pass_invalid_cases(list.valid_count);
    return sound;
  }

  void answer(const CaseList& list, double to_come) {
    if (list.size() == 0) return;
    const SoundCases sound = read_paths(list);
    detail::PlacedAnswers found{sound.places};
    shortener_.shorten(sound.cases, sound.paths, to_come, found.answers);
    Answers answers;
    answers.verdicts.assign(list.valid_count, {Status::invalid});
    answers.scatter({&found, 1});

    TextBuffer text;
    writer_.write(list, answers, result_.cases + 1, text);
    sinks_.text(text.view());
    result_.cases += list.size();
    result_.tally[Status::invalid] += list.invalid.size();
    for (const Verdict verdict : answers.verdicts) ++result_.tally[verdict.status];
  }

  const BatchRequest& request_;
  const BatchSinks& sinks_;
  CaseLanguage language_;
  Replayer replayer_;
  DiagnosticLog log_;
  CasePipeline<PipelineChunk> pipeline_;
  AnswerFile given_;
  AnswerList line_;
  ClaimStorage storage_;
  PathShortener shortener_;
  AnswerWriter writer_;
  std::uint64_t faults_ = 0;
  BatchResult result_;
};

}  // namespace

BatchResult shorten_answers(const puzzles::Puzzle& definition, const BatchRequest& request,
                            const std::string& answers, const BatchSinks& sinks,
                            const Context& context) {
  require_one_standard_input(request.files, answers);
  BatchRequest with_bounds = request;
  with_bounds.settings.options.short_paths = true;
  return BatchShortener(definition, with_bounds, answers, sinks, context).run();
}

}  // namespace strata::batch
