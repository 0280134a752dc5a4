#pragma once

#include <memory>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// The end of some cases that their search starts from, and the way that it goes.
struct Root {
  std::vector<Word> state;
  Direction outward = Direction::backward;

  bool operator==(const Root&) const = default;
  bool operator<(const Root& other) const {
    return std::tie(outward, state) < std::tie(other.outward, other.state);
  }
};

/// The same puzzle round another root. Most such searches are small and need only the moves, so
/// it borrows those, and compiles the rest when it is asked for. Keeps a reference to `base`.
class RootedSpace final : public detail::Space {
 public:
  RootedSpace(const ModelSpace& base, Root root) : base_(base), root_(std::move(root)) {}

  const detail::Graph& graph() const override { return base_.graph(); }
  const Word* root() const override { return root_.state.data(); }
  Direction outward() const override { return root_.outward; }
  detail::Offer<detail::Ranking> ranking() const override;
  detail::Offer<detail::Tiling> tiling() const override;
  std::optional<double> reachable() const override { return compiled().reachable(); }
  bool excludes(const Word* state) const override { return compiled().excludes(state); }
  std::vector<detail::HeuristicOffer> heuristics(const detail::TableCache& cache,
                                                 double room) const override;

 private:
  const ModelSpace& compiled() const;

  const ModelSpace& base_;
  Root root_;
  mutable std::once_flag once_;
  mutable std::unique_ptr<ModelSpace> compiled_;
};

}  // namespace strata::puzzles
