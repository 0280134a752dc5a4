#include <algorithm>
#include <istream>

#include "puzzles/api/resources.hpp"
#include "puzzles/cases/read_cases.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "strata/puzzles.hpp"

namespace strata {

class Solver::Implementation {
 public:
  Implementation(const LoadedPuzzle& puzzle, const Options& options)
      : puzzle_(puzzle),
        language_(definition_of(puzzle).model, case_syntax(definition_of(puzzle))),
        resources_(options) {
    resources_.run([&] {
      solver_.emplace(language_.model, puzzles::SolveSettings{options}, resources_.context());
    });
  }

  const puzzles::CaseLanguage& language() const { return language_; }
  puzzles::Resources& resources() { return resources_; }

  /// `to_come` is a guess at how many cases follow the list's.
  std::vector<Answer> answer(const puzzles::CaseList& list, double to_come) {
    puzzles::Answers found;
    if (list.valid_count > 0) resources_.run([&] { solver_->solve(list.valid, to_come, found); });

    std::vector<Answer> answers;
    answers.reserve(list.size());
    auto move = found.moves.begin();
    const auto add_valid = [&](std::size_t begin, std::size_t end) {
      for (const detail::Verdict& verdict : std::span(found.verdicts).subspan(begin, end - begin)) {
        std::vector<std::string>& names =
            answers.emplace_back(Answer{.status = verdict.status, .at_least = verdict.at_least})
                .moves;
        if (verdict.status == Status::solved) names.resize(verdict.distance);
        for (std::string& name : names) name = language_.model.moves[*move++].name;
      }
    };
    list.for_each_run(add_valid, [&] { answers.push_back({Status::invalid}); });
    return answers;
  }

 private:
  /// Keeps the model alive.
  LoadedPuzzle puzzle_;
  puzzles::CaseLanguage language_;
  puzzles::Resources resources_;
  std::optional<puzzles::CaseSolver> solver_;
};

Solver::Solver(const LoadedPuzzle& puzzle, const Options& options)
    : implementation_(std::make_unique<Implementation>(puzzle, options)) {}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

puzzles::Resources& resources_of(Solver& solver) { return solver.implementation_->resources(); }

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
