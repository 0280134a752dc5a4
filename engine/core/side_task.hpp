#pragma once

#include <functional>
#include <initializer_list>

namespace strata::detail {

/// Runs `main` on this thread, while others take the serial jobs beside it before they join its
/// loops. It either finishes them all or throws.
void run_with_side_tasks(const std::function<void()>& main,
                         std::initializer_list<std::function<void()>> sides);

}  // namespace strata::detail
