#include "engine/search/meeting.hpp"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/core/invariant.hpp"
#include "engine/methods/plan.hpp"
#include "engine/search/shortest_path_dag.hpp"
#include "engine/search/state_list.hpp"

namespace strata::detail {
namespace {

/// The states inside `map` among those of a layer, or among their neighbours in a direction.
std::vector<Word> states_inside(const DepthMap& map, const Graph& graph,
                                std::span<const Word> layer, std::optional<Direction> step,
                                const Context& context) {
  constexpr double kLookUpsPerTask = 4096;
  const auto grain = static_cast<std::size_t>(kLookUpsPerTask / (step ? 1 + graph.degree() : 1));
  const std::size_t width = graph.width();
  std::vector<Word> inside;
  std::mutex mutex;
  const auto keep_those_inside = [&](std::span<const Word> states) {
    std::vector<std::uint32_t> depths(states.size() / width);
    map.depths_of(states, depths);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (depths[i] == kOutside) continue;
      const std::lock_guard lock(mutex);
      inside.insert(inside.end(), &states[i * width], &states[i * width] + width);
    }
  };
  const auto test_some = [&](std::size_t begin, std::size_t end) {
    if (!step) return keep_those_inside(layer.subspan(begin * width, (end - begin) * width));
    Neighbours neighbours(width);
    while (begin < end) {
      neighbours.clear();
      while (begin < end && !neighbours.fills_a_batch()) {
        graph.neighbours(&layer[begin++ * width], *step, neighbours);
      }
      keep_those_inside(neighbours.states());
    }
  };
  for_each_chunk(context, {"meet", layer.size() / width, grain + 1}, test_some);
  return inside;
}

/// Without predecessors, each layer in turn is searched for the states that lead on to a goal.
CaseAnswer trace_forward(const Graph& graph, const Ball& ball, std::span<const Word> goals,
                         std::uint32_t distance, const Question& question, const Context& context) {
  const std::size_t width = graph.width();
  DepthList on_paths(width, context.memory);
  for (std::size_t at = 0; at < goals.size(); at += width) on_paths.add(&goals[at], 0);
  for (std::uint32_t left = 1; left <= distance; ++left) {
    const std::span<const Word> layer = ball.layer(distance - left);
    std::vector<std::uint8_t> leads_on(layer.size() / width);
    const auto test_some = [&](std::size_t begin, std::size_t end) {
      for (Neighbours onward(width); begin < end; ++begin, onward.clear()) {
        graph.neighbours(&layer[begin * width], Direction::forward, onward);
        for (std::size_t i = 0; i < onward.size(); ++i) {
          if (on_paths.contains(onward.state(i))) leads_on[begin] = 1;
        }
      }
    };
    for_each_chunk(context, {"meet", leads_on.size(), Neighbours::kBatchStates}, test_some);
    for (std::size_t i = 0; i < leads_on.size(); ++i) {
      if (leads_on[i] != 0) on_paths.add(&layer[i * width], left);
    }
  }
  return trace(graph, {.end = {&on_paths, distance}, .middle = ball.layer(0)}, question, context);
}

/// Tries the next length of path, whose middle lies at this depth of the case's ball or one beyond
/// its rim. Every shorter path is ruled out, so a state there that is in the shared ball is on its
/// rim.
std::optional<CaseAnswer> look_for_meeting(const Space& space, const BallMap& shared,
                                           const Question& question, OpenCase& open,
                                           std::uint32_t depth, const Context& context) {
  const Graph& graph = space.graph();
  const Ball& own = open.own_ball->ball();
  const auto step = depth > own.radius() ? std::optional(opposite(space.outward())) : std::nullopt;
  const std::vector<Word> middle =
      states_inside(shared, graph, own.layer(own.radius()), step, context);
  const Meeting meeting =
      meeting_of(space, {&shared, shared.ball().radius()}, {open.own_ball.get(), depth}, middle);
  invariant(meeting.distance() == open.ruled_out + 1, "a case's lengths are tried in turn");
  if (middle.empty()) {
    ++open.ruled_out;
    return std::nullopt;
  }
  if (graph.has_predecessors()) return trace(graph, meeting, question, context);
  return trace_forward(graph, own, middle, depth, question, context);
}

enum class NextLayer : std::uint8_t { stop, probe, store };

/// A search's last layer is its largest, and need only be probed: looked up in the shared ball.
/// The layers of the case's ball up to `depth_tried` have been looked up already.
NextLayer choose_next_layer(const Ball& ball, std::uint32_t depth_tried, bool is_last_length,
                            const MeetingLimits& limits) {
  const std::uint32_t radius = ball.radius();
  const double layer = ball.expected_next_layer();
  if (static_cast<double>(ball.size()) + layer > limits.most_states) return NextLayer::stop;
  const double after_next = ball.expected_size(radius + 2);
  if (depth_tried > radius) {
    // Growth slows, so a guess two layers ahead is high. A kept layer is of use later in any case.
    const double margin = limits.is_kept ? 2 : 1;
    return after_next <= margin * limits.most_states ? NextLayer::store : NextLayer::stop;
  }
  const bool can_go_further = after_next <= limits.most_states;
  const bool grows_fast =
      layer >= limits.growth_to_probe * static_cast<double>(ball.layer_size(radius));
  return is_last_length || grows_fast || (!limits.is_kept && !can_go_further) ? NextLayer::probe
                                                                              : NextLayer::store;
}

/// Appends the first path from `here` to any of the ends, the nearest of which are `length` moves
/// away, and leaves `here` at the end that it reaches. Throws OutOfMemory.
void append_path_to(const Graph& graph, std::span<Word> here, std::span<const Word> ends,
                    std::uint32_t length, Path& path, const Context& context) {
  BallMap near(graph, std::span<const Word>(here), Direction::forward, context);
  BallMap far(graph, ends, Direction::backward, context);
  for (std::uint32_t moves = 0; moves < length; ++moves) {
    run_level(near.ball().size() <= far.ball().size() ? near.ball() : far.ball(), 0, context);
  }
  const std::uint32_t radius = near.ball().radius();
  const std::vector<Word> middle =
      states_inside(far, graph, near.ball().layer(radius), {}, context);
  ShortestPathDag dag(graph, {{&near, radius}, {&far, far.ball().radius()}, middle}, context);
  std::copy_n(dag.state(dag.walk(path)), here.size(), here.begin());
}

}  // namespace

