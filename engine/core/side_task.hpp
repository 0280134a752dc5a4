#pragma once

#include <functional>

namespace strata::detail {

/// Runs `main` on this thread, while another takes the serial job `side` before it joins the loops
/// of `main`. It either finishes both or throws. For a `main` with loops within loops, see
/// `run_jobs`.
void run_with_side_task(const std::function<void()>& main, const std::function<void()>& side);

}  // namespace strata::detail
