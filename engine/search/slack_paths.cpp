#include "engine/search/slack_paths.hpp"

#include <algorithm>
#include <utility>

namespace strata::detail {
namespace {

constexpr std::size_t kTrailWords = 2;
/// What a tally holds for a node: a large integer, with up to a byte of digits for each move.
constexpr std::uint64_t kTallyBytesPerNode = 64;

}  // namespace

SlackPaths::Trail SlackPaths::Trail::of(const Word* key) {
  return {static_cast<std::uint32_t>(key[0] >> 32), static_cast<std::uint32_t>(key[0]),
          static_cast<std::uint32_t>(key[1])};
}

SlackPaths::SlackPaths(const Graph& graph, const Word* start, Distances distances, Context context)
    : graph_(graph),
      distances_(std::move(distances)),
      context_(std::move(context)),
      states_(graph.width(), context_.memory),
      nodes_(1),
      lease_(context_.memory, 0),
      dead_ends_(kTrailWords, context_.memory),
      neighbours_(graph.width()) {
  states_.add(start);
  distances_({start, graph.width()}, {&nodes_[0].distance, 1});
}

/// They last until the edges of another state are made.
std::span<const SlackPaths::Edge> SlackPaths::edges_of(std::uint32_t state) {
  if (nodes_[state].first_edge == kNone) {
    neighbours_.clear();
    graph_.neighbours(states_[state], Direction::forward, neighbours_);
    found_distances_.resize(neighbours_.size());
    distances_(neighbours_.states(), found_distances_);
    if (edges_.size() + neighbours_.size() >= kNone)
      throw OutOfMemory("out of memory: too many moves to number");
    nodes_[state].first_edge = static_cast<std::uint32_t>(edges_.size());
    for (std::size_t i = 0; i < neighbours_.size(); ++i) {
      if (found_distances_[i] == kOutside) continue;
      if (states_.add(neighbours_.state(i))) nodes_.push_back({found_distances_[i]});
      edges_.push_back({neighbours_.move(i), states_.number_of(neighbours_.state(i))});
    }
    nodes_[state].end_edge = static_cast<std::uint32_t>(edges_.size());
    // Twice, since a vector that grows holds its old items and their copies.
    lease_.resize(2 * (nodes_.capacity() * sizeof(Node) + edges_.capacity() * sizeof(Edge)));
  }
  const Node& node = nodes_[state];
  return std::span(edges_).subspan(node.first_edge, node.end_edge - node.first_edge);
}

/// A shortcut to a state of the corridor is shorter than the path that it cuts, so it stays in the
/// corridor too.
void SlackPaths::bar_within(std::uint32_t state, std::uint32_t moves) {
  if (state == kNone) return;
  nodes_[state].barred_in = calls_;
  if (moves == 0) return;
  const std::size_t count = edges_of(state).size();
  const std::uint32_t first = nodes_[state].first_edge;
  for (std::size_t i = 0; i < count; ++i) bar_within(edges_[first + i].to, moves - 1);
}

void SlackPaths::append_steps(Trail trail, std::uint32_t left, std::vector<Edge>& steps) {
  context_.throw_if_stopped();
  ++calls_;
  bar_within(trail.earlier, 2);
  bar_within(trail.before, 1);
  bar_within(trail.here, 0);
  for (const Edge edge : edges_of(trail.here)) {
    const Node& next = nodes_[edge.to];
    if (next.distance <= left && next.barred_in != calls_) steps.push_back(edge);
  }
}

void SlackPaths::list(std::uint32_t length, std::size_t most, std::vector<Path>& paths) {
  struct Junction {
    Trail trail;
    /// Its steps lie on top of these.
    std::size_t steps_below = 0;
    std::size_t paths_before = 0;
  };
  std::vector<Junction> junctions;
  // The steps not yet taken, the first in move order on top.
  std::vector<Edge> steps;
  Path path(length);
  Lease listed(context_.memory, 0);

  const auto arrive = [&](Trail trail) {
    const auto left = static_cast<std::uint32_t>(length - junctions.size());
    if (nodes_[trail.here].distance == 0) {
      if (left > 0) return;
      listed.resize((paths.size() + 1) * (2 * sizeof(Path) + length * sizeof(MoveId)));
      paths.push_back(path);
    } else if (left > 0 && dead_ends_.number_of(trail.key(left).data()) == kNone) {
      junctions.push_back({trail, steps.size(), paths.size()});
      append_steps(trail, left - 1, steps);
      std::ranges::reverse(std::span(steps).subspan(junctions.back().steps_below));
    }
  };
  if (paths.size() < most) arrive({});
  while (!junctions.empty() && paths.size() < most) {
    const Junction junction = junctions.back();
    if (steps.size() > junction.steps_below) {
      const Edge step = steps.back();
      steps.pop_back();
      path[junctions.size() - 1] = step.move;
      arrive(junction.trail.after(step.to));
      continue;
    }
    junctions.pop_back();
    if (paths.size() == junction.paths_before)
      dead_ends_.add(
          junction.trail.key(static_cast<std::uint32_t>(length - junctions.size())).data());
  }
}

void SlackPaths::count(std::uint32_t longest, PathTally& tally) {
  StateList layer(kTrailWords, context_.memory);
  layer.add(Trail().key(0).data());
  Lease tallied(context_.memory, 0);
  std::vector<Edge> steps;
  for (std::uint32_t moves = 0; layer.size() > 0; ++moves) {
    StateList next(kTrailWords, context_.memory);
    for (std::uint32_t from = 0; from < layer.size(); ++from) {
      const Trail trail = Trail::of(layer[from]);
      steps.clear();
      if (nodes_[trail.here].distance == 0) {
        tally.end_at(from);
      } else if (moves < longest) {
        append_steps(trail, longest - moves - 1, steps);
      }
      for (const Edge step : steps) {
        const auto key = trail.after(step.to).key(0);
        next.add(key.data());
        tally.step(from, next.number_of(key.data()));
      }
      tallied.resize((kTallyBytesPerNode + moves) * (layer.size() + next.size()));
    }
    tally.next_layer();
    layer = std::move(next);
  }
}

}  // namespace strata::detail
