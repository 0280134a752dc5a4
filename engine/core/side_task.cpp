#include "engine/core/side_task.hpp"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "engine/core/work_span.hpp"

namespace strata::detail {

void run_with_side_task(const std::function<void()>& main, const std::function<void()>& side) {
  Fork fork;
  tbb::this_task_arena::isolate([&] {
    tbb::task_group_context isolated(tbb::task_group_context::isolated);
    tbb::task_group group(isolated);
    group.run([&] {
      const ForkedTask task(fork);
      side();
    });
    {
      // One more task beside it does not make its own steps parallel.
      const ForkedTask task(fork, {}, /*is_serial=*/true);
      main();
    }
    group.wait();
  });
}

}  // namespace strata::detail
