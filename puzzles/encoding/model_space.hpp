// A model compiled for the engine: packed keys always, and ranks and tiles where they exist.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/core/stop.hpp"
#include "puzzles/encoding/goal_set.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/lazy.hpp"
#include "puzzles/encoding/model_graph.hpp"
#include "puzzles/group/reachability.hpp"

namespace strata::puzzles {

class PieceSpace;

/// The direction in which `explore` counts: away from the goal if cases are targets.
inline Direction outward_of(const Model& model) {
  return model.cases_are_targets ? Direction::forward : Direction::backward;
}

struct SpaceNeeds {
  /// The search starts from `seeds`, so they are listed however long that takes.
  bool lists_seeds = false;
  /// States are numbered as a stored file with this layout has them, even if there is a better way.
  std::optional<std::string> layout;
  /// False for a space that is made of pieces already.
  bool seeks_pieces = true;
};

/// Keeps a reference to the model. A move's id is its place in `Model::moves`.
/// If the model has several goals, they are the seeds, and the root must be `Model::goal`.
/// Whatever is costly is worked out when it is first asked for, by any thread.
class ModelSpace final : public detail::Space {
 public:
  /// `memory` is charged for a large model, and for proofs and orbits. Throws OutOfMemory.
  /// `stop` cancels a proof.
  ModelSpace(const Model& model, State root, Direction outward,
             detail::MemoryBudget* memory = nullptr, detail::Stop stop = {}, SpaceNeeds needs = {});
  explicit ModelSpace(const Model& model, detail::MemoryBudget* memory = nullptr,
                      detail::Stop stop = {}, SpaceNeeds needs = {})
      : ModelSpace(model, model.goal, outward_of(model), memory, std::move(stop),
                   std::move(needs)) {}
  /// The same model round another root.
  ModelSpace(const ModelSpace& base, State root, Direction outward)
      : ModelSpace(base.model_, std::move(root), outward, nullptr, base.stop_) {
    memory_ = base.memory_;
  }

  const Model& model() const { return model_; }
  const KeyCodec& codec() const { return codec_; }
  const State& root_state() const { return root_state_; }
  detail::MemoryBudget* memory() const { return memory_; }
  const detail::Stop& stop() const { return stop_; }
  const std::optional<std::string>& kept_layout() const { return needs_.layout; }
  std::uint64_t memory_left() const {
    return memory_ != nullptr ? memory_->left() : detail::MemoryBudget().left();
  }

  const ModelGraph& graph() const override { return graph_; }
  const Word* root() const override { return root_.data(); }
  std::span<const Word> seeds() const override { return goals_ ? goals_->listed() : root_; }
  bool is_seed(const Word* state) const override {
    return goals_ ? goals_->contains(state) : Space::is_seed(state);
  }
  Direction outward() const override { return outward_; }
  detail::Offer<detail::Ranking> ranking() const override;
  detail::Offer<detail::Tiling> tiling() const override;
  bool sizes_tiles_within(double nanoseconds) const override;
  std::optional<double> reachable() const override;
  /// May take a second or two the first time, on a large group.
  bool excludes(const Word* state) const override;

  /// Null when nothing can be proved.
  const Reachability* reachability(Effort effort) const;
  /// The number of states, if it can be proved.
  std::optional<mpz_class> count(Effort effort) const;

  /// Null unless the slots hold stickers that move together as pieces.
  const PieceSpace* pieces() const;

 private:
  /// Empty if it takes longer than this to find out.
  std::optional<detail::Offer<detail::Tiling>> offer_tiles(double nanoseconds) const;

  const Model& model_;
  KeyCodec codec_;
  ModelGraph graph_;
  State root_state_;
  std::vector<Word> root_;
  Direction outward_;
  detail::MemoryBudget* memory_;
  detail::Stop stop_;
  detail::Lease moves_;
  SpaceNeeds needs_;
  Lazy<std::shared_ptr<const PieceSpace>> pieces_;
  std::optional<GoalSet> goals_;
  Lazy<detail::Offer<detail::Ranking>> ranking_;
  Lazy<detail::Offer<detail::Tiling>> tiling_;
  Lazy<std::unique_ptr<Reachability>> quick_;
  Lazy<std::unique_ptr<Reachability>> thorough_;
  Lazy<std::optional<double>> reachable_;
};

}  // namespace strata::puzzles
