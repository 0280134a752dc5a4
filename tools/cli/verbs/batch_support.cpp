#include "tools/cli/verbs/batch_support.hpp"

#include <fmt/format.h>

#include "tools/cli/io/terminal.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {

batch::BatchSinks batch_sinks(Session& session, OutputFile& output) {
  return batch_sinks(session, [&output](std::string_view text) { output.write(text); });
}

batch::BatchSinks batch_sinks(Session& session, batch::TextSink text) {
  const auto say = [&session](std::string_view message, bool is_error) {
    is_error ? print_message(printable(message)) : session.warn(message);
  };
  const auto show_progress = [&session](std::uint64_t cases, std::optional<double> fraction) {
    session.batch_progress(cases, fraction);
  };
  return {std::move(text), say, show_progress};
}

int batch_exit_code(const batch::BatchResult& result, const Session& session) {
  if (result.undecided == 0) return result.errors > 0 ? kExitBadInput : kExitDone;
  const auto budget = static_cast<double>(session.context().memory.total());
  print_message(fmt::format("strata: {} could not be decided within {} of memory",
                            counted(result.undecided, "case"), detail::describe_bytes(budget)));
  return kExitNoRoom;
}

}  // namespace strata::cli
