// Run-time dispatch with Highway's headers alone: its library adds 6 ms to every start.
// Include this before any Highway header.
#pragma once

#include "engine/core/simd.hpp"

// Only the targets that STRATA_DISPATCH names, whichever a newer Highway adds. SVE is not among
// them, since the kernels keep vectors in arrays, which its sizeless vectors do not allow.
#define HWY_DISABLED_TARGETS \
  (~(HWY_SCALAR | HWY_EMU128 | HWY_SSSE3 | HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_NEON))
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
  _Pragma("GCC unroll 16") for (std::size_t i = 0; (i) < (count); ++(i))