std::optional<CaseAnswer> meet(const Space& space, const BallMap& shared, const Question& question,
                               OpenCase& open, const MeetingLimits& limits, std::uint64_t& expanded,
                               const Context& context) {
  const std::uint32_t shared_radius = shared.ball().radius();
  const std::uint32_t limit = open.limit(question);
  open.ruled_out = std::max(open.ruled_out, shared_radius);
  // If the shared ball has grown by several layers, the meeting may lie deep inside it.
  if (!open.own_ball || open.own_ball->ball().radius() + shared_radius > open.ruled_out + 1) {
    open.own_ball =
        std::make_unique<BallMap>(space.graph(), open.state, opposite(space.outward()), context);
  }
  Ball& ball = open.own_ball->ball();
  ball.limit_to(limits.most_bytes);
  ball.stop_on(context.stop);

  while (!ball.complete() && open.ruled_out < limit) {
    const std::uint32_t radius = ball.radius();
    if (radius + shared_radius > open.ruled_out) {
      if (auto answer = look_for_meeting(space, shared, question, open, radius, context))
        return answer;
      continue;
    }
    const NextLayer next = choose_next_layer(ball, open.ruled_out - shared_radius,
                                             open.ruled_out + 1 == limit, limits);
    if (next == NextLayer::stop) return std::nullopt;
    expanded += ball.layer_size(radius);
    context.count_nodes(ball.layer_size(radius));
    if (next == NextLayer::store) {
      run_level(ball, radius + 1, context);
    } else if (auto answer = look_for_meeting(space, shared, question, open, radius + 1, context)) {
      return answer;
    }
  }
  return CaseAnswer{question.no_path()};
}

void TiledMeeting::release() {
  for (auto& search : searches_) search.reset();
  tiling_.reset();
  tiling_class_ = 0;
}

void TiledMeeting::start(const Space& space, std::array<const Word*, 2> ends,
                         const Context& context) {
  const Update update = plan_tiled(space, {}).update;
  if (tiling_class_ != space.tiling_class() || update_ != update) {
    release();
    // The searches outlive this case's deadline, which is tested between their layers.
    const Context lasting = context.without_deadline();
    tiling_ = space.tiling().build(lasting);
    for (auto& search : searches_)
      search.emplace(*tiling_, space.graph().width(), seed_indices(space, *tiling_), update,
                     lasting);
    tiling_class_ = space.tiling_class();
    update_ = update;
  }
  for (std::size_t end = 0; end < 2; ++end) searches_[end]->restart(tiling_->index_of(ends[end]));
}

std::vector<Word> TiledMeeting::states_of_both(std::size_t width, const Context& context) {
  constexpr std::size_t kTilesPerTask = 1024;
  MemorySearch& near = *searches_[0];
  MemorySearch& far = *searches_[1];
  const TileShape& shape = near.status().shape();
  std::vector<Word> states;
  std::mutex mutex;
  const auto add_state = [&](std::uint64_t index) {
    states.resize(states.size() + width);
    tiling_->state_at(index, &states[states.size() - width]);
  };
  for_each_index(context, {"meet", shape.tiles, kTilesPerTask}, [&](std::size_t tile) {
    // A state that both hold lies in the last layer of each.
    if (!near.status().grew(tile) || !far.status().grew(tile)) return;
    const Word* ours = near.planes()->current(tile);
    const Word* theirs = far.planes()->current(tile);
    Word any = 0;
    for (std::size_t word = 0; word < shape.words; ++word) any |= ours[word] & theirs[word];
    if (any == 0) return;
    const std::lock_guard lock(mutex);
    for (std::size_t word = 0; word < shape.words; ++word) {
      for_each_bit(ours[word] & theirs[word], tile * shape.words + word, add_state);
    }
  });
  return states;
}

CaseAnswer TiledMeeting::run(const Space& space, const Question& question, OpenCase& open,
                             const Context& context) {
  const std::size_t width = space.graph().width();
  std::array ends{open.state, space.root()};
  if (space.outward() == Direction::forward) std::swap(ends[0], ends[1]);
  start(space, ends, context);

  std::vector<Word> middle;
  std::array<std::uint64_t, 2> rims{1, 1};
  std::uint32_t moves = 0;
  while (middle.empty()) {
    if (moves == open.limit(question)) return {question.no_path()};
    std::uint64_t& rim = rims[moves % 2];
    context.count_nodes(rim);
    rim = run_level(*searches_[moves % 2], 0, context);
    if (rim == 0) return {question.no_path()};
    ++moves;
    if (moves <= open.ruled_out) continue;
    middle = states_of_both(width, context);
    if (middle.empty()) open.ruled_out = moves;
  }
  CaseAnswer answer{{Status::solved, moves}};
  if (!question.moves) return answer;
  std::vector<Word> here(ends[0], ends[0] + width);
  append_path_to(space.graph(), here, middle, moves - moves / 2, answer.moves, context);
  append_path_to(space.graph(), here, {ends[1], width}, moves / 2, answer.moves, context);
  return answer;
}

}  // namespace strata::detail
