#include "tools/cli/io/signals.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <exception>
#include <initializer_list>
#include <string>
#include <utility>

#include <semaphore.h>

#include "engine/core/file_replacement.hpp"
#include "engine/core/stop.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::cli {
namespace {

constexpr int kNoAction = 0;
constexpr int kActionWaits = -1;
/// One of those two, or the signal that has started the action.
std::atomic<int> action_state = kNoAction;
std::atomic<double> first_signal_time = detail::kEndless;
sem_t action_is_due;

void die_of(int number) {
  clean_up_for_exit();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void end_on_signal(int number) {
  // `timeout` sends its signal twice: to the process, and to its group.
  constexpr double kSecondsForAction = 1;
  int state = kActionWaits;
  if (action_state.compare_exchange_strong(state, number)) {
    first_signal_time = detail::seconds_now();
    sem_post(&action_is_due);
  } else if (state == kNoAction || detail::seconds_now() > first_signal_time + kSecondsForAction) {
    die_of(number);
  }
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, end_on_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // nohup, or &
  }
}

void clean_up_for_exit() {
  detail::remove_temp_files();
  abandon_status_line();
}

BeforeSignalEnds::BeforeSignalEnds(std::function<void()> action) {
  sem_init(&action_is_due, 0, 0);
  waiter_ = std::thread([run = std::move(action)] {
    while (sem_wait(&action_is_due) != 0 && errno == EINTR) {
    }
    const int number = action_state;
    if (number == kNoAction) return;
    try {
      run();
    } catch (const std::exception& error) {
      print_message("strata: " + printable(error.what()));
    }
    die_of(number);
  });
  action_state = kActionWaits;
}

BeforeSignalEnds::~BeforeSignalEnds() {
  int state = kActionWaits;
  if (action_state.compare_exchange_strong(state, kNoAction)) sem_post(&action_is_due);
  waiter_.join();
}

}  // namespace strata::cli
