#include "tools/batch/check.hpp"

#include <fmt/format.h>

#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {

int run_verb(const CheckFlags& flags) {
  Session session(flags, {{{"CASES", flags.cases}, {"ANSWERS", flags.answers}}, {{"", "-"}}});
  const batch::CheckRequest request{flags.cases, flags.answers,
                                    batch::find_judge(flags.judge, session.model()),
                                    session.options()};
  OutputFile output("-");
  // A cause may quote the answer.
  const auto write_printable = [write = session.sinks(output).text](std::string_view lines) {
    std::string shown;
    for (std::size_t end = 0; !lines.empty(); lines.remove_prefix(end + 1)) {
      end = lines.find('\n');
      (shown += printable(lines.substr(0, end))) += '\n';
    }
    write(shown);
  };
  std::optional<batch::CheckResult> result;
  session.run([&] {
    result = check_answers(session.definition(), request, session.sinks(write_printable),
                           session.context());
    session.batch_done(*result);
  });
  if (!result) return kExitFoundWrong;  // the reader left while it was told of wrong answers
  if (has_status_line()) {
    session.warn(
        fmt::format("{} checked, {} wrong", counted(result->cases, "case"), result->wrong));
  }
  const int code = session.exit_code(*result);
  return code == kExitDone && result->wrong > 0 ? kExitFoundWrong : code;
}

}  // namespace strata::cli
