#include "puzzles/pairs/board_pair.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>

#include "engine/core/invariant.hpp"
#include "engine/methods/plan.hpp"
#include "engine/methods/tiled/tiled_search.hpp"
#include "engine/solve/shortest_path_dag.hpp"
#include "engine/tables/ball_map.hpp"
#include "puzzles/encoding/colour_board.hpp"

namespace strata::puzzles {
namespace {

/// Balls round a start and round the nearest of some ends.
class HashedMeeting {
 public:
  HashedMeeting(const detail::Graph& graph, const Word* start, std::span<const Word> ends,
                const detail::Context& context)
      : graph_(graph),
        context_(context),
        from_start_(graph, start, Direction::forward, context),
        from_ends_(graph, ends, Direction::backward, context) {}

  /// False if they have not met within these limits, or never will.
  bool grow(std::uint32_t most_moves, double most_states) {
    detail::BallMap* grown = &from_start_;
    detail::BallMap* other = &from_ends_;
    while (!meets(grown->ball(), *other)) {
      if (grown->ball().size() > other->ball().size()) std::swap(grown, other);
      if (distance() >= most_moves || static_cast<double>(grown->ball().size()) > most_states ||
          run_level(grown->ball(), 0, context_) == 0) {
        return false;
      }
    }
    return true;
  }

  /// Until they meet, no path is this short.
  std::uint32_t distance() const {
    return from_start_.ball().radius() + from_ends_.ball().radius();
  }

  /// Appends the first path, and returns the end that it reaches.
  Word walk(std::vector<MoveId>& path) const {
    detail::ShortestPathDag dag(graph_,
                                {{&from_start_, from_start_.ball().radius()},
                                 {&from_ends_, from_ends_.ball().radius()},
                                 middle_},
                                context_);
    return *dag.state(dag.walk(path));
  }

 private:
  bool meets(const detail::Ball& ball, const detail::BallMap& other) {
    const std::span<const Word> rim = ball.layer(ball.radius());
    std::vector<std::uint32_t> depths(rim.size());
    other.depths_of(rim, depths);
    for (std::size_t i = 0; i < rim.size(); ++i) {
      if (depths[i] != detail::kOutside) middle_.push_back(rim[i]);
    }
    return !middle_.empty();
  }

  const detail::Graph& graph_;
  const detail::Context& context_;
  detail::BallMap from_start_;
  detail::BallMap from_ends_;
  std::vector<Word> middle_;
};

struct TiledEnd {
  TiledEnd(const ModelSpace& space, const detail::Context& context)
      : tiling(space.tiling().build(context)),
        search(space, *tiling, detail::plan_tiled(space, {}).update, context) {}

  std::unique_ptr<detail::Tiling> tiling;
  detail::MemorySearch search;
};

/// Only `grown`'s last layer is new, and both ends number their states alike.
std::vector<Word> states_of_both(TiledEnd& grown, TiledEnd& other, const detail::Context& context) {
  const detail::TileStatus& status = grown.search.status();
  const std::size_t words = status.shape().words;
  std::vector<Word> states;
  std::mutex mutex;
  const auto compare = [&](std::size_t begin, std::size_t end) {
    for (std::size_t tile = begin; tile < end; ++tile) {
      // A state that both hold lies in the last layer of each.
      if (!status.grew(tile) || !other.search.status().grew(tile)) continue;
      const Word* ours = grown.search.planes()->current(tile);
      const Word* theirs = other.search.planes()->current(tile);
      Word any = 0;
      for (std::size_t word = 0; word < words; ++word) any |= ours[word] & theirs[word];
      if (any == 0) continue;
      const std::lock_guard lock(mutex);
      for (std::size_t word = 0; word < words; ++word) {
        detail::for_each_bit(
            ours[word] & theirs[word], tile * words + word,
            [&](std::uint64_t index) { grown.tiling->state_at(index, &states.emplace_back()); });
      }
    }
  };
  detail::for_each_chunk(context, {"meet", status.shape().tiles, 1024}, compare);
  return states;
}

/// The middle states of the shortest paths, which are longer than `ruled_out`. None if there is no
/// path of at most `most_moves`.
std::vector<Word> tiled_middle(const ModelSpace& start, const ModelSpace& end,
                               std::uint32_t ruled_out, std::uint32_t most_moves,
                               const detail::Context& context) {
  std::array ends{TiledEnd(start, context), TiledEnd(end, context)};
  for (std::uint32_t moves = 0; moves < most_moves; ++moves) {
    TiledEnd& grown = ends[moves % 2];
    if (run_level(grown.search, 0, context) == 0) break;
    if (moves < ruled_out) continue;
    std::vector<Word> middle = states_of_both(grown, ends[1 - moves % 2], context);
    if (!middle.empty()) return middle;
  }
  return {};
}

}  // namespace

std::optional<detail::Verdict> solve_board_pair(const ModelSpace& base, const Word* start,
                                                const Word* end, const detail::Question& question,
                                                const detail::Context& context,
                                                std::vector<MoveId>& path) {
  // In nanoseconds for a whole exploration. Past this, IDA* and time limits matter.
  constexpr double kLargestTiles = 10e9;
  constexpr double kShareForHashing = 1.0 / 1000;
  const detail::Graph& graph = base.graph();
  if (!base.model().goals.empty() || !ColourBoard::of(base.model(), base.codec().unpack(end))) {
    return std::nullopt;
  }
  const double whole = base.tiling().build ? detail::plan_tiled(base, {}).nanoseconds : 0;
  if (whole == 0 || whole > kLargestTiles) return std::nullopt;

  const std::uint32_t limit = question.max_depth.value_or(UINT32_MAX);
  const std::size_t before = path.size();
  try {
    HashedMeeting near(graph, start, {end, 1}, context);
    if (near.grow(limit, whole * kShareForHashing / detail::hashed_nanoseconds(graph))) {
      near.walk(path);
    } else {
      if (near.distance() == limit) return question.no_path();
      const ModelSpace from_start(base, base.codec().unpack(start), Direction::forward);
      const ModelSpace from_end(base, base.codec().unpack(end), Direction::backward);
      if (from_end.excludes(start)) return question.no_path();
      const std::vector<Word> middle =
          tiled_middle(from_start, from_end, near.distance(), limit, context);
      if (middle.empty()) return question.no_path();
      Word here = *start;
      for (const std::span<const Word> ends : {std::span(middle), {end, 1}}) {
        HashedMeeting half(graph, &here, ends, context);
        detail::invariant(half.grow(limit, HUGE_VAL), "the middle of a path is on it");
        here = half.walk(path);
      }
    }
  } catch (const OutOfMemory&) {
    path.resize(before);
    return std::nullopt;
  }
  const detail::Verdict verdict = question.at(static_cast<std::uint32_t>(path.size() - before));
  if (!question.paths) path.resize(before);
  return verdict;
}

}  // namespace strata::puzzles
