#include "tools/cli/verbs/batch_support.hpp"
#include "tools/cli/verbs/verbs.hpp"

namespace strata::cli {
namespace {

batch::BatchRequest batch_request(const SolveOptions& options, const puzzles::Model& model) {
  batch::BatchRequest request{.files = options.files,
                              .judge = batch::find_judge(options.judge, model),
                              .settings = {.options = options.search.options,
                                           .moves = !options.no_moves,
                                           .count = options.count,
                                           .all = options.all}};
  if (options.format == "csv") request.format = batch::AnswerFormat::csv;
  if (options.format == "jsonl") request.format = batch::AnswerFormat::jsonl;
  if (!options.table.empty()) request.settings.table = options.table;
  return request;
}

}  // namespace

int run_verb(const SolveOptions& options) {
  Session session(options.search);
  const batch::BatchRequest request = batch_request(options, session.model());
  OutputFile output(options.output);
  batch::BatchResult result;
  session.run([&] {
    result = batch::solve_batch(session.definition(), request, batch_sinks(session, output),
                                session.context());
    session.batch_done(result.cases, result.method);
  });
  output.finish();
  return batch_exit_code(result, session);
}

}  // namespace strata::cli
