// Turns states into rearrangements of the goal, and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "puzzles/group/factor.hpp"
#include "puzzles/group/factoring.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// An `element` is one rearrangement for each factor, end to end.
class PieceMatcher {
 public:
  PieceMatcher(const Model& model, State goal, const Factoring& factoring);

  std::size_t places() const { return places_.size(); }

  /// Finds a rearrangement that makes the state. False if a piece is outside its orbit.
  bool match(const State& state, std::span<Origin> element) const;

  State rearranged_goal(std::span<const Origin> element) const;

  /// Notes whether the pieces of an orbit can be told apart, and returns in how many ways they can
  /// visibly fill it. Its factor starts at `first_place`.
  mpz_class survey(SlotOrbit& orbit, std::size_t first_place) const;

 private:
  /// What no move changes about a piece. Pieces of one kind are interchangeable.
  struct Kind {
    LabelId label = 0;
    std::uint16_t orbit = 0;
    /// The piece's twist, less the offset, modulo the step.
    std::uint16_t remainder = 0;
    friend auto operator<=>(const Kind&, const Kind&) = default;
  };

  struct Piece {
    Kind kind;
    Origin in_goal;
  };

  /// The cell's twist less the place's offset, or 0 if it is ignored.
  unsigned net_twist(Cell cell, FactorPlace place) const;
  Kind kind_of(Cell cell, FactorPlace place) const;

  State goal_;
  std::vector<FactorPlace> places_;
  std::vector<Slot> constant_slots_;
  /// For each place, where its factor starts.
  std::vector<std::uint16_t> first_places_;
  std::vector<unsigned> label_twists_;
  /// The goal's pieces, in order of kind.
  std::vector<Piece> pieces_;
  /// Where each label starts among the pieces, and then their number.
  std::vector<std::uint16_t> label_starts_;
};

}  // namespace strata::puzzles
