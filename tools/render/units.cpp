#include "tools/render/units.hpp"

#include <array>
#include <cmath>
#include <span>

#include <fmt/format.h>

namespace strata::cli {
namespace {

/// The limits sit where rounding would add a digit.
std::string three_digits(double value) {
  const int decimals = value < 9.995 ? 2 : (value < 99.95 ? 1 : 0);
  return fmt::format("{:.{}f}", value, decimals);
}

/// The value in the first unit that leaves it under 1000 once rounded. Each unit is 1000
/// times the one before, and the first is never split.
std::string in_fitting_unit(double value, std::span<const std::string_view> units) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= 1000;
  const std::string digits = unit == 0 ? fmt::format("{:.0f}", value) : three_digits(value);
  return fmt::format("{} {}", digits, units[unit]);
}

}  // namespace

std::string with_commas(std::uint64_t number) { return with_commas(std::to_string(number)); }

std::string with_commas(std::string digits) {
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string human_seconds(double seconds) {
  constexpr std::array<std::string_view, 4> kUnits = {"ns", "us", "ms", "s"};
  if (!std::isfinite(seconds)) return "-";
  if (seconds <= 0) return "0 s";
  if (seconds < 59.95) return in_fitting_unit(seconds * 1e9, kUnits);

  const auto in_sixties = [](double count, std::string_view large, std::string_view small) {
    return fmt::format("{:.0f} {} {:02.0f} {}", std::floor(count / 60), large, std::fmod(count, 60),
                       small);
  };
  if (std::round(seconds) < 3600) return in_sixties(std::round(seconds), "min", "s");
  return in_sixties(std::round(seconds / 60), "h", "min");
}

std::string as_percent(double fraction) { return fmt::format("{:.1f}%", 100 * fraction); }

std::string human_rate(double per_second, std::string_view unit) {
  constexpr std::array<std::string_view, 6> kPrefixes = {"", "k ", "M ", "G ", "T ", "P "};
  if (!std::isfinite(per_second)) return "-";
  if (per_second <= 0) return fmt::format("0 {}/s", unit);
  if (per_second < 100) return fmt::format("{} {}/s", three_digits(per_second), unit);
  return fmt::format("{}{}/s", in_fitting_unit(per_second, kPrefixes), unit);
}

}  // namespace strata::cli
