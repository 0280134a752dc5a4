#include "tools/cli/run.hpp"

#include <new>
#include <string>
#include <system_error>

#include "tools/cli/io/signals.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/profile/sweep.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {

int fail_with(int code, std::string_view message) {
  print_message("strata: " + printable(message));
  return code;
}

int run_command(const Command& command) {
  try {
    return std::visit([](const auto& options) { return run_verb(options); }, command);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::broken_pipe) throw;
    // The reader has all that it wants. What `check` prints is wrong answers.
    return std::holds_alternative<CheckOptions>(command) ? kExitFoundWrong : kExitDone;
  }
}

int exit_code_of(const std::function<int()>& program, const Failing& fail) {
  reserve_standard_streams();
  handle_signals();
  try {
    return program();
  } catch (const OutOfMemory& error) {
    return fail(kExitNoRoom, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kExitNoRoom, "out of memory");
  } catch (const std::system_error& error) {
    return fail(kExitNoRoom, error.what());
  } catch (const RunsDisagree& error) {
    return fail(kExitFoundWrong, error.what());
  } catch (const std::exception& error) {
    return fail(kExitBadInput, error.what());
  }
}

}  // namespace strata::cli
