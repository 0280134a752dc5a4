// The kinds of case that a space has: how many of each, and independent uniform draws of them.
// A draw depends only on the space, the count and the seed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "puzzles/encoding/model_space.hpp"
#include "puzzles/sampling/random_walk.hpp"
#include "puzzles/sampling/state_sampler.hpp"

namespace strata::puzzles {

/// Packed states, one after another. A pair is its start and then its end.
using Keys = std::vector<Word>;

/// Keeps references to the space and the context.
class Population {
 public:
  using LayerVisitor = std::function<void(const StateSet& layer, std::uint32_t depth)>;

  Population(const ModelSpace& space, Method method, const detail::Context& context)
      : space_(space), method_(method), context_(context), width_(space.codec().width()) {}

  /// Returns the size of each layer.
  std::vector<std::uint64_t> search(std::optional<std::uint32_t> max_depth,
                                    const LayerVisitor& visit = {}) const;
  /// Each visit is a whole search.
  StateSet every_state() const;
  /// Null unless it can draw solvable states with no search.
  const Reachability* group() const;

  mpz_class count_solvable() const;
  mpz_class count_unsolvable() const;
  /// At each distance up to the limit. It searches round every state, so the space must be small.
  std::vector<std::uint64_t> count_pairs(std::uint32_t max_depth) const;

  Keys draw_from(const StateSet& set, std::uint64_t count, std::uint64_t seed) const;
  Keys draw_solvable(std::uint64_t count, std::uint64_t seed) const;
  /// There must be some.
  Keys draw_unsolvable(std::uint64_t count, std::uint64_t seed) const;
  Keys draw_unsolvable_pairs(std::uint64_t count, std::uint64_t seed) const;
  /// The end that stands where the goal would is solvable, and the other is drawn round it.
  /// Throws InputError if it finds no pair that far apart.
  Keys draw_pairs(std::optional<std::uint32_t> distance, std::uint64_t count,
                  std::uint64_t seed) const;

  /// The end of a walk from any of the goals.
  State walk_from_goal(const RandomWalker& walker, Random& random) const;
  Keys draw_walks(const RandomWalker& walker, std::uint64_t count, std::uint64_t seed) const;
  /// The end that stands where the goal would is solvable, and a walk from it gives the other.
  Keys draw_walked_pairs(const RandomWalker& walker, std::uint64_t count, std::uint64_t seed) const;

 private:
  void append_pair(const Word* anchor, const Word* other, Keys& pairs) const;
  Keys zip(const Keys& anchors, const Keys& others) const;

  const ModelSpace& space_;
  Method method_;
  const detail::Context& context_;
  std::size_t width_;
  mutable std::optional<mpz_class> solvable_;
};

}  // namespace strata::puzzles
