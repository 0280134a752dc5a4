// A model as the space of a target, with its lower bounds and its path finder.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "puzzles/encoding/lazy.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/target_space.hpp"

namespace strata::puzzles {

/// Most searches round another root are small and need only the moves. So it borrows those from
/// `base`, to which it keeps a reference, and compiles the rest when it is asked for.
class RootedSpace : public TargetSpace {
 public:
  /// The same space as `base`.
  explicit RootedSpace(const ModelSpace& base) : base_(base), outward_(base.outward()) {}
  RootedSpace(const ModelSpace& base, std::vector<Word> root, Direction outward)
      : base_(base), root_(std::move(root)), outward_(outward) {}

  const detail::Graph& graph() const final { return base_.graph(); }
  const Word* root() const final { return root_.empty() ? base_.root() : root_.data(); }
  std::span<const Word> seeds() const final { return root_.empty() ? base_.seeds() : root_; }
  bool is_seed(const Word* state) const final {
    return root_.empty() ? base_.is_seed(state) : Space::is_seed(state);
  }
  Direction outward() const final { return outward_; }
  detail::Offer<detail::Ranking> ranking() const final { return compiled().ranking(); }
  detail::Offer<detail::Tiling> tiling() const final { return compiled().tiling(); }
  bool sizes_tiles_within(double nanoseconds) const final {
    return compiled().sizes_tiles_within(nanoseconds);
  }
  std::optional<double> reachable() const final { return compiled().reachable(); }
  bool excludes(const Word* state) const final { return compiled().excludes(state); }
  bool has_heuristics() const final { return true; }
  double listing_nanoseconds() const final;
  std::vector<detail::HeuristicOffer> heuristics(const detail::TableCache& cache,
                                                 double room) const final;
  std::shared_ptr<const detail::PathFinder> path_finder(const detail::Context& context) const final;
  std::uint64_t tiling_class() const final;

 private:
  const ModelSpace& compiled() const;

  const ModelSpace& base_;
  /// Empty for the base's own seeds.
  std::vector<Word> root_;
  Direction outward_;
  Lazy<std::unique_ptr<ModelSpace>> compiled_;
  Lazy<double> listing_nanoseconds_;
};

}  // namespace strata::puzzles
