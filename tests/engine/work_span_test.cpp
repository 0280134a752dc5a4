// Time here is a count that the tasks themselves advance.
#include "engine/core/work_span.hpp"

#include <array>
#include <stdexcept>

#include "engine/core/context.hpp"
#include "engine/core/pipeline.hpp"
#include "engine/core/side_task.hpp"
#include "tests/support/catch.hpp"

namespace strata::detail {
namespace {

thread_local double ticks_spent = 0;

WorkSpan measured_in_ticks(const std::function<void(const Context&)>& work) {
  constexpr std::array kThreadCounts{2U, 128U};
  MemoryBudget memory;
  Observer silent;
  WorkSpan result;
  with_threads(GENERATE(1U, 4U), [&] {
    result = measure_work_span(
        kThreadCounts, [&] { work({memory, &silent}); }, [] { return ticks_spent; });
  });
  return result;
}

}  // namespace

TEST_CASE("span: serial steps add up, and a loop counts as its longest task") {
  const WorkSpan found = measured_in_ticks([](const Context& context) {
    ticks_spent += 5;
    for_each_index(context, {"uneven", 10}, [](std::size_t i) { ticks_spent += i == 3 ? 11 : 1; });
    for_each_index(context, {"even", 256}, [](std::size_t) { ticks_spent += 1; });
    for_each_index(context, {"too small", 2, 2}, [](std::size_t) { ticks_spent += 1; });
  });
  CHECK(found.work_seconds == 5 + 20 + 256 + 2);
  CHECK(found.span_seconds == 5 + 11 + 1 + 2);
  CHECK(found.serial_seconds == 5 + 2);
  CHECK(found.least_seconds.at(2) == 5 + 11 + 128 + 2);
  CHECK(found.least_seconds.at(128) == 5 + 11 + 2 + 2);
  CHECK(found.span_by_stage.at("set-up") == 5);
  CHECK(found.span_by_stage.at("uneven") == 11);
  CHECK(found.span_by_stage.at("too small") == 2);
}

TEST_CASE("span: the steps of set-up are parallel, in their caller's stage, and in order") {
  std::vector<std::size_t> squares;
  const WorkSpan found = measured_in_ticks([&](const Context& context) {
    const TaskSpan span(context.observer, "choosing");
    squares = map_steps(4, 1, context.stop, [](std::size_t i) {
      ticks_spent += 3;
      return i * i;
    });
  });
  CHECK(squares == std::vector<std::size_t>{0, 1, 4, 9});
  CHECK(found.serial_seconds == 0);
  CHECK(found.span_by_stage.at("choosing") == 3);
}

TEST_CASE("span: a loop is cut up as for the most threads") {
  const WorkSpan found = measured_in_ticks([](const Context& context) {
    for_each_index(context, {"long", 3 * 128 * 128}, [](std::size_t) { ticks_spent += 1; });
  });
  CHECK(found.span_seconds == 3);
}

TEST_CASE("span: the longest task need not be the one with the most work") {
  const WorkSpan found = measured_in_ticks([](const Context& context) {
    for_each_in_turn(2, [&](std::size_t task, std::size_t /*worker*/) {
      const TaskSpan span(context.observer, task == 0 ? "shared" : "alone");
      ticks_spent += task == 0 ? 1 : 10;
      if (task == 0) for_each_index(context, {"inner", 99}, [](std::size_t) { ticks_spent += 1; });
    });
  });
  CHECK(found.work_seconds == 110);
  CHECK(found.span_seconds == 10);
  CHECK(found.span_by_stage.at("alone") == 10);
  CHECK(found.serial_seconds == 0);
  CHECK(found.least_seconds.at(2) == 55);
}

TEST_CASE("span: a pipeline takes its slowest ordered stage, and one item's way through the rest") {
  const WorkSpan found = measured_in_ticks([](const Context& /*context*/) {
    const auto costing = [](double ticks) { return [=](std::size_t) { ticks_spent += ticks; }; };
    const std::array<PipelineStage, 3> stages{
        {{true, costing(3)}, {false, costing(50)}, {true, costing(2)}}};
    int left = 20;
    run_pipeline(4, [&](std::size_t /*slot*/) { return left-- > 0; }, stages);
  });
  CHECK(found.work_seconds == 20 * 55);
  CHECK(found.span_seconds == 20 * 3 + 50 + 2);
  CHECK(found.serial_seconds == 20 * 5);
}

TEST_CASE("span: a side task overlaps with the main one, which stays serial") {
  const WorkSpan found = measured_in_ticks([](const Context& /*context*/) {
    run_with_side_task([] { ticks_spent += 7; }, [] { ticks_spent += 4; });
  });
  CHECK(found.work_seconds == 11);
  CHECK(found.span_seconds == 7);
  CHECK(found.serial_seconds == 7);

  const auto fail = [] { throw OutOfMemory("full"); };
  CHECK_THROWS_AS(run_with_side_task(fail, [] {}), OutOfMemory);
  CHECK_THROWS_AS(run_with_side_task([] {}, fail), OutOfMemory);
}

TEST_CASE("span: a loop that throws keeps its work, and the measuring ends with the run") {
  const auto fail = [](const Context& context) {
    for_each_index(context, {"failing", 2}, [](std::size_t i) {
      if (i == 0) return;
      ticks_spent += 4;
      throw std::runtime_error("failed");
    });
  };
  const WorkSpan found = measured_in_ticks([&](const Context& context) {
    CHECK_THROWS(fail(context));
    ticks_spent += 1;
  });
  CHECK(found.span_seconds == 5);

  MemoryBudget memory;
  CHECK_THROWS(measure_work_span(std::array{128U}, [&] { fail({memory}); }));
  CHECK(threads_to_split_for() == running_at_once(SIZE_MAX));
}

}  // namespace strata::detail
