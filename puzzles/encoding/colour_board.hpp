// A board with pieces of two colours and one hole, seen as the hole's square and a mask of the
// dark pieces. One spare square has no bit of its own and borrows the hole's, so that every slide
// either swaps two bits of the mask or leaves it alone.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

class ColourBoard {
 public:
  struct Position {
    std::uint32_t hole;
    std::uint32_t mask;
  };

  struct Slide {
    /// Where the hole goes.
    std::uint32_t to;
    /// The two bits that it swaps, or none.
    std::uint32_t swaps;
  };

  /// What a colour board needs and the model lacks, if anything.
  static std::string obstacle(const Model& model, const State& root);
  /// Empty if the model is of another kind.
  static std::optional<ColourBoard> of(const Model& model, const State& root);

  unsigned squares() const { return squares_; }
  unsigned mask_bits() const { return squares_ - 1; }
  unsigned dark_pieces() const { return dark_pieces_; }
  const std::vector<Slide>& slides(Direction direction, std::size_t hole) const {
    return slides_[static_cast<std::size_t>(direction)][hole];
  }
  std::size_t most_slides(Direction direction) const;

  /// Empty if the key has the wrong pieces.
  std::optional<Position> read(Word key) const;
  Word write(Position position) const;

 private:
  ColourBoard(const Model& model, unsigned dark_pieces);

  std::uint32_t bit_of(unsigned square) const {
    return std::uint32_t{1} << (square - (square > spare_ ? 1 : 0));
  }

  unsigned squares_;
  unsigned dark_pieces_;
  unsigned spare_ = 0;
  std::array<std::vector<std::vector<Slide>>, 2> slides_;
};

/// How many ways there are to choose `chosen` of `count`; none if `chosen` is negative.
std::uint64_t binomial(int count, int chosen);

}  // namespace strata::puzzles
