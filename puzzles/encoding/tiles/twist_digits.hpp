// The state of a puzzle whose moves only twist, such as Lights Out, as a list of digits: the twists
// of those slots that decide the others'. A move adds the same digits to every state.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// Keeps a reference to the space.
class TwistDigits {
 public:
  /// Empty if the seeds differ in more than their twists.
  static std::optional<TwistDigits> of(const ModelSpace& space);

  /// Each digit's radix, starting with the digit that the fewest moves change.
  std::span<const int> radices() const { return radices_; }
  /// What the move adds, going inward.
  std::vector<int> step_of(const Move& move) const;

  /// False if no moves connect the state to a seed.
  bool read(const Word* state, std::span<int> digits) const;
  void write(std::span<const int> digits, Word* state) const;

 private:
  /// A slot that has no digit. Its twist is the root's, plus the digits times these factors.
  struct Dependent {
    Slot slot;
    std::vector<int> factors;
  };

  TwistDigits(const ModelSpace& space, std::vector<std::vector<int>> steps);

  int modulus_of(std::size_t slot) const;
  Cell turned(std::size_t slot, int twist) const;
  Cell cell_of(const Dependent& dependent, std::span<const int> digits) const;

  const ModelSpace& space_;
  std::vector<Slot> slots_;
  std::vector<int> radices_;
  std::vector<Dependent> dependents_;
};

}  // namespace strata::puzzles
