#include "tools/batch/generate.hpp"

#include "tools/cli/verbs/batch_support.hpp"
#include "tools/cli/verbs/verbs.hpp"

namespace strata::cli {

int run_verb(const GenerateOptions& options) {
  Session session(options.search);
  const puzzles::GenerateRequest request{
      .cases = options.cases,
      .seed = options.seed,
      .depth = options.depth,
      .judge = puzzles::find_judge(options.judge, session.model()),
      .method = options.search.method};
  OutputFile output(options.output);
  session.run([&] {
    puzzles::generate_cases(session.model(), request, batch_sinks(session, output),
                            session.context());
  });
  output.finish();
  return kExitDone;
}

}  // namespace strata::cli
