#include "engine/solve/table_lookup.hpp"

#include <algorithm>
#include <array>

#include "engine/solve/walk.hpp"

namespace strata::detail {

void trace(const Graph& graph, const Meeting& meeting, std::vector<MoveId>* path,
           const DagVisitor& visit, std::size_t place, const Context& context) {
  if (visit) {
    ShortestPathDag dag(graph, meeting, context);
    visit(place, dag);
    if (path != nullptr) dag.walk(*path);
  } else if (path != nullptr) {
    // From the middle on, the map itself tells which moves get closer.
    ShortestPathDag first_half(graph, {meeting.start, {}, meeting.middle}, context);
    const Word* middle = first_half.state(first_half.walk(*path));
    if (meeting.end.depth == 0) return;
    std::uint32_t depth = meeting.end.depth % meeting.end.map->extent().modulus;
    walk_to_centre(graph, *meeting.end.map, Direction::forward, {middle, graph.width()},
                   {&depth, 1}, path);
  }
}

TableLookup::TableLookup(const Space& space, const DepthMap& map, const Question& question,
                         const Context& context)
    : space_(space),
      map_(map),
      extent_(map.extent()),
      question_(question),
      context_(context.without_deadline()),
      width_(space.graph().width()) {}

void TableLookup::read(std::span<const Word> cases, const DagVisitor& visit,
                       Answers& answers) const {
  context_.throw_if_stopped();
  const std::size_t count = cases.size() / width_;
  if (const PathTable* paths = question_.paths && !visit ? paths_for(count) : nullptr) {
    paths->read(cases, answers);
    return;
  }
  answers.verdicts.resize(count);
  answers.moves.clear();
  if (!question_.paths && !visit && extent_.is_exact()) {
    read_distances(cases, answers);
    return;
  }

  // Enough walkers to hide a cache miss, and few enough that their neighbours stay in the cache.
  const auto walkers = static_cast<std::size_t>(std::clamp(
      8192 / space_.graph().degree() / static_cast<double>(width_), 1.0, visit ? 1.0 : 256.0));
  std::vector<std::vector<MoveId>> moves(divide_up(count, walkers));
  for_each_index(context_, {"walk", moves.size()}, [&](std::size_t chunk) {
    const std::size_t first = chunk * walkers;
    const std::size_t size = std::min(walkers, count - first);
    read_chunk(cases.subspan(first * width_, size * width_), first, visit,
               std::span(answers.verdicts).subspan(first, size), moves[chunk]);
  });
  for (const std::vector<MoveId>& chunk : moves) {
    answers.moves.insert(answers.moves.end(), chunk.begin(), chunk.end());
  }
}

/// Writes the path table once the walks have cost about as much as it will.
const PathTable* TableLookup::paths_for(std::size_t cases) const {
  const bool may_hash = question_.method == Method::automatic || question_.method == Method::hashed;
  if (!may_hash || !is_final(extent_, question_) || extent_.states > PathTable::kMostStates) {
    return nullptr;
  }
  const std::uint64_t states_per_walk = space_.outward() == Direction::forward ? 32 : 8;
  const std::uint64_t cases_read = cases_read_ += cases;
  if (cases_read * states_per_walk < extent_.states) return nullptr;
  std::call_once(paths_written_, [&] {
    const TaskSpan span(context_.observer, "write paths");
    try {
      paths_ = std::make_unique<PathTable>(space_, question_, extent_, context_.memory);
    } catch (const OutOfMemory&) {
      paths_ = nullptr;  // walking gives the same answers
    }
  });
  return paths_.get();
}

void TableLookup::read_distances(std::span<const Word> cases, Answers& answers) const {
  constexpr std::size_t kCasesPerTask = 16384;
  // By whether the case is within reach. That is often a coin toss, so it must not be a branch.
  const std::array statuses{question_.no_path().status, Status::solved};
  const std::uint32_t deepest = std::min(extent_.radius, question_.max_depth.value_or(kOutside));
  const auto read_some = [&](std::size_t begin, std::size_t end) {
    std::array<std::uint32_t, 1024> depths;
    for (; begin < end; begin += depths.size()) {
      const std::size_t count = std::min(depths.size(), end - begin);
      map_.depths_of(cases.subspan(begin * width_, count * width_), std::span(depths).first(count));
      Verdict* verdicts = &answers.verdicts[begin];
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t within = depths[i] <= deepest ? 1 : 0;
        verdicts[i] = {statuses[within], within * depths[i]};
      }
    }
  };
  for_each_chunk(context_, {"look up", answers.verdicts.size(), kCasesPerTask}, read_some);
}

void TableLookup::read_chunk(std::span<const Word> cases, std::size_t first,
                             const DagVisitor& visit, std::span<Verdict> verdicts,
                             std::vector<MoveId>& moves) const {
  const Graph& graph = space_.graph();
  std::vector<std::uint32_t> depths(verdicts.size());
  map_.depths_of(cases, depths);
  // A walk inward is the path itself, unless the cases are targets.
  const bool walk_is_path = question_.paths && !visit && space_.outward() == Direction::backward;
  std::vector<MoveId> walked;
  if (walk_is_path || !extent_.is_exact()) {
    walk_to_centre(graph, map_, opposite(space_.outward()), cases, depths,
                   walk_is_path ? &walked : nullptr);
  }

  const MoveId* walk = walked.data();
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    verdicts[i] = question_.at(depths[i]);
    if (walk_is_path && depths[i] != kOutside) {
      moves.insert(moves.end(), walk, walk + verdicts[i].distance);
      walk += depths[i];
    } else if (verdicts[i].status == Status::solved) {
      try {
        trace(graph, meeting_of(space_, {&map_, depths[i]}, {}, cases.subspan(i * width_, width_)),
              question_.paths ? &moves : nullptr, visit, first + i,
              visit ? context_.within(question_.seconds_each()) : context_);
      } catch (const TimedOut&) {
        verdicts[i] = Verdict::undecided(Status::timed_out, depths[i]);
      } catch (const OutOfMemory&) {
        verdicts[i] = {Status::out_of_memory};
      }
    }
  }
}

}  // namespace strata::detail
