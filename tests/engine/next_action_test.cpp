#include "engine/plan/next_action.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace strata::detail {
namespace {

struct PlanRow {
  const char* when;
  void (*change)(Quotes&);
  Step expected;
};

void check_plan(const Quotes& start, const std::vector<PlanRow>& rows) {
  for (const PlanRow& row : rows) {
    INFO(row.when);
    Quotes quotes = start;
    row.change(quotes);
    CHECK(next_action(quotes).step == row.expected);
  }
}

/// The hashed searches have cost 1 ms, and their next step costs as much again.
Quotes cases_outside_a_ball() {
  Quotes quotes{.open_share = 0.5};
  quotes[Step::ball] = {.step = 1e6, .spent = 1e6};
  quotes[Step::meeting] = {.step = 1e6};
  quotes[Step::proof] = {.step = 5e6};
  return quotes;
}

void make_stuck(Quotes& quotes) { quotes[Step::ball].step = quotes[Step::meeting].step = kEndless; }

TEST_CASE("a batch's next action follows from the strategies' quotes", "[solve]") {
  using Q = Quotes&;
  check_plan(
      cases_outside_a_ball(),
      {
          {"the cases can get further", [](Q) {}, Step::meeting},
          {"they cannot", [](Q q) { q[Step::meeting] = {}; }, Step::ball},
          {"the ball is full", [](Q q) { q[Step::ball].step = kEndless; }, Step::meeting},
          {"the goal is only a test", [](Q q) { q[Step::forward].step = 0; }, Step::forward},
          {"no case is open", [](Q q) { make_stuck(q), q.open_share = 0; }, Step::finish},
          {"much has been spent", [](Q q) { q[Step::meeting].spent = 4e6; }, Step::proof},
          {"tiles can meet", [](Q q) { q[Step::tiled_meeting].step = 1e9; }, Step::tiled_meeting},
          {"a case is stuck", make_stuck, Step::proof},
          {"a table may save it",
           [](Q q) { make_stuck(q), q[Step::proof] = {}, q[Step::table].step = 1e12; },
           Step::table},
          {"nothing can", [](Q q) { make_stuck(q), q[Step::proof] = {}; }, Step::give_up},
      });
}

TEST_CASE("a table is bought once the small searches have cost a share of it", "[solve]") {
  using Q = Quotes&;
  Quotes start = cases_outside_a_ball();
  start[Step::table] = {.step = 3e6, .finish = 3e6};
  check_plan(
      start,
      {
          {"they have cost over half", [](Q) {}, Step::table},
          {"they have not", [](Q q) { q[Step::table] = {2e7, 2e7}; }, Step::meeting},
          {"it was named", [](Q q) { q[Step::table] = {2e7, 2e7}, q.method = Method::tiled; },
           Step::table},
          {"the ball is nearly final", [](Q q) { q[Step::ball].finish = 2e6; }, Step::meeting},
          {"few cases are left", [](Q q) { q.open_share = 0.01; }, Step::meeting},
          {"random cases would soon meet", [](Q q) { q.random_meetings = 1.2e6; }, Step::meeting},
          {"they would take far longer",
           [](Q q) { q[Step::table] = {2e7, 2e7}, q.open_share = 1, q.random_meetings = 1e9; },
           Step::table},
          {"the rent went on an earlier scan", [](Q q) { q[Step::table].spent = 1e6; },
           Step::meeting},
      });
}

TEST_CASE("a case is scouted before it takes much work, and short paths need no plan", "[solve]") {
  using Q = Quotes&;
  Quotes start = cases_outside_a_ball();
  start[Step::scout].step = 5e7;
  check_plan(
      start,
      {
          {"the work is small", [](Q) {}, Step::meeting},
          {"the next step is large", [](Q q) { q[Step::ball].step = q[Step::meeting].step = 1e10; },
           Step::scout},
          {"it has had its share",
           [](Q q) {
             q[Step::ball].step = q[Step::meeting].step = 1e10, q[Step::scout].spent = 1e10;
           },
           Step::meeting},
          {"short paths are wanted", [](Q q) { q[Step::short_paths].step = 0; }, Step::short_paths},
      });
}

TEST_CASE("IDA* runs while it is the cheapest", "[solve]") {
  using Q = Quotes&;
  // All the cases would cost it 100 ms, and meeting searches an hour.
  Quotes start = cases_outside_a_ball();
  start[Step::ida] = {.step = 1e8, .spent = 4e6};
  start[Step::meeting].finish = 3.6e12;
  start.paths_exist = true;
  check_plan(
      start,
      {
          {"it is far ahead", [](Q) {}, Step::ida},
          {"meeting is cheaper", [](Q q) { q[Step::meeting].finish = 1e7; }, Step::meeting},
          {"so is a table", [](Q q) { q[Step::table] = {1e7, 1e7}; }, Step::table},
          {"it was named", [](Q q) { q[Step::meeting].finish = 0, q.method = Method::ida; },
           Step::ida},
          {"the ball is too small to judge", [](Q q) { q[Step::ida].spent = 1e9; }, Step::meeting},
          {"there may be no path", [](Q q) { q.paths_exist = false; }, Step::meeting},
          {"meeting failed", [](Q q) { make_stuck(q), q[Step::proof] = {}; }, Step::ida},
      });
}

}  // namespace
}  // namespace strata::detail
