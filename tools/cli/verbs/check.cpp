#include "tools/batch/check.hpp"

#include <fmt/format.h>

#include "tools/cli/io/folders.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

/// Each line gets the prefix, and is made safe to show, since a cause may quote the answer.
batch::TextSink line_writer(OutputFile& output, const std::string& prefix) {
  return [&output, prefix = printable(prefix)](std::string_view lines) {
    std::string shown;
    for (std::size_t end = 0; !lines.empty(); lines.remove_prefix(end + 1)) {
      end = lines.find('\n');
      shown += prefix + printable(lines.substr(0, end)) + '\n';
    }
    write_or_stop(output, shown);
  };
}

std::string check_totals(const batch::CheckResult& result) {
  std::string text =
      fmt::format("{} checked, {} wrong", counted(result.cases, "case"), with_commas(result.wrong));
  if (const std::uint64_t cases = result.tally.undecided(); cases > 0) {
    text += fmt::format(", {} not verified", with_commas(cases));
  }
  return text;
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
                              .form = flags.form};
  OutputFile output("-");
  batch::CheckResult total;
  const bool is_whole = session.run([&] {
    for (std::size_t index = 0; index < answers.size(); ++index) {
      request.cases = has_one_each ? std::vector{cases[index]} : cases;
      request.answers = answers[index];
      const batch::BatchSinks sinks =
          session.sinks(line_writer(output, has_one_each ? answers[index] + ": " : ""));
      const batch::CheckResult result =
          check_answers(session.definition(), request, sinks, session.context());
      total.cases += result.cases;
      total.errors += result.errors;
      total.tally += result.tally;
      total.wrong += result.wrong;
      total.method = result.method;
    }
    session.batch_done(total);
  });
  if (!is_whole) return kExitFoundWrong;  // the reader left while it was told of wrong answers
  const int code = session.exit_code(total, /*takes_short=*/false);
  session.warn(check_totals(total));
  return code == kExitDone && total.wrong > 0 ? kExitFoundWrong : code;
}

}  // namespace strata::cli
