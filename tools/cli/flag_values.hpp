// The values of flags. Each reader throws std::invalid_argument, saying what it expected.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "puzzles/cases/syntax.hpp"
#include "puzzles/sampling/random_walk.hpp"
#include "strata/load_options.hpp"
#include "strata/options.hpp"

namespace strata::cli {

/// Decimal digits only.
std::uint64_t read_number(std::string_view text, std::uint64_t least, std::uint64_t most);

/// `5-9`, or `5` for `5-5`.
std::pair<std::uint64_t, std::uint64_t> read_range(std::string_view text, std::uint64_t most);

/// A range of numbers of moves.
puzzles::DepthRange read_depths(std::string_view text);

/// `0.25` or `25%`.
double read_share(std::string_view text);

/// `512M`, `1.5G` and `8GiB` count in 1024s, and `8GB` in 1000s. A bare number is bytes.
std::uint64_t read_size(std::string_view text);

/// Any number that is not negative. `expected` says what it is, for the message.
double read_decimal(std::string_view text, std::string_view expected);
inline double read_seconds(std::string_view text) {
  return read_decimal(text, "a number of seconds");
}

/// A number above 0.
double read_effort(std::string_view text);

/// Which of the choices the text is.
std::size_t read_choice(std::string_view text, std::initializer_list<std::string_view> choices);

Method read_method(std::string_view text);
Metric read_metric(std::string_view text);

/// Items with commas between them.
std::vector<std::string> read_list(std::string_view text);

/// Names, numbers from 1 and ranges such as `3-11`, with commas between them.
std::vector<puzzles::Column> read_columns(std::string_view text);

}  // namespace strata::cli
