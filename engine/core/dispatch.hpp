// Run-time dispatch with Highway's headers alone: its library adds 6 ms to every start.
// Include this before any Highway header.
#pragma once

#include "engine/core/simd.hpp"

// The kernels keep vectors in arrays, which the sizeless vectors of SVE do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_AVX3_DL)
// Keeps the plain target even where a vector target is the baseline.
#define HWY_COMPILE_ALL_ATTAINABLE
// Its assertions would need the library.
#define HWY_IS_DEBUG_BUILD 0

namespace strata::detail {

/// Takes one function for each SimdTarget, null for those that were not compiled.
template <class Function, class... Others>
Function for_simd_target(Function scalar, Others... others) {
  const Function functions[] = {scalar, others...};
  const Function chosen = functions[static_cast<int>(simd_target())];
  return chosen != nullptr ? chosen : scalar;
}

}  // namespace strata::detail

/// The version of `function` that was compiled for `simd_target()`.
#define STRATA_DISPATCH(function)                                                              \
  ::strata::detail::for_simd_target(HWY_CHOOSE_FALLBACK(function), HWY_CHOOSE_SSSE3(function), \
                                    HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function),      \
                                    HWY_CHOOSE_AVX3(function), HWY_CHOOSE_NEON(function))

/// A short loop that is unrolled at every level of optimisation, so that arrays stay in registers.
#define STRATA_UNROLLED(i, count) \
  _Pragma("GCC unroll 8") for (std::size_t i = 0; (i) < (count); ++(i))
