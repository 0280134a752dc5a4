// Which quotient of a model with goal sets is searched.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "puzzles/group/random.hpp"
#include "puzzles/model/projection.hpp"
#include "strata/options.hpp"

namespace strata::puzzles {

/// The smallest, unless the method is `tiled` and needs more pieces told apart, or `table` was
/// saved from such a one.
Projection quotient_for(const Model& model, Method method,
                        const std::optional<std::filesystem::path>& table = std::nullopt);

/// What a search of a whole space runs on, and the way back from there to the puzzle's states.
/// A model with one goal is its own. Keeps a reference to the model.
class SearchedModel {
 public:
  SearchedModel(const Model& whole, Method method);

  const Model& whole() const { return whole_; }
  const Model& model() const { return quotient_ ? quotient_->model : whole_; }
  /// How many of the puzzle's states each of its own stands for.
  mpz_class multiplicity() const { return preimages_ ? preimages_->count() : 1; }
  /// The first `most` states of the whole model that look like this state.
  std::vector<State> whole_states(const State& state, std::size_t most) const;
  /// Replaces the state with a uniform state of the whole model that looks like it.
  void lift(State& state, Random& random) const;

 private:
  const Model& whole_;
  std::optional<Projection> quotient_;
  std::optional<Preimages> preimages_;
};

}  // namespace strata::puzzles
