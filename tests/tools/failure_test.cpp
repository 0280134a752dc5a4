#include <stdexcept>
#include <system_error>

#include "engine/core/invariant.hpp"
#include "engine/tables/table_file.hpp"
#include "puzzles/model/input_error.hpp"
#include "tests/support/catch.hpp"
#include "tools/cli/run.hpp"

namespace strata::cli {

TEST_CASE("only a mistake of the user's exits with 2, and the unforeseen with 70") {
  const auto failure = [](const auto& error) { return failure_of(std::make_exception_ptr(error)); };
  CHECK(failure(puzzles::InputError("in", 3, "no such label")).code == 2);
  CHECK(failure(std::invalid_argument("no tiles")).code == 2);
  CHECK(failure(detail::DamagedTable("cut short")).code == 2);
  CHECK(failure(std::bad_alloc()).code == 3);
  CHECK(failure(std::system_error(ENOSPC, std::generic_category())).code == 3);
  CHECK_THAT(failure(std::system_error(EAGAIN, std::generic_category())).message,
             ContainsSubstring("cannot start a thread"));
  CHECK(failure(std::out_of_range("vector::at")).code == 70);
  CHECK(failure(std::runtime_error("anything")).code == 70);
  const Failure broken = failure(detail::BrokenInvariant("expected that 1 < 2"));
  CHECK(broken.code == 70);
  CHECK(broken.message == "internal error, please report it: expected that 1 < 2");
}

}  // namespace strata::cli
