// Random cases. Their bytes depend only on the puzzle, the request and the seed.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/batch/batch.hpp"

namespace strata::batch {

struct GenerateRequest {
  std::uint64_t cases = 0;
  std::uint64_t seed = 0;
  /// Without it, the cases are uniform over all the solvable states.
  std::optional<std::uint32_t> depth;
  const Judge* judge = nullptr;
  Options options;
};

/// Throws InputError, having written nothing, for a depth past the last layer.
void generate_cases(const puzzles::Model& model, const GenerateRequest& request,
                    const BatchSinks& sinks, const detail::Context& context);

}  // namespace strata::batch
