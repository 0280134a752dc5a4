#include "engine/search/ida_paths.hpp"

#include <utility>

#include "engine/core/invariant.hpp"
#include "engine/search/shortest_path_dag.hpp"
#include "engine/search/state_list.hpp"

namespace strata::detail {
namespace {

/// Gives the states on the shortest paths their depths, and all others `kOutside`.
class PathStates final : public DepthList {
 public:
  PathStates(const Space& space, const Heuristic& heuristic, SearchBounds bounds,
             const Context& context)
      : DepthList(space.graph().width(), context.memory),
        space_(space),
        heuristic_(heuristic),
        bounds_(std::move(bounds)),
        context_(context),
        layers_(bounds_.limit + 1) {
    node_.reserve(1);
  }

  /// Stops where the path joins one that is known.
  void add_path(const Word* start, std::span<const MoveId> path) {
    Neighbours next(width());
    for (const Word* state = start; add(state, static_cast<std::uint32_t>(path.size()));
         path = path.subspan(1)) {
      const std::uint32_t number = states().size() - 1;
      layers_[path.size()].push_back(number);
      if (path.empty()) return;
      next.clear();
      space_.graph().neighbours(states()[number], opposite(space_.outward()), next);
      std::size_t i = 0;
      while (i < next.size() && next.move(i) != path.front()) ++i;
      invariant(i < next.size(), "the moves that IDA* found are legal");
      state = next.state(i);
    }
  }

  /// Those that leave the known ones at a depth above `least`. False if the nodes run out.
  bool add_other_paths(std::uint32_t least) {
    Neighbours next(width());
    for (auto depth = static_cast<std::uint32_t>(layers_.size() - 1); depth > least; --depth) {
      bounds_.limit = depth - 1;
      bounds_.expected_nodes /= space_.graph().degree();
      StateList asked(width(), context_.memory);
      for (const std::uint32_t number : layers_[depth]) {
        next.clear();
        space_.graph().neighbours(states()[number], opposite(space_.outward()), next);
        for (std::size_t i = 0; i < next.size(); ++i) {
          const Word* state = next.state(i);
          if (!contains(state) && asked.add(state) && !add_if_closer(state)) return false;
        }
      }
    }
    return true;
  }

 private:
  std::size_t width() const { return space_.graph().width(); }

  /// False if the nodes run out.
  bool add_if_closer(const Word* state) {
    context_.throw_if_stopped();
    const std::uint32_t bound = heuristic_.start(state, node_.node(0));
    if (bound > bounds_.limit || (bounds_.limit - bound) % heuristic_.limit_step() != 0)
      return true;
    const Iteration done =
        bound == 0 ? Iteration{Iteration::End::found}
                   : search_within(heuristic_, space_.graph().degree(), node_, bounds_, context_);
    bounds_.most_nodes -= done.nodes;
    if (done.end == Iteration::End::found) add_path(state, done.path);
    return done.end != Iteration::End::cut_short;
  }

  const Space& space_;
  const Heuristic& heuristic_;
  SearchBounds bounds_;
  const Context& context_;
  NodeList node_{heuristic_.node_bytes()};
  /// The numbers of the states, by depth.
  std::vector<std::vector<std::uint32_t>> layers_;
};

}  // namespace

CaseAnswer trace_by_ida(const Space& space, const Heuristic& heuristic, const Question& question,
                        const Word* start, Path path, const SearchBounds& bounds,
                        const Context& context) {
  const auto distance = static_cast<std::uint32_t>(path.size());
  // A path that was found from the far end need not be the first from the root.
  if (!question.needs_dag() && (!question.moves || space.outward() == Direction::backward)) {
    return {{Status::solved, distance}, std::move(path)};
  }
  SearchBounds further = bounds;
  further.limit = distance;
  PathStates map(space, heuristic, std::move(further), context);
  map.add_path(start, path);
  const bool needs_one_layer =
      question.ends_at_first_moves() && space.outward() == Direction::backward && distance > 0;
  if (!map.add_other_paths(needs_one_layer ? distance - 1 : 0))
    return {Verdict::undecided(Status::too_hard, distance)};
  const std::span<const Word> state(start, space.graph().width());
  return trace(space.graph(), meeting_of(space, {&map, distance}, {}, state), question, context);
}

}  // namespace strata::detail
