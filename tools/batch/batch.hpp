// Solves files of cases.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/api/streaming.hpp"
#include "tools/batch/answer_style.hpp"
#include "tools/batch/tally.hpp"

namespace strata::batch {

/// Takes the output in order, from one thread at a time.
using TextSink = std::function<void(std::string_view text)>;

/// `fraction` is of the input, if its size is known.
using ProgressSink = std::function<void(std::uint64_t cases, std::optional<double> fraction)>;

/// Does what `own.solve` would, perhaps with help.
using SharedSolve =
    std::function<void(puzzles::CaseSolver& own, const puzzles::Cases& cases, double to_come,
                       puzzles::Answers& answers, const puzzles::EarlyAnswers& early)>;

struct BatchRequest {
  /// `-` is standard input.
  std::vector<std::string> files;
  /// A judge overrides the format, the depth limit and whether moves are shown.
  const Judge* judge = nullptr;
  AnswerFormat format = AnswerFormat::text;
  puzzles::SolveSettings settings;
  /// A case's answer repeats its name, if it has one.
  puzzles::CaseForm form;
  /// A chunk's text, keys and answers should all stay in one core's cache.
  std::size_t chunk_bytes = std::size_t{256} << 10;
  /// If set, this gets the cases that need a search.
  SharedSolve shared_solve;
};

/// The request's settings, with its judge's.
puzzles::SolveSettings settings_of(const BatchRequest& request);

/// Only `text` must be set.
struct BatchSinks {
  TextSink text;
  puzzles::MessageSink messages;
  ProgressSink progress;
  /// If set, each file is answered as if it were alone, with its own header and numbers from 1, and
  /// this is called after its last answer.
  std::function<void()> file_done;
  /// Is told before some cases are searched how many came before them, and how many there are in
  /// all, which is a guess until the input's end has been read.
  std::function<void(std::uint64_t before, std::optional<double> total, bool is_exact)> searching;
};

struct BatchResult {
  std::uint64_t cases = 0;
  /// Invalid cases, stray lines and wrong counts.
  std::uint64_t errors = 0;
  Method method = Method::hashed;
  Tally tally;
};

/// Runs on the caller's arena. Throws InputError for a file that is missing or is not text.
BatchResult solve_batch(const puzzles::Puzzle& definition, const BatchRequest& request,
                        const BatchSinks& sinks, const puzzles::Context& context);

/// How many chunks a pipeline should have in flight on the caller's arena.
std::size_t chunks_in_flight();

}  // namespace strata::batch
