#include "tools/batch/generate.hpp"

#include "tools/cli/verbs/batch_support.hpp"
#include "tools/cli/verbs/verbs.hpp"

namespace strata::cli {

int run_verb(const GenerateOptions& options) {
  Session session(options.search);
  const batch::GenerateRequest request{.cases = options.cases,
                                       .seed = options.seed,
                                       .depth = options.depth,
                                       .judge = batch::find_judge(options.judge, session.model()),
                                       .options = options.search.options};
  OutputFile output(options.output);
  session.run([&] {
    batch::generate_cases(session.model(), request, batch_sinks(session, output),
                          session.context());
  });
  output.finish();
  return kExitDone;
}

}  // namespace strata::cli
