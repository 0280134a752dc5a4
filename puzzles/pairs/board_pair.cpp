#include "puzzles/pairs/board_pair.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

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

}  // namespace

struct BoardPairSolver::TiledEnd {
  TiledEnd(const ModelSpace& space, const detail::Context& context)
      : pieces(count_labels(space.model(), space.root_state())),
        update(detail::plan_tiled(space, {}).update),
        tiling(space.tiling().build(context)),
        search(space, *tiling, update, context) {}

  std::vector<std::size_t> pieces;
  detail::Update update;
  std::unique_ptr<detail::Tiling> tiling;
  detail::MemorySearch search;
};

BoardPairSolver::BoardPairSolver(const ModelSpace& base, detail::Question question,
                                 detail::Context context)
    : base_(base), question_(std::move(question)), context_(std::move(context)) {}

BoardPairSolver::~BoardPairSolver() = default;

void BoardPairSolver::start_end(std::size_t which, const ModelSpace& space) {
  std::unique_ptr<TiledEnd>& end = ends_[which];
  if (end && end->pieces == count_labels(space.model(), space.root_state()) &&
      end->update == detail::plan_tiled(space, {}).update) {
    end->search.restart(end->tiling->index_of(space.root()));
  } else {
    end.reset();
    end = std::make_unique<TiledEnd>(space, context_);
  }
}

/// Only one end's last layer is new, and both number their states alike.
std::vector<Word> BoardPairSolver::states_of_both() {
  detail::MemorySearch& start = ends_[0]->search;
  detail::MemorySearch& end = ends_[1]->search;
  const detail::TileShape& shape = start.status().shape();
  std::vector<Word> states;
  std::mutex mutex;
  const auto compare = [&](std::size_t first, std::size_t last) {
    for (std::size_t tile = first; tile < last; ++tile) {
      // A state that both hold lies in the last layer of each.
      if (!start.status().grew(tile) || !end.status().grew(tile)) continue;
      const Word* ours = start.planes()->current(tile);
      const Word* theirs = end.planes()->current(tile);
      Word any = 0;
      for (std::size_t word = 0; word < shape.words; ++word) any |= ours[word] & theirs[word];
      if (any == 0) continue;
      const std::lock_guard lock(mutex);
      for (std::size_t word = 0; word < shape.words; ++word) {
        detail::for_each_bit(ours[word] & theirs[word], tile * shape.words + word,
                             [&](std::uint64_t index) {
                               ends_[0]->tiling->state_at(index, &states.emplace_back());
                             });
      }
    }
  };
  detail::for_each_chunk(context_, {"meet", shape.tiles, 1024}, compare);
  return states;
}

/// The middle states of the shortest paths, which are longer than `ruled_out`. None if there is no
/// path of at most `most_moves`.
std::vector<Word> BoardPairSolver::tiled_middle(std::uint32_t ruled_out, std::uint32_t most_moves) {
  for (std::uint32_t moves = 0; moves < most_moves; ++moves) {
    if (run_level(ends_[moves % 2]->search, 0, context_) == 0) break;
    if (moves < ruled_out) continue;
    std::vector<Word> middle = states_of_both();
    if (!middle.empty()) return middle;
  }
  return {};
}

std::optional<detail::Verdict> BoardPairSolver::solve(const Word* start, const Word* end,
                                                      std::vector<MoveId>& path) {
  // In nanoseconds for a whole exploration. Past this, IDA* and time limits matter.
  constexpr double kLargestTiles = 10e9;
  constexpr double kShareForHashing = 1.0 / 1000;
  const detail::Graph& graph = base_.graph();
  if (!base_.model().goals.empty() || !ColourBoard::of(base_.model(), base_.codec().unpack(end))) {
    return std::nullopt;
  }
  const double whole = base_.tiling().build ? detail::plan_tiled(base_, {}).nanoseconds : 0;
  if (whole == 0 || whole > kLargestTiles) return std::nullopt;

  const std::uint32_t limit = question_.max_depth.value_or(UINT32_MAX);
  const std::size_t before = path.size();
  try {
    HashedMeeting near(graph, start, {end, 1}, context_);
    if (near.grow(limit, whole * kShareForHashing / detail::hashed_nanoseconds(graph))) {
      near.walk(path);
    } else {
      if (near.distance() == limit) return question_.no_path();
      const ModelSpace from_start(base_, base_.codec().unpack(start), Direction::forward);
      const ModelSpace from_end(base_, base_.codec().unpack(end), Direction::backward);
      if (from_end.excludes(start)) return question_.no_path();
      start_end(0, from_start);
      start_end(1, from_end);
      const std::vector<Word> middle = tiled_middle(near.distance(), limit);
      if (middle.empty()) return question_.no_path();
      Word here = *start;
      for (const std::span<const Word> ends : {std::span(middle), {end, 1}}) {
        HashedMeeting half(graph, &here, ends, context_);
        detail::invariant(half.grow(limit, HUGE_VAL), "the middle of a path is on it");
        here = half.walk(path);
      }
    }
  } catch (const detail::TimedOut&) {
    path.resize(before);
    return detail::Verdict(Status::timed_out);
  } catch (const OutOfMemory&) {
    ends_ = {};
    path.resize(before);
    return std::nullopt;
  }
  const detail::Verdict verdict = question_.at(static_cast<std::uint32_t>(path.size() - before));
  if (!question_.paths) path.resize(before);
  return verdict;
}

}  // namespace strata::puzzles
