#include "tools/cli/flag_values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzles/definitions/source_text.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/number.hpp"

namespace strata::cli {
namespace {

[[noreturn]] void refuse_value(std::string_view text, std::string_view expected) {
  throw std::invalid_argument(fmt::format("expected {}, not {}", expected, puzzles::quoted(text)));
}

/// Takes a number that is not negative from the front of the text.
std::optional<double> take_decimal(std::string_view& text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || !std::isfinite(value) || value < 0) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

std::optional<double> bytes_in_unit(std::string_view text) {
  std::string unit;
  for (const unsigned char letter : text) {
    if (letter != ' ') unit += static_cast<char>(std::tolower(letter));
  }
  if (unit.empty() || unit == "b") return 1;
  const std::size_t prefix = std::string_view("kmgtp").find(unit.front());
  const std::string rest = unit.substr(1);
  if (prefix == std::string_view::npos || !(rest.empty() || rest == "ib" || rest == "b")) {
    return std::nullopt;
  }
  return std::pow(rest == "b" ? 1000 : 1024, prefix + 1);
}

}  // namespace

std::uint64_t read_number(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::optional value = puzzles::parse_integer<std::uint64_t>(text);
  if (!value || *value < least || *value > most) {
    refuse_value(text, fmt::format("a whole number from {} to {}", least, most));
  }
  return *value;
}

std::pair<std::uint64_t, std::uint64_t> read_range(std::string_view text, std::uint64_t most) {
  const std::size_t dash = text.find('-');
  const std::optional first = puzzles::parse_integer<std::uint64_t>(text.substr(0, dash));
  const std::optional last = puzzles::parse_integer<std::uint64_t>(text.substr(dash + 1));
  if (!first || !last || *first > *last || *last > most) {
    refuse_value(text, fmt::format("a whole number up to {}, or a rising range such as 5-9", most));
  }
  return {*first, *last};
}

puzzles::DepthRange read_depths(std::string_view text) {
  constexpr std::uint64_t kMostMoves = 1'000'000'000;
  const auto [least, most] = read_range(text, kMostMoves);
  return {static_cast<std::uint32_t>(least), static_cast<std::uint32_t>(most)};
}

double read_share(std::string_view text) {
  std::string_view unit = text;
  const std::optional<double> number = take_decimal(unit);
  const double whole = unit == "%" ? 100 : 1;
  if (!number || *number > whole || (!unit.empty() && unit != "%")) {
    refuse_value(text, "a share from 0 to 1, such as 0.25 or 25%");
  }
  return *number / whole;
}

std::uint64_t read_size(std::string_view text) {
  std::string_view unit = text;
  const double number = take_decimal(unit).value_or(0);
  const double bytes = number * bytes_in_unit(unit).value_or(0);
  if (bytes < 1 || bytes >= 0x1p63) refuse_value(text, "a size such as 512M, 8G or 8GiB");
  return static_cast<std::uint64_t>(bytes);
}

double read_decimal(std::string_view text, std::string_view expected) {
  std::string_view rest = text;
  const std::optional<double> number = take_decimal(rest);
  if (!number || !rest.empty()) refuse_value(text, expected);
  return *number;
}

double read_effort(std::string_view text) {
  constexpr std::string_view kExpected = "a number above 0, such as 0.1 or 20";
  const double effort = read_decimal(text, kExpected);
  if (effort == 0) refuse_value(text, kExpected);
  return effort;
}

std::size_t read_choice(std::string_view text, std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find(choices, text);
  if (found == choices.end()) {
    refuse_value(text, fmt::format("{} or {}", fmt::join(choices.begin(), choices.end() - 1, ", "),
                                   *(choices.end() - 1)));
  }
  return found - choices.begin();
}

Method read_method(std::string_view text) {
  return static_cast<Method>(read_choice(text, {"auto", "hashed", "ranked", "tiled", "ida"}));
}

Metric read_metric(std::string_view text) {
  return static_cast<Metric>(read_choice(text, {"half", "quarter", "step", "slide", "path"}));
}

std::vector<std::string> read_list(std::string_view text) {
  std::vector<std::string> items;
  for (const std::string_view item : puzzles::split_at(text, ",")) {
    const std::size_t first = item.find_first_not_of(' ');
    if (first == std::string_view::npos) refuse_value(text, "a list with commas between its items");
    items.emplace_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
  }
  return items;
}

std::vector<puzzles::Column> read_columns(std::string_view text) {
  constexpr std::uint64_t kMostColumns = 1'000'000;
  std::vector<puzzles::Column> columns;
  for (const std::string& item : read_list(text)) {
    if (item.find_first_not_of("0123456789-") != std::string::npos) {
      columns.push_back({.name = item});
      continue;
    }
    const auto [first, last] = read_range(item, kMostColumns);
    if (first == 0) refuse_value(item, "a column's name, or its number from 1");
    for (std::uint64_t number = first; number <= last; ++number) {
      columns.push_back({.index = number - 1});
    }
  }
  return columns;
}

}  // namespace strata::cli
