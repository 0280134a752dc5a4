#include "tools/cli/flag_values.hpp"

#include <stdexcept>

#include "tests/support/catch.hpp"

namespace strata::cli {

TEST_CASE("sizes are read as dd reads them") {
  CHECK(read_size("4096") == 4096);
  CHECK(read_size("512M") == 512U << 20);
  CHECK(read_size("1.5g") == 3U << 29);
  CHECK(read_size("8GiB") == std::uint64_t{8} << 30);
  CHECK(read_size("1.57 KiB") == 1607);
  CHECK(read_size("2MB") == 2'000'000);
  for (const char* bad : {"", "G", "0", "-1G", "8X", "8GiBs", "nan", "infG", "99999999P"}) {
    CHECK_THROWS_AS(read_size(bad), std::invalid_argument);
  }
}

TEST_CASE("numbers are decimal and within their bounds") {
  CHECK(read_number("010", 0, 10) == 10);
  CHECK(read_number("18446744073709551615", 0, UINT64_MAX) == UINT64_MAX);
  for (const char* bad : {"", "0", "11", "-1", "1.5", "2x", "18446744073709551617"}) {
    CHECK_THROWS_WITH(read_number(bad, 1, 10), ContainsSubstring("from 1 to 10"));
  }
  CHECK(read_seconds("0.25") == 0.25);
  CHECK_THROWS_AS(read_seconds("5m"), std::invalid_argument);
}

TEST_CASE("a list may have spaces but no empty item") {
  CHECK(read_list("U', R2") == std::vector<std::string>{"U'", "R2"});
  for (const char* bad : {"", "U,", "U, ,R"}) {
    CHECK_THROWS_AS(read_list(bad), std::invalid_argument);
  }
}

}  // namespace strata::cli
