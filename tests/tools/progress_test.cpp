#include "tools/render/progress.hpp"

#include "tests/support/catch.hpp"

namespace strata::cli {
namespace {

constexpr CaseProgress kSomeCasesDone{
    .done = 40, .total = 100, .is_total_exact = true, .recent = 20, .recent_seconds = 4};

TEST_CASE("progress predicts a batch's end from its rate since the last table") {
  ProgressView view{.seconds = 12, .cases = kSomeCasesDone, .limit = LimitProgress{.limit = 57}};
  CHECK(progress_line(view, 80) ==
        "[####      ]  40%, 40 of 100 cases, ~12 s left, 5.00 cases/s, 12.0 s");
  CHECK(progress_line(view, 50) == "[####      ]  40%, 40 of 100 cases, ~12 s left");
  view.cases = {.done = 40, .total = 123'456, .recent = 40, .recent_seconds = 10};
  CHECK_THAT(progress_line(view, 80), ContainsSubstring("40 of ~130,000 cases, ~9 h left"));
  view.cases->total.reset();
  view.limit.reset();
  CHECK(progress_line(view, 80) == "40 cases done, 4.00 cases/s, 12.0 s");
}

TEST_CASE("progress predicts the end of a limit only until it has overrun") {
  ProgressView view{.seconds = 200, .limit = LimitProgress{18, 100, 4e9, 1e7}};
  CHECK(progress_line(view, 90) ==
        "[##        ]  25% of depth 18, ~5 min left in it, 10.0 M nodes/s, 3 min 20 s");
  view.cases = kSomeCasesDone;
  CHECK_THAT(progress_line(view, 90), ContainsSubstring("of depth 18, 40 of 100 cases, ~5 min"));
  view.limit->seconds = view.cases->seconds_since_last = 401;
  CHECK(progress_line(view, 90) == "searching to depth 18, 40 of 100 cases, 3 min 20 s");
}

TEST_CASE("progress tells a table from the puzzle's layers") {
  ProgressView view{.seconds = 3, .layer = LayerProgress{9, 0.25, 1, 5000}};
  CHECK(progress_line(view, 70) ==
        "[##        ]  25% of depth 9, ~3 s left in it, 5,000 states so far");
  view.table = {.id = 2, .bytes = 3 << 20, .fraction = 0.999};
  CHECK(progress_line(view, 80) == "[######### ]  99% of table 2 (3 MiB), 3.00 s");
}

}  // namespace
}  // namespace strata::cli
