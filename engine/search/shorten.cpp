#include "engine/search/shorten.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/hash.hpp"
#include "engine/core/invariant.hpp"
#include "engine/methods/plan.hpp"
#include "engine/search/state_list.hpp"

namespace strata::detail {
namespace {

/// Moves the state, or returns false if the move is illegal.
bool step_inward(const Space& space, std::span<Word> state, MoveId move, Neighbours& next) {
  next.clear();
  space.graph().neighbours(state.data(), opposite(space.outward()), next);
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (next.move(i) != move) continue;
    std::copy_n(next.state(i), state.size(), state.begin());
    return true;
  }
  return false;
}

/// The states of a stretch of path and those nearest to it, with the moves among them.
class Neighbourhood {
 public:
  Neighbourhood(const Space& space, const Context& context)
      : space_(space),
        context_(context),
        states_(space.graph().width(), context.memory),
        next_(space.graph().width()) {}

  /// Takes the stretch that starts at `here`, and leaves that at its end.
  void follow(std::span<Word> here, std::span<const MoveId> moves) {
    states_.add(here.data());
    for (const MoveId move : moves) {
      invariant(step_inward(space_, here, move, next_), "a path's moves are legal");
      states_.add(here.data());
    }
    end_ = states_.number_of(here.data());
  }

  /// Adds states in order of their distance from the stretch.
  void grow_to(std::size_t size) {
    for (std::uint32_t from = 0; from < states_.size() && states_.size() < size; ++from) {
      expand(from);
      for (std::size_t i = 0; i < next_.size(); ++i) states_.add(next_.state(i));
    }
  }

  /// Appends a shortest way through it to the stretch's end. True if it meets a seed first, or
  /// there.
  bool append_shortest(Path& path) {
    struct Link {
      std::uint32_t from = StateList::kAbsent;
      MoveId move = 0;
    };
    std::vector<Link> links(states_.size());
    std::vector<std::uint32_t> queue{0};
    links[0].from = 0;
    std::size_t head = 0;
    for (; queue[head] != end_ && !space_.is_seed(states_[queue[head]]); ++head) {
      expand(queue[head]);
      for (std::size_t i = 0; i < next_.size(); ++i) {
        const std::uint32_t to = states_.number_of(next_.state(i));
        if (to == StateList::kAbsent || links[to].from != StateList::kAbsent) continue;
        links[to] = {queue[head], next_.move(i)};
        queue.push_back(to);
      }
    }
    const auto before = static_cast<std::ptrdiff_t>(path.size());
    for (std::uint32_t at = queue[head]; at != 0; at = links[at].from)
      path.push_back(links[at].move);
    std::reverse(path.begin() + before, path.end());
    return space_.is_seed(states_[queue[head]]);
  }

 private:
  void expand(std::uint32_t number) {
    if (number % Neighbours::kBatchStates == 0) context_.throw_if_stopped();
    next_.clear();
    space_.graph().neighbours(states_[number], opposite(space_.outward()), next_);
  }

  const Space& space_;
  const Context& context_;
  StateList states_;
  Neighbours next_;
  std::uint32_t end_ = 0;
};

/// One pass, in stretches of so many moves, of which the first is `offset` shorter.
Path shorten_once(const Space& space, const Word* state, const Path& path, std::size_t stretch,
                  std::size_t offset, double states_per_move, const Context& context) {
  std::vector<Word> here(state, state + space.graph().width());
  Path shorter;
  for (std::size_t begin = 0, end = stretch - offset; begin < path.size();
       begin = end, end += stretch) {
    const auto moves = std::span(path).subspan(begin, std::min(end, path.size()) - begin);
    Neighbourhood near(space, context);
    near.follow(here, moves);
    near.grow_to(static_cast<std::size_t>(states_per_move * static_cast<double>(moves.size())));
    if (near.append_shortest(shorter)) break;
  }
  return shorter;
}

}  // namespace

bool reaches_seed(const Space& space, const Word* state, const Path& path) {
  std::vector<Word> here(state, state + space.graph().width());
  Neighbours next(here.size());
  return std::ranges::all_of(path,
                             [&](MoveId move) { return step_inward(space, here, move, next); }) &&
         space.is_seed(here.data());
}

Path shorten(const Space& space, const Word* state, Path path, double nanoseconds,
             const Context& context) {
  // A neighbourhood has about this many words at most, which still fit in the cache.
  constexpr double kMostWords = 1 << 19;
  constexpr double kShortestStretch = 32;
  // Each pass gets this share of the work that is left. Its gains open others for the next.
  constexpr double kShareOfPass = 0.5;
  const double each = hashed_nanoseconds(space.graph());
  const double most_states = kMostWords / static_cast<double>(space.graph().width());
  for (std::size_t pass = 0; path.size() > 1; ++pass) {
    const auto length = static_cast<double>(path.size());
    const double affordable = kShareOfPass * nanoseconds / each / length;
    if (affordable < 1 && pass > 0) break;
    const double states_per_move =
        std::max(1.0, std::min(affordable, most_states / kShortestStretch));
    const auto stretch =
        static_cast<std::size_t>(std::max(kShortestStretch, most_states / states_per_move));
    nanoseconds -= (states_per_move + 1) * length * each;
    Path shorter =
        shorten_once(space, state, path, stretch, pass % 2 * stretch / 2, states_per_move, context);
    const bool has_gained = shorter.size() < path.size();
    if (has_gained) path = std::move(shorter);
    if (!has_gained && (pass > 0 || path.size() <= stretch)) break;
  }
  return path;
}

}  // namespace strata::detail
