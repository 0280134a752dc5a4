#include "tools/batch/check.hpp"

#include <fmt/format.h>

#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/batch_support.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {

int run_verb(const CheckOptions& options) {
  Session session(options.search);
  const batch::CheckRequest request{.cases = options.cases,
                                    .answers = options.answers,
                                    .judge = batch::find_judge(options.judge, session.model()),
                                    .options = options.search.options};
  OutputFile output("-");
  batch::BatchSinks sinks = batch_sinks(session, output);
  // A cause may quote the answer.
  sinks.text = [&](std::string_view lines) {
    std::string shown;
    for (std::size_t end = 0; !lines.empty(); lines.remove_prefix(end + 1)) {
      end = lines.find('\n');
      (shown += printable(lines.substr(0, end))) += '\n';
    }
    output.write(shown);
  };
  batch::CheckResult result;
  session.run([&] {
    result = batch::check_answers(session.definition(), request, sinks, session.context());
    session.batch_done(result.cases, result.method);
  });
  if (has_status_line()) {
    session.warn(fmt::format("{} checked, {} wrong", counted(result.cases, "case"), result.wrong));
  }
  const int code = batch_exit_code(result, session);
  return code == kExitDone && result.wrong > 0 ? kExitFoundWrong : code;
}

}  // namespace strata::cli
