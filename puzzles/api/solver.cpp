#include <algorithm>
#include <array>
#include <istream>
#include <optional>
#include <stdexcept>
#include <utility>

#include "puzzles/api/array_answers.hpp"
#include "puzzles/api/resources.hpp"
#include "puzzles/api/state_arrays.hpp"
#include "puzzles/cases/read_cases.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "puzzles/solve/lower_bounds.hpp"
#include "strata/puzzles.hpp"

namespace strata {

class Solver::Implementation {
 public:
  Implementation(LoadedPuzzle puzzle, const Options& options, Query query)
      : puzzle_(std::move(puzzle)),
        query_(std::move(query)),
        language_(puzzle_.definition(), case_syntax(puzzle_.definition())),
        resources_(options),
        for_text_{{options, query_.moves || query_.move_numbers, query_.count, query_.all}},
        for_distances_{{.options = options, .moves = false}},
        for_paths_{{.options = options}},
        for_first_moves_{{.options = options, .moves = false, .first_moves = true}} {
    for_text_.settings.slack = query_.slack;
    for (Search* search : searches_) {
      if (!query_.table.empty()) search->settings.table = query_.table;
    }
    resources_.run([&] { start(for_text_); });
  }

  const LoadedPuzzle& puzzle() const { return puzzle_; }
  const puzzles::CaseLanguage& language() const { return language_; }

  puzzles::CaseList read(std::span<const std::string> texts) {
    puzzles::CaseList list;
    resources_.run([&] { list = read_texts(language_, texts, resources_.context().unobserved()); });
    return list;
  }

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

  std::vector<Answer> answer(const CodeRows& states) {
    std::vector<Answer> answers(states.rows);
    solve_rows(for_text_, states, {}, [&](std::size_t chunk, const puzzles::Answers& found) {
      std::span<const puzzles::MoveId> moves = found.moves;
      for (std::size_t i = 0; i < found.verdicts.size(); ++i)
        answers[chunk * puzzles::kChunkRows + i] = public_answer(found, i, moves);
    });
    return answers;
  }

  void distances(const CodeRows& states, std::span<std::int32_t> out, const OnRows& on_rows) {
    require_exact("distances");
    solve_rows(for_distances_, states, on_rows,
               [&](std::size_t chunk, const puzzles::Answers& found) {
                 std::ranges::transform(found.verdicts, &out[chunk * puzzles::kChunkRows],
                                        puzzles::array_entry);
               });
  }

  Array<std::int32_t> paths(const CodeRows& states, const OnRows& on_rows) {
    require_exact("paths");
    puzzles::PaddedPaths paths(states.rows);
    solve_rows(for_paths_, states, on_rows, [&](std::size_t chunk, puzzles::Answers found) {
      paths.add(chunk, std::move(found));
    });
    Array<std::int32_t> padded;
    resources_.run([&] { padded = paths.finish(resources_.context()); });
    return padded;
  }

  Array<bool> optimal_moves(const CodeRows& states, const OnRows& on_rows) {
    require_exact("optimal moves");
    Array<bool> optimal(states.rows, language_.model.moves.size());
    solve_rows(for_first_moves_, states, on_rows,
               [&](std::size_t chunk, const puzzles::Answers& found) {
                 std::size_t row = chunk * puzzles::kChunkRows;
                 for (const detail::Details& details : found.details) {
                   const std::span<bool> marks = optimal[row++];
                   for (const puzzles::MoveId move : details.first_moves) marks[move] = true;
                 }
               });
    return optimal;
  }

