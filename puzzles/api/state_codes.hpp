// States as rows of an integer array, with one code for each slot.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

/// A code stands for the text of a piece with its twist, and means the same in every set. Where
/// all pieces are numbers and none twists, each is its own code, and the hole is 0 or, if a piece
/// is, one more than the largest. Otherwise the codes count up, by label and then by twist.
class StateCodes {
 public:
  /// Larger numbers are like any other text, so that the list of texts stays short.
  static constexpr std::int32_t kLargestOwnCode = 999'999;

  /// Keeps a reference to the model.
  explicit StateCodes(const Puzzle& puzzle);

  const Model& model() const { return model_; }
  /// Throws InputError if the puzzle has no arrays.
  void require_arrays() const;

  /// By code. Empty for a number that is no code.
  const std::vector<std::string>& texts() const { return texts_; }
  bool numbers_are_codes() const { return numbers_are_codes_; }

  void encode(const State& state, std::span<std::int32_t> row) const;

  /// Fills `state`, or throws InputError. Does not count the pieces.
  void decode(std::span<const std::int64_t> row, State& state) const;

 private:
  const Model& model_;
  const Rules& rules_;
  std::vector<std::string> texts_;
  /// By label and twist.
  std::vector<std::vector<std::int32_t>> codes_;
  /// By set and code.
  std::vector<std::vector<Cell>> cells_;
  bool numbers_are_codes_;
};

}  // namespace strata::puzzles
