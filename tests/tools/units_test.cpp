#include "tools/render/units.hpp"

#include <limits>

#include "engine/core/memory.hpp"
#include "tests/support/catch.hpp"

namespace strata::cli {
namespace {

TEST_CASE("commas group digits in threes") {
  CHECK(with_commas(0) == "0");
  CHECK(with_commas(999) == "999");
  CHECK(with_commas(1000) == "1,000");
  CHECK(with_commas(479001600) == "479,001,600");
  CHECK(with_commas(std::numeric_limits<std::uint64_t>::max()) == "18,446,744,073,709,551,615");
}

TEST_CASE("times keep three digits, and rounding carries into the next unit") {
  CHECK(human_seconds(0) == "0 s");
  CHECK(human_seconds(412e-9) == "412 ns");
  CHECK(human_seconds(35e-6) == "35.0 us");
  CHECK(human_seconds(0.00125) == "1.25 ms");
  CHECK(human_seconds(0.9997) == "1.00 s");
  CHECK(human_seconds(9.997) == "10.0 s");
  CHECK(human_seconds(59.97) == "1 min 00 s");
  CHECK(human_seconds(185) == "3 min 05 s");
  CHECK(human_seconds(3599.7) == "1 h 00 min");
  CHECK(human_seconds(7620) == "2 h 07 min");
  CHECK(human_seconds(std::numeric_limits<double>::quiet_NaN()) == "-");
}

TEST_CASE("rates take decimal prefixes") {
  CHECK(human_rate(0, "cases") == "0 cases/s");
  CHECK(human_rate(0.5, "cases") == "0.50 cases/s");
  CHECK(human_rate(950, "cases") == "950 cases/s");
  CHECK(human_rate(999'700, "cases") == "1.00 M cases/s");
  CHECK(human_rate(1.25e9, "states") == "1.25 G states/s");
  CHECK(human_rate(std::numeric_limits<double>::infinity(), "states") == "-");
}

TEST_CASE("sizes take binary prefixes") {
  using strata::detail::describe_bytes;
  CHECK(describe_bytes(0) == "0 bytes");
  CHECK(describe_bytes(999) == "999 bytes");
  CHECK(describe_bytes(1536) == "1.5 KiB");
  CHECK(describe_bytes(0x1p20 - 1) == "1 MiB");
  CHECK(describe_bytes(12 * 0x1p30) == "12 GiB");
  CHECK(describe_bytes(0x1p64) == "16 EiB");
  CHECK(describe_bytes(0x1p90) == "over 1000 EiB");
}

}  // namespace
}  // namespace strata::cli
