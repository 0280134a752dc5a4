// A board with pieces of two colours and one or two holes, seen as the places of the holes and a
// mask of the dark pieces. For each hole, one spare square has no bit of its own and borrows the
// hole's. So a slide swaps two bits of the mask, or leaves it alone, or, where one hole passes the
// other, makes two swaps.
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
    /// The placement of the holes. For one hole, its square.
    std::uint32_t hole;
    std::uint32_t mask;
  };

  struct Slide {
    /// The placement that the slide leads to.
    std::uint32_t to;
    /// The two bits of the first swap, or none, and likewise those of the second.
    std::uint32_t swaps = 0;
    std::uint32_t then_swaps = 0;
  };

  /// What a colour board needs and the model lacks, if anything.
  static std::string obstacle(const Model& model, const State& root);
  /// Empty if the model is of another kind.
  static std::optional<ColourBoard> of(const Model& model, const State& root);

  unsigned holes() const { return holes_; }
  unsigned placements() const { return static_cast<unsigned>(placements_.size()); }
  unsigned mask_bits() const { return squares_ - holes_; }
  unsigned dark_pieces() const { return dark_pieces_; }
  const std::vector<Slide>& slides(Direction direction, std::size_t placement) const {
    return slides_[static_cast<std::size_t>(direction)][placement];
  }
  std::size_t most_slides(Direction direction) const;

  /// Empty if the key has the wrong pieces.
  std::optional<Position> read(Word key) const;
  Word write(Position position) const;

 private:
  /// A bit for each square.
  using Squares = std::uint32_t;

  ColourBoard(const Model& model, unsigned holes, unsigned dark_pieces);

  std::uint32_t placement_of(Squares holes) const;
  std::uint32_t mask_of(Squares holes, Squares pieces) const;
  Slide slide_for(Squares holes, Squares hole, Squares piece) const;

  unsigned squares_;
  unsigned holes_;
  unsigned dark_pieces_;
  Squares spares_ = 0;
  /// In ascending order.
  std::vector<Squares> placements_;
  std::array<std::vector<std::vector<Slide>>, 2> slides_;
};

/// How many ways there are to choose `chosen` of `count`; none if `chosen` is negative.
std::uint64_t binomial(int count, int chosen);

}  // namespace strata::puzzles
