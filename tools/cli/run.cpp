#include "tools/cli/run.hpp"

#include <atomic>
#include <exception>
#include <new>
#include <stdexcept>
#include <system_error>

#include <unistd.h>

#include "engine/tables/table_file.hpp"
#include "tools/cli/io/output_file.hpp"
#include "tools/cli/io/signals.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/profile/sweep.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {
namespace {

int run_verb(const HelpFlags& flags) {
  print(flags.text);
  return kExitDone;
}

Failure lack_of_threads(const std::exception& error) {
  return {kExitNoRoom, std::string("cannot start a thread (") + error.what() +
                           "): use fewer --threads, or raise `ulimit -u` or `ulimit -v`"};
}

/// TBB's workers start each other, so one that cannot throws where nothing can catch it.
[[noreturn]] void end_on_uncaught_exception() {
  static std::atomic_flag is_ending;
  while (is_ending.test_and_set()) pause();
  const std::exception_ptr error = std::current_exception();
  const int code =
      report(failure_of(error ? error : std::make_exception_ptr(std::bad_exception())));
  clean_up_for_exit();
  _exit(code);
}

}  // namespace

int run_command(const Command& command) {
  return std::visit([](const auto& flags) { return run_verb(flags); }, command);
}

Failure failure_of(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::invalid_argument& error) {
    return {kExitBadInput, error.what()};
  } catch (const detail::DamagedTable& error) {
    return {kExitBadInput, error.what()};
  } catch (const RunsDisagree& error) {
    return {kExitFoundWrong, error.what()};
  } catch (const OutOfMemory& error) {
    return {kExitNoRoom, error.what()};
  } catch (const std::bad_alloc&) {
    return {kExitNoRoom, "out of memory"};
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::resource_unavailable_try_again) return lack_of_threads(error);
    return {kExitNoRoom, error.what()};
  } catch (const std::exception& error) {
    // TBB has no type of its own for this.
    if (std::string_view(error.what()).starts_with("pthread_")) return lack_of_threads(error);
    return {kExitOwnFault, std::string("internal error, please report it: ") + error.what()};
  }
}

int report(const Failure& failure) {
  print_message("strata: " + printable(failure.message));
  return failure.code;
}

int exit_code_of(const std::function<int()>& program,
                 const std::function<int(const Failure&)>& fail) {
  reserve_standard_streams();
  handle_signals();
  std::set_terminate(end_on_uncaught_exception);
  try {
    return program();
  } catch (const std::exception&) {
    return fail(failure_of(std::current_exception()));
  }
}

}  // namespace strata::cli
