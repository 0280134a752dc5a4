#include "engine/solve/batch_plan.hpp"

#include "tests/support/catch.hpp"

namespace strata::detail {
namespace {

/// A hundred cases lie outside a ball that can grow, and have not searched for it yet.
Situation cases_outside_a_ball() {
  return {.open = 100,
          .degree = 4,
          .ball_size = 1000,
          .next_ball_size = 4000,
          .ball_can_grow = true,
          .is_sifted = true,
          .most_allowance = 1e6};
}

struct PlanRow {
  const char* when;
  void (*change)(Situation&);
  Action expected;
};

TEST_CASE("a batch's next action follows from its situation", "[solve]") {
  using S = Situation&;
  const std::vector<PlanRow> rows{
      {"no case is open", [](S s) { s.open = 0; }, Finish{}},
      {"more are to come", [](S s) { s.open = 0, s.ball_is_worth_finishing = true; }, GrowBall{}},
      {"the ball is final", [](S s) { s.open = 0, s.ball_is_final = true; }, KeepBall{}},
      {"there is no ball", [](S s) { s = {.open = 1}; }, StartBall{}},
      {"a table was named", [](S s) { s = {.open = 1, .table = TableChoice{}}; }, BuildTable{}},
      {"the ball has grown", [](S s) { s.is_sifted = false; }, SiftCases{}},
      {"it is tiny beside the batch", [](S s) { s.is_sifted = false, s.open = 9999; }, GrowBall{}},
      {"a table repays", [](S s) { s.table.emplace(); }, BuildTable{}},
      {"the ball may save it", [](S s) { s.table.emplace(), s.is_sifted = false; }, SiftCases{}},
      {"much has been spent", [](S s) { s.proofs_repay = true; }, ProveUnreachable{}},
      {"proofs failed", [](S s) { s.proofs_repay = s.proofs_tried = true; }, SearchEachCase{}},
      {"each case has a fair share", [](S) {}, SearchEachCase{}},
      {"later batches share it too", [](S s) { s.weight = 10; }, GrowBall{}},
      {"the share has not doubled", [](S s) { s.last_allowance = 30; }, GrowBall{}},
      {"a few can go on", [](S s) { s.open = 2, s.last_allowance = 1500; }, SearchEachCase{}},
      {"the ball is full", [](S s) { s.ball_can_grow = false; }, SearchEachCase{}},
      {"so is memory", [](S s) { s.ball_can_grow = false, s.most_allowance = 9; },
       SearchFirstCase{}},
      {"a case is stuck", [](S s) { s.is_stuck = true; }, ProveUnreachable{}},
      {"a table may save it", [](S s) { s.is_stuck = s.proofs_tried = true, s.table.emplace(); },
       BuildTable{}},
      {"nothing can", [](S s) { s.is_stuck = s.proofs_tried = true; }, GiveUp{}},
  };
  for (const PlanRow& row : rows) {
    INFO(row.when);
    Situation now = cases_outside_a_ball();
    row.change(now);
    CHECK(next_action(now).index() == row.expected.index());
  }
}

/// IDA* has seen a few of a hundred cases. All would cost it 100 ms, and meeting searches an hour.
Situation cases_too_deep_to_meet() {
  Situation now = cases_outside_a_ball();
  now.ida = {.has_heuristic = true,
             .next_rung = 1e9,
             .untried = 96,
             .remaining = 1e8,
             .spent = 4e6,
             .hashed_spent = 1e6,
             .rival = 3.6e12,
             .paths_exist = true};
  return now;
}

TEST_CASE("IDA* runs while it is the cheapest, on tables that repay", "[solve]") {
  using S = Situation&;
  const std::vector<PlanRow> rows{
      {"its tables suffice", [](S) {}, DeepenCases{}},
      {"it has none", [](S s) { s.ida->has_heuristic = false; }, BuildHeuristic{}},
      {"larger ones repay", [](S s) { s.ida->remaining = 2e9; }, BuildHeuristic{}},
      {"none fit", [](S s) { s.ida->remaining = 2e9, s.ida->next_rung = kEndless; }, DeepenCases{}},
      {"meeting is cheaper", [](S s) { s.ida->rival = 1e7; }, SearchEachCase{}},
      {"so is a table", [](S s) { s.ida->rival = 1e7, s.table.emplace(); }, BuildTable{}},
      {"it was named", [](S s) { s.ida->rival = 0, s.ida->is_named = true; }, DeepenCases{}},
      {"the ball is too small to judge", [](S s) { s.ida->spent = 1e9; }, SearchEachCase{}},
      {"there may be no path", [](S s) { s.ida->paths_exist = false; }, SearchEachCase{}},
      {"meeting failed", [](S s) { s.ida->rival = 0, s.is_stuck = s.proofs_tried = true; },
       DeepenCases{}},
  };
  for (const PlanRow& row : rows) {
    INFO(row.when);
    Situation now = cases_too_deep_to_meet();
    row.change(now);
    CHECK(next_action(now).index() == row.expected.index());
  }
}

TEST_CASE("cases share the ball's next layer, and never search before they are sifted", "[solve]") {
  CHECK(std::get<SearchEachCase>(next_action(cases_outside_a_ball())).most_states == 40);
  for (const double degree : {0.0, 0.01, 4.0}) {
    for (const std::size_t open : {1, 100, 100'000}) {
      for (const bool can_grow : {false, true}) {
        Situation now = cases_outside_a_ball();
        now.degree = degree;
        now.open = open;
        now.ball_can_grow = can_grow;
        now.is_sifted = false;
        const Action action = next_action(now);
        CHECK((std::holds_alternative<SiftCases>(action) ||
               std::holds_alternative<GrowBall>(action)));
      }
    }
  }
}

}  // namespace
}  // namespace strata::detail
