#include <algorithm>
#include <istream>
#include <optional>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "puzzles/api/resources.hpp"
#include "puzzles/api/state_arrays.hpp"
#include "puzzles/cases/read_cases.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "strata/puzzles.hpp"

namespace strata {
namespace {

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
      throw OutOfMemory(
          fmt::format("not enough memory for row {}, whose distance is at least {}. Try more "
                      "memory, max_depth or time_limit",
                      row, verdict.at_least));
  }
}

}  // namespace

class Solver::Implementation {
 public:
  Implementation(LoadedPuzzle puzzle, const Options& options, Query query)
      : puzzle_(std::move(puzzle)),
        query_(std::move(query)),
        language_(puzzle_.definition(), case_syntax(puzzle_.definition())),
        resources_(options),
        for_text_{{options, query_.moves || query_.move_numbers, query_.count, query_.all}},
        for_arrays_{{.options = options, .moves = false}} {
    for_text_.settings.slack = query_.slack;
    if (!query_.table.empty()) for_text_.settings.table = for_arrays_.settings.table = query_.table;
    resources_.run([&] { start(for_text_); });
  }

  const puzzles::CaseLanguage& language() const { return language_; }

  /// `to_come` is a guess at how many cases follow the list's.
  std::vector<Answer> answer(const puzzles::CaseList& list, double to_come) {
    puzzles::Answers found;
    if (list.valid_count > 0) resources_.run([&] { solve(for_text_, list.valid, to_come, found); });
    std::vector<Answer> answers;
    answers.reserve(list.size());
    std::span<const puzzles::MoveId> moves = found.moves;
    const auto add_valid = [&](std::size_t index, std::size_t end) {
      for (; index < end; ++index) answers.push_back(public_answer(found, index, moves));
    };
    list.for_each_run(add_valid, [&] { answers.push_back({Status::invalid}); });
    return answers;
  }

  void distances(const CodeRows& states, std::span<std::int32_t> out,
                 const std::function<void(std::size_t)>& on_rows) {
    if (for_arrays_.settings.options.wants_short_paths()) {
      throw std::invalid_argument(
          "an array of distances has no room for the bounds of short paths");
    }
    if (!codes_) codes_.emplace(language_.puzzle);
    std::size_t done = 0;
    std::size_t batch_begin = 0;
    const detail::EarlyAnswers take_new = [&](const puzzles::Answers& first) {
      const std::size_t end = batch_begin + first.verdicts.size();
      if (end <= done) return;
      for (std::size_t row = done; row < end; ++row) {
        out[row] = array_entry(first.verdicts[row - batch_begin], row);
      }
      const std::size_t rows = end - std::exchange(done, end);
      if (on_rows) on_rows(rows);
    };
    resources_.run([&] {
      puzzles::Answers found;
      for (const auto& batch : pack_rows(language_.model, *codes_, states, resources_.context())) {
        batch_begin = done;
        const std::size_t to_come = states.rows - std::min(states.rows, done + puzzles::kBatchRows);
        solve(for_arrays_, batch, static_cast<double>(to_come), found, take_new);
        take_new(found);
      }
    });
  }

 private:
  struct Search {
    puzzles::SolveSettings settings;
    std::optional<puzzles::CaseSolver> solver;
    bool has_run = false;
  };

  puzzles::CaseSolver& start(Search& search) {
    if (!search.solver)
      search.solver.emplace(language_.puzzle, search.settings, resources_.context());
    return *search.solver;
  }

  /// If memory runs out while the other search holds some, both start afresh.
  void solve(Search& search, const puzzles::Cases& cases, double to_come, puzzles::Answers& found,
             const detail::EarlyAnswers& early = {}) {
    Search& other = &search == &for_text_ ? for_arrays_ : for_text_;
    search.has_run = true;
    try {
      start(search).solve(cases, to_come, found, early);
      if (!other.has_run || !found.has(Status::out_of_memory)) return;
    } catch (const OutOfMemory&) {
      if (!other.has_run) throw;
    }
    other.has_run = false;
    other.solver.reset();
    search.solver.reset();
    start(search).solve(cases, to_come, found, early);
  }

