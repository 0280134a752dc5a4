// A model with only some of its pieces told apart.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Has the slots and moves of the whole puzzle, under the same numbers. A move is legal in a state
/// exactly when it is legal in the state's image, and takes that to the image of its result. So a
/// distance here is the distance to the nearest state that has the same image as a goal.
struct Projection {
  Model model;
  /// For each label of the whole puzzle, its label here.
  std::vector<LabelId> labels;

  Cell image(Cell cell) const {
    const LabelId label = labels[cell.label];
    return {label, static_cast<std::uint16_t>(cell.twist % model.labels[label].twists)};
  }
  /// Of a state or a pattern.
  State image(State state) const;
  /// Once there are `labels`, gives the model the images of these goals.
  void take_goals_of(const Model& whole);
};

enum class OtherTwists { ignored, kept };

/// The `kept` labels stay as they are. The others become one label for each of `label_kinds`, and
/// the hole is never merged. Labels keep their order.
Projection project(const Model& model, std::span<const LabelId> kept,
                   OtherTwists twists = OtherTwists::ignored);

/// Keeps only the labels and twists that the goals ask about, so it has exactly the puzzle's paths.
/// The labels in `apart` are told from all others too.
Projection project_onto_goals(const Model& model, std::span<const LabelId> apart = {});

/// One way to give an image's pieces their labels and twists back. It steps through all the ways,
/// which are the same for every image that has the goal's pieces.
class Preimages {
 public:
  Preimages(const Model& whole, const Projection& projection);

  mpz_class count() const;
  State of(State image) const;
  /// False once it is back at the first way.
  bool next();
  /// Takes a uniform way, if `below(n)` is a uniform number below n.
  void shuffle(const std::function<std::uint64_t(std::uint64_t)>& below);

 private:
  struct Piece {
    LabelId label;
    unsigned twist;
    /// How many twists the image does not tell apart.
    unsigned twists;
  };

  /// By their label in the image.
  std::vector<std::vector<Piece>> pieces_;
};

}  // namespace strata::puzzles
