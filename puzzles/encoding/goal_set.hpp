// The states that meet any of a model's goals, as keys.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/stop.hpp"
#include "engine/search/state_list.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/group/reachability.hpp"

namespace strata::puzzles {

/// For a model with `goals`. Keeps references to it and to the codec.
class GoalSet {
 public:
  /// Lists the matches if that is quick. They are charged to `memory`, if there is one.
  GoalSet(const Model& model, const KeyCodec& codec, detail::MemoryBudget* memory);

  /// Lists the matches however long that takes. Throws OutOfMemory.
  void list();
  /// Each match once, or none if they are not listed.
  std::span<const Word> listed() const {
    return listed_ ? listed_->all() : std::span<const Word>();
  }
  /// The state must hold the goal's pieces.
  bool contains(const Word* state) const;

  /// Proofs about the states that are connected to any listed match. Null if there are none.
  std::unique_ptr<Reachability> reachability(Effort effort, detail::MemoryBudget* memory,
                                             const detail::Stop& stop) const;

 private:
  const Model& model_;
  const KeyCodec& codec_;
  detail::MemoryBudget* memory_;
  std::unique_ptr<detail::MemoryBudget> own_memory_;
  std::optional<detail::StateList> listed_;
  /// For each goal, a key that meets it and then the bits of its wildcards. Empty if the matches
  /// are listed, or if bits cannot tell them.
  std::vector<Word> patterns_;
};

}  // namespace strata::puzzles
