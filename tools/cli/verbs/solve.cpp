#include <algorithm>

#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {
namespace {

RunFiles solve_files(const SolveFlags& flags) {
  RunFiles files{.inputs = {{"--table", flags.table}}, .outputs = {{"-o", flags.output}}};
  for (const std::string& path : flags.files) files.inputs.push_back({"FILE", path});
  return files;
}

batch::BatchRequest batch_request(const SolveFlags& flags, const Session& session) {
  batch::BatchRequest request{
      .files = flags.files,
      .judge = batch::find_judge(flags.judge, session.model()),
      .settings = {session.options(), !flags.no_moves, flags.count, flags.all}};
  if (flags.format == "csv") request.format = batch::AnswerFormat::csv;
  if (flags.format == "jsonl") request.format = batch::AnswerFormat::jsonl;
  if (!flags.table.empty()) request.settings.table = flags.table;
  return request;
}

}  // namespace

int run_verb(const SolveFlags& flags) {
  Session session(flags, solve_files(flags));
  const batch::BatchRequest request = batch_request(flags, session);
  OutputFile output(flags.output);
  batch::BatchResult result;
  session.run([&] {
    result = solve_batch(session.definition(), request, session.sinks(output), session.context());
    session.batch_done(result);
  });

  const int code = session.exit_code(result);
  const auto is_replaced = [&](const std::string& file) {
    return would_replace(flags.output, file);
  };
  if (code != kExitDone && std::ranges::any_of(flags.files, is_replaced)) {
    print_message("strata: " + printable(flags.output) +
                  " still holds the cases, since not all of them were answered");
  } else {
    output.finish();
  }
  return code;
}

}  // namespace strata::cli
