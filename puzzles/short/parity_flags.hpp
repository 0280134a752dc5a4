// Whether an orbit's pieces are in an odd order is something that no few pieces show, and a phase
// may have to put it right. So each such parity becomes one more piece, with two sides, which every
// odd move turns over.
#pragma once

#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

class ParityFlags {
 public:
  explicit ParityFlags(Model plain);

  /// Has the same moves, and the flags after all other slots.
  const Model& model() const { return model_; }
  /// Adds the flags to a state whose pieces are in their orbits.
  State flagged(State state) const;

 private:
  Model model_;
  /// The slots of each flag's orbit, and by label the slot where a piece belongs.
  std::vector<std::vector<Slot>> orbits_;
  std::vector<Slot> homes_;
};

}  // namespace strata::puzzles
