#include "tools/batch/generate.hpp"

#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"

namespace strata::cli {

int run_verb(const GenerateFlags& flags) {
  Session session(flags, {.outputs = {{"-o", flags.output}}});
  const batch::GenerateRequest request{.draw = flags.draw,
                                       .judge = batch::find_judge(flags.judge, session.model()),
                                       .options = session.options()};
  OutputFile output(flags.output);
  const auto write = [&](std::string_view text) { write_or_stop(output, text); };
  session.run([&] {
    batch::generate_cases(session.definition(), request, session.sinks(write), session.context());
  });
  output.finish();
  return kExitDone;
}

}  // namespace strata::cli
