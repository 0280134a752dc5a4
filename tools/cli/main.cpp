#include "tools/cli/run.hpp"

int main(int argc, char** argv) {
  using namespace strata::cli;
  return exit_code_of([&] { return run_command(parse_command_line(argc, argv)); });
}
