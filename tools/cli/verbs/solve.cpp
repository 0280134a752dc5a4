#include "tools/cli/verbs/batch_support.hpp"
#include "tools/cli/verbs/verbs.hpp"

namespace strata::cli {
namespace {

puzzles::BatchRequest batch_request(const SolveOptions& options, const puzzles::Model& model) {
  puzzles::BatchRequest request{.files = options.files,
                                .judge = puzzles::find_judge(options.judge, model),
                                .settings = {.method = options.search.method,
                                             .max_depth = options.max_depth,
                                             .moves = !options.no_moves,
                                             .count = options.count,
                                             .all = options.all}};
  if (options.format == "csv") request.format = puzzles::AnswerFormat::csv;
  if (options.format == "jsonl") request.format = puzzles::AnswerFormat::jsonl;
  if (!options.table.empty()) request.settings.table = options.table;
  return request;
}

}  // namespace

int run_verb(const SolveOptions& options) {
  Session session(options.search);
  const puzzles::BatchRequest request = batch_request(options, session.model());
  OutputFile output(options.output);
  puzzles::BatchResult result;
  session.run([&] {
    result = puzzles::solve_batch(session.definition(), request, batch_sinks(session, output),
                                  session.context());
    session.batch_done(result.cases, result.method);
  });
  output.finish();
  return batch_exit_code(result, session);
}

}  // namespace strata::cli
