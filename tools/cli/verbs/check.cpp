#include "tools/batch/check.hpp"

#include <fmt/format.h>

#include "tools/cli/io/folders.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

std::string check_totals(const batch::CheckResult& result) {
  std::string text =
      fmt::format("{} checked, {} wrong", counted(result.cases, "case"), with_commas(result.wrong));
  if (const std::uint64_t cases = result.tally.undecided(); cases > 0) {
    text += fmt::format(", {} not verified", with_commas(cases));
  }
  if (result.strays > 0) text += ", " + counted(result.strays, "stray line");
  if (result.valid_paths == 0) return text;
  text += "; " + counted(result.valid_paths, "valid path");
  if (result.shortest_paths + result.longer_paths == 0) return text;
  return text + fmt::format(", {} shortest, {}", with_commas(result.shortest_paths),
                            counted(result.excess_moves, "excess move"));
}

}  // namespace

int run_verb(const CheckFlags& flags) {
  const std::vector<std::string> cases = files_in({flags.cases});
  const bool has_one_each = is_folder(flags.answers);
  const std::vector<std::string> answers =
      has_one_each ? answer_files(cases, flags.answers) : std::vector{flags.answers};
  RunFiles files{named("CASES", cases), {{"", "-"}}};
  for (const std::string& path : answers) files.inputs.push_back({"ANSWERS", path});
  Session session(flags, files);

  batch::CheckRequest request{.judge = batch::find_judge(flags.judge, session.model()),
                              .options = session.options(),
                              .form = flags.form,
                              .slack = flags.slack,
                              .format = batch::format_named(flags.format),
                              .takes_any_length = flags.takes_any_length,
                              .names_file = has_one_each};
  OutputFile output("-");
  batch::CheckResult total;
  const bool is_whole = session.run([&] {
    const batch::BatchSinks sinks =
        session.sinks([&](std::string_view text) { write_or_stop(output, text); });
    sinks.text(check_header(request));
    for (std::size_t index = 0; index < answers.size(); ++index) {
      request.cases = has_one_each ? std::vector{cases[index]} : cases;
      request.answers = answers[index];
      total += check_answers(session.definition(), request, sinks, session.context());
    }
    session.batch_done(total);
  });
  if (!is_whole) return kExitFoundWrong;  // the reader left while it was told of wrong answers
  const int code = session.exit_code(total, /*takes_short=*/false);
  session.warn(check_totals(total));
  return code == kExitDone && total.wrong + total.strays > 0 ? kExitFoundWrong : code;
}

}  // namespace strata::cli