  Array<std::int32_t> lower_bounds(const CodeRows& states, std::uint64_t table_bytes,
                                   const OnRows& on_rows) {
    Array<std::int32_t> out(states.rows, 1);
    puzzles::RowCounter done(on_rows);
    const auto take = [&](std::size_t chunk, std::span<const std::uint32_t> bounds) {
      std::ranges::transform(
          bounds, &out.values()[chunk * puzzles::kChunkRows], [](std::uint32_t bound) {
            return bound == detail::kOutside ? -1 : static_cast<std::int32_t>(bound);
          });
      done.add(bounds.size());
    };
    resources_.run([&] {
      const std::vector<puzzles::Cases> chunks = pack_rows(codes(), states, resources_.context());
      with_all_memory_if_needed(nullptr, [&] {
        if (!bounds_ || bounds_->table_bytes() != table_bytes) {
          bounds_.emplace(language_.puzzle, for_distances_.settings.options, table_bytes,
                          resources_.context());
        }
        bounds_->find(chunks, take);
        return true;
      });
    });
    return out;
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

  const puzzles::StateCodes& codes() {
    if (!codes_) codes_.emplace(language_.puzzle);
    return *codes_;
  }

  void require_exact(const std::string& what) const {
    if (!for_distances_.settings.options.wants_short_paths()) return;
    throw std::invalid_argument("an array of " + what +
                                " has no room for the bounds of short paths");
  }

  /// `work` is that of the search `own`, or else of the lower bounds, and says whether it had
  /// enough memory. If it had not while the others held some, all start afresh and it runs again.
  void with_all_memory_if_needed(const Search* own, const std::function<bool()>& work) {
    const bool others_hold_some =
        (own != nullptr && bounds_) || std::ranges::any_of(searches_, [&](const Search* search) {
          return search != own && search->has_run;
        });
    try {
      if (work() || !others_hold_some) return;
    } catch (const OutOfMemory&) {
      if (!others_hold_some) throw;
    }
    bounds_.reset();
    for (Search* search : searches_) {
      search->has_run = false;
      search->solver.reset();
    }
    work();
  }

  void solve(Search& search, const puzzles::Cases& cases, double to_come, puzzles::Answers& found,
             const detail::EarlyAnswers& early = {}) {
    with_all_memory_if_needed(&search, [&] {
      search.has_run = true;
      start(search).solve(cases, to_come, found, early);
      return !found.has(Status::out_of_memory);
    });
  }

  void solve_rows(Search& search, const CodeRows& states, const OnRows& on_rows,
                  const puzzles::ChunkTaker& take) {
    const puzzles::ChunkSolver solver{
        [&](const puzzles::Cases& cases, double to_come, puzzles::Answers& found,
            const detail::EarlyAnswers& early) { solve(search, cases, to_come, found, early); },
        [&](const puzzles::Cases& cases) { return start(search).look_up_for(cases); }};
    resources_.run([&] {
      solve_chunks(pack_rows(codes(), states, resources_.context()), language_.codec.width(),
                   solver, resources_.context(), take, on_rows);
    });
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
  /// Each question is planned in its own way, so each has a search of its own.
  Search for_text_;
  Search for_distances_;
  Search for_paths_;
  Search for_first_moves_;
  std::array<Search*, 4> searches_{&for_text_, &for_distances_, &for_paths_, &for_first_moves_};
  std::optional<puzzles::LowerBounds> bounds_;
};

Solver::Solver(const LoadedPuzzle& puzzle, const Options& options, const Query& query)
    : implementation_(std::make_unique<Implementation>(puzzle, options, query)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

std::vector<std::int32_t> Solver::distances(std::span<const std::int32_t> codes) {
  const CodeRows states = code_rows(implementation_->puzzle(), codes);
  std::vector<std::int32_t> out(states.rows);
  distances(states, out);
  return out;
}

void Solver::distances(const CodeRows& states, std::span<std::int32_t> out, const OnRows& on_rows) {
  if (out.size() != states.rows) throw std::invalid_argument("each row needs one distance");
  implementation_->distances(states, out, on_rows);
}

Array<std::int32_t> Solver::paths(const CodeRows& states, const OnRows& on_rows) {
  return implementation_->paths(states, on_rows);
}

Array<bool> Solver::optimal_moves(const CodeRows& states, const OnRows& on_rows) {
  return implementation_->optimal_moves(states, on_rows);
}

Array<std::int32_t> Solver::lower_bounds(const CodeRows& states, std::uint64_t table_bytes,
                                         const OnRows& on_rows) {
  return implementation_->lower_bounds(states, table_bytes, on_rows);
}

std::vector<Answer> Solver::solve_rows(const CodeRows& states) {
  return implementation_->answer(states);
}

Answer Solver::solve(std::string_view text) {
  const std::string one(text);
  return std::move(solve_all({&one, 1}).front());
}

std::vector<Answer> Solver::solve_all(std::span<const std::string> cases) {
  puzzles::CaseList list = implementation_->read(cases);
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