  /// The one conversion to the public `Answer`. Takes the answer's path off the front of `moves`.
  Answer public_answer(const puzzles::Answers& found, std::size_t index,
                       std::span<const puzzles::MoveId>& moves) const {
    const detail::Verdict verdict = found.verdicts[index];
    Answer answer{.status = verdict.status, .at_least = verdict.at_least};
    if (verdict.status == Status::solved) answer.at_least = answer.distance = verdict.distance;
    if (verdict.has_path()) answer.at_most = verdict.distance;
    const auto path = moves.first(for_text_.settings.moves ? verdict.distance : 0);
    moves = moves.subspan(path.size());
    if (query_.moves) answer.moves = names_of(path);
    if (query_.move_numbers) answer.move_numbers.assign(path.begin(), path.end());
    if (found.details.empty()) return answer;
    const detail::Details& details = found.details[index];
    answer.count = details.count;
    answer.measures = details.measures;
    for (const detail::Path& each : details.paths) answer.paths.push_back(names_of(each));
    return answer;
  }

  std::vector<std::string> names_of(std::span<const puzzles::MoveId> path) const {
    std::vector<std::string> names;
    names.reserve(path.size());
    for (const puzzles::MoveId move : path) names.push_back(language_.model.moves[move].name);
    return names;
  }

  /// Keeps the model alive.
  LoadedPuzzle puzzle_;
  Query query_;
  puzzles::CaseLanguage language_;
  std::optional<puzzles::StateCodes> codes_;
  puzzles::Resources resources_;
  /// Distances alone are found in other ways than paths, so arrays have a search of their own.
  Search for_text_;
  Search for_arrays_;
};

Solver::Solver(const LoadedPuzzle& puzzle, const Options& options, const Query& query)
    : implementation_(std::make_unique<Implementation>(puzzle, options, query)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

std::vector<std::int32_t> Solver::distances(std::span<const std::int32_t> codes) {
  const std::size_t slots = implementation_->language().model.slots();
  if (codes.size() % slots != 0) {
    throw std::invalid_argument(
        fmt::format("{} codes do not make rows of {}", codes.size(), slots));
  }
  std::vector<std::int32_t> out(codes.size() / slots);
  const auto read = [&](std::size_t row, std::span<std::int64_t> copy) {
    std::ranges::copy(codes.subspan(row * slots, slots), copy.begin());
  };
  distances({out.size(), read}, out);
  return out;
}

void Solver::distances(const CodeRows& states, std::span<std::int32_t> out,
                       const std::function<void(std::size_t)>& on_rows) {
  if (out.size() != states.rows) throw std::invalid_argument("each row needs one distance");
  implementation_->distances(states, out, on_rows);
}

Answer Solver::solve(std::string_view text) {
  const std::string one(text);
  return std::move(solve_all({&one, 1}).front());
}

std::vector<Answer> Solver::solve_all(std::span<const std::string> cases) {
  puzzles::CaseList list;
  for (const std::string& text : cases) read_case(implementation_->language(), text, list);
  std::vector<Answer> answers = implementation_->answer(list, 0);

  std::erase_if(list.diagnostics, [](const puzzles::Diagnostic& each) { return !each.is_error; });
  auto error = list.diagnostics.begin();
  for (Answer& answer : answers) {
    if (answer.status == Status::invalid) answer.error = std::move(error++->cause);
  }
  return answers;
}

std::uint64_t Solver::solve(std::istream& cases,
                            const std::function<void(const Answer&)>& on_answer,
                            const std::function<void(std::string_view)>& on_message) {
  puzzles::DiagnosticLog log([&](std::string_view message, bool /*is_error*/) {
    if (on_message) on_message(message);
  });
  double seen = 0;
  const auto answer_list = [&](const puzzles::CaseList& list) {
    seen += static_cast<double>(list.size());
    // A stream that has not ended is likely to bring as much again.
    std::ranges::for_each(implementation_->answer(list, cases.eof() ? 0 : seen),
                          std::cref(on_answer));
  };
  read_cases(implementation_->language(), cases, "<stream>", log, answer_list);
  log.finish();
  return log.errors();
}

}  // namespace strata
