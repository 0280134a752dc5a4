#include "engine/core/simd.hpp"

#include <array>
#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace strata::detail {
namespace {

SimdTarget target_from_environment() {
  const std::vector<SimdTarget> targets = supported_simd_targets();
  const char* wanted = std::getenv("STRATA_SIMD");
  if (wanted == nullptr || *wanted == '\0') return targets.back();
  std::string names;
  for (const SimdTarget target : targets) {
    if (name_of(target) == wanted) return target;
    names.append(names.empty() ? "" : ", ").append(name_of(target));
  }
  throw std::invalid_argument("STRATA_SIMD is '" + std::string(wanted) + "', but this CPU has " +
                              names);
}

std::atomic<SimdTarget>& chosen_target() {
  static std::atomic<SimdTarget> target = target_from_environment();
  return target;
}

}  // namespace

std::string_view name_of(SimdTarget target) {
  constexpr std::array kNames{"scalar", "ssse3", "sse4", "avx2", "avx512", "neon"};
  return kNames[static_cast<std::size_t>(target)];
}

std::vector<SimdTarget> supported_simd_targets() {
  std::vector<SimdTarget> targets{SimdTarget::scalar};
#if defined(__x86_64__)
  // Each of Highway's targets assumes all that the one before it does.
  if (!__builtin_cpu_supports("ssse3")) return targets;
  targets.push_back(SimdTarget::ssse3);
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul") ||
      !__builtin_cpu_supports("aes")) {
    return targets;
  }
  targets.push_back(SimdTarget::sse4);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma")) {
    return targets;
  }
  targets.push_back(SimdTarget::avx2);
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    targets.push_back(SimdTarget::avx512);
  }
#elif defined(__aarch64__)
  targets.push_back(SimdTarget::neon);
#endif
  return targets;
}

SimdTarget simd_target() { return chosen_target(); }

void force_simd_target(SimdTarget target) { chosen_target() = target; }

}  // namespace strata::detail
