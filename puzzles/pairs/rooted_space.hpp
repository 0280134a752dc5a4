#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// The same puzzle round another root. Most such searches are small and need only the moves, so
/// it borrows those, and compiles the rest when it is asked for. Keeps a reference to `base`.
class RootedSpace final : public detail::Space {
 public:
  RootedSpace(const ModelSpace& base, std::span<const Word> root)
      : base_(base), root_(root.begin(), root.end()) {}

  const detail::Graph& graph() const override { return base_.graph(); }
  const Word* root() const override { return root_.data(); }
  Direction outward() const override { return base_.outward(); }
  detail::Offer<detail::Ranking> ranking() const override;
  detail::Offer<detail::Tiling> tiling() const override;
  std::optional<double> reachable() const override { return compiled().reachable(); }
  bool excludes(const Word* state) const override { return compiled().excludes(state); }
  std::vector<detail::HeuristicOffer> heuristics(const detail::TableCache& cache,
                                                 double room) const override;

 private:
  const ModelSpace& compiled() const;

  const ModelSpace& base_;
  std::vector<Word> root_;
  mutable std::once_flag once_;
  mutable std::unique_ptr<ModelSpace> compiled_;
};

}  // namespace strata::puzzles
