#include "tools/python/kept_search.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <stop_token>
#include <utility>

#include <fmt/format.h>

#include "puzzles/definitions/load.hpp"
#include "puzzles/library/resources.hpp"

namespace strata::python {
namespace {

[[noreturn]] void give_up(std::string_view which, std::uint32_t at_least) {
  throw OutOfMemory(
      fmt::format("not enough memory for {}, whose distance is at least {}. Try more memory, "
                  "max_depth or time_limit",
                  which, at_least));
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
    default:
      give_up(fmt::format("row {}", row), verdict.at_least);
  }
}

}  // namespace

/// Distances alone are found in other ways than paths, so each has a solver, within one budget.
struct KeptSearch::Search {
  Search(const LoadedPuzzle& puzzle, Keywords its_keywords)
      : keywords(std::move(its_keywords)),
        options(search_options(keywords, stop.get_token())),
        paths(puzzle, options) {}

  Keywords keywords;
  std::stop_source stop;
  Options options;
  Solver paths;
  bool has_found_paths = false;
  std::optional<puzzles::DistanceSolver> distances;
};

KeptSearch::KeptSearch(const LoadedPuzzle& puzzle, const puzzles::StateCodes& codes)
    : puzzle_(puzzle), codes_(codes) {}

KeptSearch::~KeptSearch() = default;

void KeptSearch::take_turn(const Keywords& keywords, const Call& call, const Work& work) {
  std::unique_lock lock(turn_, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(20))) {
    if (call.stop.stop_requested()) throw Cancelled();
  }
  const auto attempt = [&] {
    if (!search_ || search_->keywords != keywords || search_->stop.stop_requested()) {
      search_.reset();  // first, so that its memory counts as free
      search_ = std::make_unique<Search>(puzzle_, keywords);
    }
    const std::stop_callback pass_on(call.stop, [&] { search_->stop.request_stop(); });
    work(*search_);
  };
  try {
    attempt();
  } catch (const OutOfMemory&) {
    // The other solver may be holding what this one lacks.
    if (!search_ || !search_->has_found_paths || !search_->distances) throw;
    search_.reset();
    attempt();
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
