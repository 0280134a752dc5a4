#include <cstdlib>

#include <unistd.h>

#include "puzzles/cases/read_cases.hpp"
#include "puzzles/model/input_error.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/solution.hpp"

namespace strata::cli {
namespace {

/// In any form that `solve` reads.
puzzles::Cases read_one_case(const Session& session, const std::string& text) {
  const puzzles::CaseLanguage language(session.definition(), case_syntax(session.definition()));
  puzzles::CaseList list;
  read_case(language, text, list);
  for (const puzzles::Diagnostic& diagnostic : list.diagnostics) {
    if (diagnostic.is_error) throw puzzles::InputError("CASE: " + diagnostic.cause);
    session.warn("CASE: " + diagnostic.cause);
  }
  return list.valid;
}

std::vector<Step> steps_of(const puzzles::Puzzle& puzzle, const puzzles::Cases& one,
                           std::span<const puzzles::MoveId> path) {
  const puzzles::Model& model = puzzle.model;
  const bool is_target = model.cases_are_targets && one.pairs.empty();
  return puzzle.rules->steps(
      model, is_target ? model.goal : puzzles::KeyCodec(model).unpack(one.keys.data()), path);
}

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return is_capable_terminal(STDOUT_FILENO) && (refusal == nullptr || *refusal == '\0');
}

std::string shown(const puzzles::Puzzle& puzzle, std::span<const Step> steps,
                  std::optional<std::uint32_t> at_least) {
  std::string heading = length_text(steps.size() - 1, at_least) + (steps.size() > 1 ? ":" : "");
  for (const Step& step : steps.subspan(1)) heading += ' ' + printable(step.move);
  return heading + "\n\n" +
         solution_text(puzzle, steps, terminal_columns(STDOUT_FILENO), wants_colour());
}

}  // namespace

int run_verb(const ShowFlags& flags) {
  Session session(flags, {.outputs = {{"", "-"}, {"--svg", flags.svg}}});
  const puzzles::Puzzle& puzzle = session.definition();
  const puzzles::Cases one = read_one_case(session, flags.case_text);
  std::optional<OutputFile> svg = output_if_named(flags.svg);
  Answer answer;
  session.run([&] { answer = session.solver({.move_numbers = true}).solve(flags.case_text); });

  if (answer.at_most) {
    std::optional<std::uint32_t> at_least;
    if (answer.status == Status::bounded) at_least = answer.at_least;
    const std::vector<Step> steps = steps_of(puzzle, one, answer.move_numbers);
    print(shown(puzzle, steps, at_least));
    if (svg) svg->finish_with(solution_svg(puzzle, steps, at_least));
    return kExitDone;
  }
  const bool is_beyond = answer.status == Status::beyond_limit && flags.options.within;
  print((is_beyond ? '>' + std::to_string(*flags.options.within)
                   : std::string(name_of(answer.status))) +
        '\n');
  if (answer.at_least > 0)
    session.warn("the distance is at least " + std::to_string(answer.at_least));
  if (svg) session.warn(flags.svg + ": not written, since there is no solution to draw");
  batch::BatchResult result;
  ++result.tally[answer.status];
  return session.exit_code(result);
}

}  // namespace strata::cli
