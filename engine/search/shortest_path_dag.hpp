// All the shortest paths of one case, as layers of the states that lie on them.
//
// The first place where two searches meet need not be on the first path in move order. So the
// DAG is marked from all the meeting states, and only then walked.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"
#include "engine/search/state_list.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// A map centred on one end of the paths, and how deep in it the middle lies.
struct Side {
  const DepthMap* map = nullptr;
  std::uint32_t depth = 0;
};

struct Meeting {
  Side start;
  Side end;
  /// Every state that is both so far from the start and so far from the end.
  std::span<const Word> middle;

  std::uint32_t distance() const { return start.depth + end.depth; }
};

/// Takes the sides in the order in which a search round the root knows them.
inline Meeting meeting_of(const Space& space, Side root, Side other, std::span<const Word> middle) {
  return space.outward() == Direction::forward ? Meeting{root, other, middle}
                                               : Meeting{other, root, middle};
}

class ShortestPathDag {
 public:
  /// The numbers of the states that are the same number of moves from the start.
  struct Layer {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::uint32_t size() const { return end - begin; }
  };

  struct Step {
    MoveId move;
    /// The number of the state that it leads to.
    std::uint32_t to;
  };

  /// It may leave the layers after `last_layer` empty. Throws OutOfMemory.
  ShortestPathDag(const Graph& graph, const Meeting& meeting, Context context,
                  std::uint32_t last_layer = kOutside);

  std::uint32_t length() const { return static_cast<std::uint32_t>(layers_.size() - 1); }
  Layer layer(std::uint32_t moves) const { return layers_[moves]; }
  const Word* state(std::uint32_t number) const { return states_[number]; }

  /// The ways on from a state in layer `moves`, in move order. They last until the next call.
  std::span<const Step> steps(std::uint32_t moves, std::uint32_t from);
  /// Appends the first path, and returns the number of the state where it ends.
  std::uint32_t walk(std::vector<MoveId>& path);
  /// In move order. Throws OutOfMemory.
  std::vector<std::vector<MoveId>> first_paths(std::size_t most);
  /// Shows the tally every path.
  void count(PathTally& tally);

 private:
  Layer mark_closer(Layer from, const DepthMap& map, std::uint32_t depth, Direction direction);

  const Graph& graph_;
  Context context_;
  StateList states_;
  std::vector<Layer> layers_;
  Neighbours neighbours_;
  std::vector<std::uint32_t> depths_;
  std::vector<Step> steps_;
};

/// All that the question asks about the paths through a meeting. Throws OutOfMemory.
CaseAnswer trace(const Graph& graph, const Meeting& meeting, const Question& question,
                 const Context& context);

}  // namespace strata::detail
