#include <cmath>

#include "tests/support/catch.hpp"
#include "tools/render/chart.hpp"

namespace strata::cli {
namespace {

std::string whole_tick(double value) { return std::to_string(std::llround(value)); }

std::string tick_labels(const Axis& axis) {
  std::string labels;
  for (const Tick& tick : axis.ticks) labels += tick.label + ';';
  return labels;
}

TEST_CASE("a linear axis ends on the first round number that covers the data") {
  CHECK(tick_labels(linear_axis(87, 1, whole_tick)) == "0;20;40;60;80;100;");
  CHECK(tick_labels(linear_axis(30, 1, whole_tick)) == "0;5;10;15;20;25;30;");
  CHECK(tick_labels(linear_axis(2, 1, whole_tick)) == "0;1;2;");
  CHECK(tick_labels(linear_axis(0, 1, whole_tick)) == "0;1;");
  CHECK(linear_axis(87, 1, whole_tick).fraction(25) == 0.25);
}

TEST_CASE("a logarithmic axis gives one a height, and zero none") {
  const Axis axis = logarithmic_axis(1, 1000, 10, whole_tick);
  CHECK(tick_labels(axis) == "1;10;100;1000;");
  CHECK(axis.fraction(0) == 0);
  CHECK(axis.fraction(1) > 0.1);
  CHECK(axis.fraction(1000) == 1);
  CHECK(std::abs(axis.fraction(10) - (axis.fraction(1) + axis.fraction(100)) / 2) < 1e-12);
}

TEST_CASE("depths are labelled sparsely when there are many") {
  CHECK(tick_labels(depth_axis(1)) == "0;");
  CHECK(depth_axis(1).fraction(0) == 0.5);
  CHECK(tick_labels(depth_axis(81)) == "0;10;20;30;40;50;60;70;80;");
  CHECK(depth_axis(1260).ticks.size() == 13);
}

}  // namespace
}  // namespace strata::cli
