// Which vector instructions the kernels use.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace strata::detail {

enum class SimdTarget : std::uint8_t { scalar, ssse3, sse4, avx2, avx512, neon };

std::string_view name_of(SimdTarget target);

/// The targets that this CPU has, from the plainest to the best.
std::vector<SimdTarget> supported_simd_targets();

/// The best target, unless `STRATA_SIMD` or `force_simd_target` names another.
/// Throws std::invalid_argument if `STRATA_SIMD` names one that this CPU lacks.
SimdTarget simd_target();

/// Applies to kernels that are chosen from now on.
void force_simd_target(SimdTarget target);

}  // namespace strata::detail
