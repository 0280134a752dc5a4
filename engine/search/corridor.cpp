#include "engine/search/corridor.hpp"

#include <cstddef>
#include <utility>

namespace strata::detail {
namespace {

/// The search from the case towards the root.
class InwardSearch {
 public:
  InwardSearch(const Space& space, const DepthTest& test, const Context& context)
      : space_(space), test_(test), context_(context) {}

  StateList run(const Word* state, std::uint32_t length) && {
    kept_.add(state);
    asked_.add(state);
    std::uint32_t next = 0;
    for (std::uint32_t left = length; left > 0; --left) {
      for (const std::uint32_t end = kept_.size(); next < end; ++next) expand(next, left - 1);
      test_candidates(left - 1);
    }
    return std::move(kept_);
  }

 private:
  /// Enough to share out among threads, and few enough that their searches' records stay small.
  static constexpr std::size_t kMostCandidates = 16384;

  void expand(std::uint32_t number, std::uint32_t left) {
    context_.throw_if_stopped();
    // A path ends at the first goal that it meets.
    if (space_.outward() == Direction::backward && space_.is_seed(kept_[number])) return;
    neighbours_.clear();
    space_.graph().neighbours(kept_[number], opposite(space_.outward()), neighbours_);
    for (std::size_t i = 0; i < neighbours_.size(); ++i) {
      const Word* state = neighbours_.state(i);
      if (left == 0 || !test_) {
        if (left > 0 || space_.is_seed(state)) kept_.add(state);
      } else if (asked_.add(state)) {
        candidates_.insert(candidates_.end(), state, state + width_);
      }
    }
    if (candidates_.size() >= kMostCandidates * width_) test_candidates(left);
  }

  void test_candidates(std::uint32_t left) {
    if (candidates_.empty()) return;
    const std::vector<bool> is_near = test_(candidates_, left);
    for (std::size_t i = 0; i < is_near.size(); ++i) {
      if (is_near[i]) kept_.add(&candidates_[i * width_]);
    }
    candidates_.clear();
  }

  const Space& space_;
  const DepthTest& test_;
  const Context& context_;
  std::size_t width_ = space_.graph().width();
  StateList kept_{width_, context_.memory};
  /// A state that is too far with some moves left is too far with fewer, so none is tested twice.
  StateList asked_{width_, context_.memory};
  std::vector<Word> candidates_;
  Neighbours neighbours_{width_};
};

}  // namespace

DepthList corridor_of(const Space& space, const Word* state, std::uint32_t length,
                      const DepthTest& test, const Context& context) {
  const Graph& graph = space.graph();
  const StateList near = InwardSearch(space, test, context).run(state, length);
  DepthList corridor(graph.width(), context.memory);
  if (space.outward() == Direction::forward) {
    corridor.add(state, 0);
  } else {
    for (std::uint32_t number = 0; number < near.size(); ++number) {
      if (space.is_seed(near[number])) corridor.add(near[number], 0);
    }
  }

  Neighbours before(graph.width());
  std::uint32_t next = 0;
  for (std::uint32_t depth = 1; depth <= length; ++depth) {
    for (const std::uint32_t end = corridor.states().size(); next < end; ++next) {
      context.throw_if_stopped();
      before.clear();
      graph.neighbours(corridor.states()[next], Direction::backward, before);
      for (std::size_t i = 0; i < before.size(); ++i) {
        if (near.number_of(before.state(i)) != StateList::kAbsent)
          corridor.add(before.state(i), depth);
      }
    }
  }
  return corridor;
}

}  // namespace strata::detail
