// A coordinate numbers the states of a small pattern, from 0 for the goal, so that a move is one
// look-up in a table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzles/bounds/twisty/colouring.hpp"
#include "puzzles/bounds/twisty/perfect_hash.hpp"

namespace strata::puzzles {

/// Zobrist hashing: the sum of a random number for each colour in each place.
class PatternHash {
 public:
  /// Hashes the pattern of the state's image under the symmetry.
  PatternHash(const StickerPuzzle& puzzle, const Colouring& colouring, const Symmetry& symmetry);

  /// The pieces that the hash reads. The commonest kind in each orbit is implied by the rest.
  const std::vector<Slot>& pieces() const { return pieces_; }

  template <class PlaceOf>
  std::uint64_t operator()(PlaceOf place_of) const {
    std::uint64_t hash = 0;
    const std::uint64_t* terms = terms_.data();
    for (std::size_t i = 0; i < pieces_.size(); ++i, terms += stickers_) hash += terms[place_of(i)];
    return hash;
  }

  /// The terms of all the puzzle's pieces, by piece and then by place. With `of_inverse`, a state's
  /// terms add up to the hash of its inverse.
  std::vector<std::uint64_t> terms(const StickerPuzzle& puzzle, bool of_inverse) const;

 private:
  std::size_t stickers_;
  std::vector<Slot> pieces_;
  std::vector<std::uint64_t> terms_;
};

class Coordinate {
 public:
  using Value = std::uint16_t;
  static constexpr double kMostValues = 0xFFFF;

  Coordinate() = default;
  Coordinate(const StickerPuzzle& puzzle, const Colouring& colouring);
  static double bytes_for(double size, std::size_t moves);

  std::size_t size() const { return hashes_.size(); }
  Value after(std::size_t value, std::size_t move) const { return after_[value * moves_ + move]; }
  /// The value with this hash, or else any value.
  Value find(std::uint64_t hash) const { return values_[spot_of(hash, pilots_, values_.size())]; }
  /// Some moves lead to a state with this hash.
  bool contains(std::uint64_t hash) const { return hashes_[find(hash)] == hash; }
  /// The image of each value under a symmetry that preserves the colouring.
  std::vector<Value> images(const Symmetry& symmetry) const;

 private:
  void list(const StickerPuzzle& puzzle, const Colouring& colouring);
  void make_perfect_hash();

  std::size_t moves_ = 0;
  std::vector<Value> after_;
  std::vector<std::uint64_t> hashes_;
  std::vector<Pilot> pilots_;
  std::vector<Value> values_;
};

}  // namespace strata::puzzles
