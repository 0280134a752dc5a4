// Making moves, and making new moves out of old ones.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "puzzles/model/model.hpp"
#include "strata/load_options.hpp"

namespace strata::puzzles {

/// The user's `--metric` and `--moves`.
struct MoveChoice {
  std::optional<Metric> metric;
  /// Empty keeps every move.
  std::vector<std::string> only;
};

inline constexpr const char* kHasNoMetric =
    "--metric is for .tws and .json files, the cubes and block puzzles only";

Move identity_move(std::size_t slots, std::string name = {});

/// No `twists` means none.
Move permutation_move(std::string name, std::vector<Slot> takes,
                      std::vector<std::uint8_t> twists = {});

/// The piece in `from` slides or jumps into a hole in `to`.
Move slide(std::size_t slots, Slot from, Slot to, std::string name);

/// `first` and then `second`, as one unnamed move that needs no hole.
Move compose(const Model& model, const Move& first, const Move& second);

/// The move that undoes this one, under the same name.
Move inverse(const Model& model, const Move& move);

bool same_effect(const Move& a, const Move& b);

struct ByEffect {
  bool operator()(const Move& a, const Move& b) const {
    return std::tie(a.hole, a.takes, a.twists) < std::tie(b.hole, b.takes, b.twists);
  }
  bool operator()(const Move* a, const Move* b) const { return (*this)(*a, *b); }
};

/// The first move of each effect, but for any that does nothing.
std::vector<std::uint32_t> distinct_moves(const Model& model);

/// Some move turns a piece, and none takes one from its slot.
bool only_twists(const Model& model);

/// How often the move must be repeated to do nothing. Saturates at the largest value.
std::uint64_t order(const Model& model, const Move& move);

/// The move done `exponent` times, and named so: `X X2 ... X2' X'`. `period` is the move's order,
/// and is above the exponent. The time does not depend on either.
Move power(const Model& model, const Move& move, std::uint64_t exponent, std::uint64_t period);

/// The exponents that are searched when the power `chosen` is: its multiples, or in the quarter
/// metric itself and its inverse. The caller bounds their number.
std::set<std::uint64_t> searched_exponents(std::uint64_t chosen, std::uint64_t period,
                                           Metric metric);

/// Gives a model the powers of these turns that `choice` selects. Throws as `keep_only` does.
void add_powers(Model& model, std::span<const Move> turns, const MoveChoice& choice);

/// How many moves it can take to undo one: 1 if every move has an inverse. Empty if no bound is
/// known, as when a slide's way back is missing.
std::optional<std::uint64_t> longest_undo(const Model& model);

/// The squares FROM and TO of every jump by one of the offsets (rows, columns), turned and
/// reflected in every way, ordered by FROM and then TO.
std::vector<std::pair<std::size_t, std::size_t>> jumps_on(
    const Grid& grid, const std::vector<std::pair<int, int>>& offsets);

/// Gives a model with a grid one `FROM-TO` move for each of those jumps.
void add_jumps(Model& model, const std::vector<std::pair<int, int>>& offsets);

/// `a` for column 0, and `aa` after `z`.
std::string column_name(std::size_t column);
/// As in chess: `a1` is bottom left.
std::string square_name(const Grid& grid, std::size_t square);

/// A board with no missing squares.
Grid full_grid(std::size_t rows, std::size_t columns);

/// Keeps the moves with these names, in the model's order. Throws InputError for an unknown name.
void keep_only(Model& model, const std::vector<std::string>& names);

}  // namespace strata::puzzles
