#include "tools/python/kept_search.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <stop_token>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "puzzles/api/resources.hpp"
#include "puzzles/definitions/load.hpp"

namespace strata::python {
namespace {

[[noreturn]] void give_up(std::string_view which, std::uint32_t at_least) {
  throw OutOfMemory(
      fmt::format("not enough memory for {}, whose distance is at least {}. Try more memory, "
                  "max_depth or time_limit",
                  which, at_least));
}

Options with_stop(Options options, std::stop_token stop) {
  options.stop = std::move(stop);
  return options;
}

std::int32_t array_entry(detail::Verdict verdict, std::size_t row) {
  switch (verdict.status) {
    case Status::solved:
      return static_cast<std::int32_t>(verdict.distance);
    case Status::unreachable:
      return -1;
    case Status::beyond_limit:
      return -2;
    case Status::timed_out:
      return -3;
    case Status::too_hard:
      return -4;
    default:
      give_up(fmt::format("row {}", row), verdict.at_least);
  }
}

}  // namespace

/// Distances alone are found in other ways than paths, so each has a solver, within one budget.
struct KeptSearch::Search {
  Search(const LoadedPuzzle& puzzle, Keywords its_keywords, Options wanted)
      : keywords(std::move(its_keywords)),
        threads(std::exchange(wanted.threads, std::nullopt)),
        options(with_stop(std::move(wanted), stop.get_token())),
        paths(puzzle, options) {}

  Keywords keywords;
  /// Each call brings its own arena: one that was kept would hold oneTBB's threads through a fork.
  std::optional<unsigned> threads;
  std::stop_source stop;
  Options options;
  Solver paths;
  bool has_found_paths = false;
  std::optional<puzzles::DistanceSolver> distances;
};

KeptSearch::KeptSearch(const LoadedPuzzle& puzzle, const puzzles::StateCodes& codes)
    : puzzle_(puzzle), codes_(codes) {}

KeptSearch::~KeptSearch() {
  if (was_forked_during_call()) std::ignore = search_.release();
}

void KeptSearch::take_turn(const Keywords& keywords, const Call& call, const Work& work) {
  std::unique_lock lock(turn_, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(20))) {
    if (call.stop.stop_requested()) throw Cancelled();
  }
  const Options options = search_options(keywords, {});
  const auto attempt = [&] {
    if (!search_ || search_->keywords != keywords || search_->threads != options.threads ||
        search_->stop.stop_requested()) {
      search_.reset();  // first, so that its memory counts as free
      search_ = std::make_unique<Search>(puzzle_, keywords, options);
    }
    const std::stop_callback pass_on(call.stop, [&] { search_->stop.request_stop(); });
    work(*search_);
  };
  try {
    detail::with_threads(options.threads, attempt);
  } catch (const OutOfMemory&) {
    // The other solver may be holding what this one lacks.
    if (!search_ || !search_->has_found_paths || !search_->distances) throw;
    search_.reset();
    detail::with_threads(options.threads, attempt);
  }
}

Answer KeptSearch::solve(const std::string& text, const Keywords& keywords, const Call& call) {
  Answer answer;
  take_turn(keywords, call, [&](Search& search) {
    search.has_found_paths = true;
    answer = search.paths.solve(text);
    if (answer.status == Status::invalid) throw std::invalid_argument(answer.error);
    if (answer.status == Status::out_of_memory) give_up("the case", answer.at_least);
  });
  return answer;
}

void KeptSearch::find_distances(const puzzles::CodeRows& states, std::span<std::int32_t> distances,
                                const Keywords& keywords, Call& call) {
  std::size_t reported = 0;
  take_turn(keywords, call, [&](Search& search) {
    std::size_t row = 0;
    const auto take = [&](std::span<const detail::Verdict> verdicts) {
      for (const detail::Verdict verdict : verdicts) {
        distances[row] = array_entry(verdict, row);
        ++row;
      }
      call.report(row - std::min(row, reported));  // a second attempt repeats rows
      reported = std::max(row, reported);
    };
    puzzles::Resources& resources = resources_of(search.paths);
    resources.run([&] {
      if (!search.distances) {
        search.distances.emplace(definition_of(puzzle_).model, codes_, search.options,
                                 resources.context());
      }
      search.distances->solve(states, take);
    });
  });
}

}  // namespace strata::python
