#include "engine/search/shortest_path_dag.hpp"

#include <algorithm>

#include "engine/search/lookup.hpp"

namespace strata::detail {

ShortestPathDag::ShortestPathDag(const Graph& graph, const Meeting& meeting, Context context,
                                 std::uint32_t last_layer)
    : graph_(graph),
      context_(std::move(context)),
      states_(graph.width(), context_.memory),
      layers_(meeting.distance() + 1),
      neighbours_(graph.width()) {
  for (std::size_t word = 0; word < meeting.middle.size(); word += graph.width()) {
    states_.add(&meeting.middle[word]);
  }
  layers_[meeting.start.depth] = {0, states_.size()};
  for (std::uint32_t moves = meeting.start.depth; moves > 0; --moves) {
    layers_[moves - 1] =
        mark_closer(layers_[moves], *meeting.start.map, moves - 1, Direction::backward);
  }
  for (std::uint32_t moves = meeting.start.depth; moves < std::min(length(), last_layer); ++moves) {
    layers_[moves + 1] =
        mark_closer(layers_[moves], *meeting.end.map, length() - moves - 1, Direction::forward);
  }
}

/// Adds the layer's neighbours that have this depth in the map.
ShortestPathDag::Layer ShortestPathDag::mark_closer(Layer from, const DepthMap& map,
                                                    std::uint32_t depth, Direction direction) {
  const std::uint32_t wanted = depth % map.extent().modulus;
  const std::uint32_t begin = states_.size();
  while (from.begin < from.end) {
    context_.throw_if_stopped();
    neighbours_.clear();
    while (from.begin < from.end && !neighbours_.fills_a_batch()) {
      graph_.neighbours(states_[from.begin++], direction, neighbours_);
    }
    depths_.resize(neighbours_.size());
    map.depths_of(neighbours_.states(), depths_);
    for (std::size_t i = 0; i < depths_.size(); ++i) {
      if (depths_[i] == wanted) states_.add(neighbours_.state(i));
    }
  }
  return {begin, states_.size()};
}

std::span<const ShortestPathDag::Step> ShortestPathDag::steps(std::uint32_t moves,
                                                              std::uint32_t from) {
  context_.throw_if_stopped();
  const Layer next = layers_[moves + 1];
  neighbours_.clear();
  steps_.clear();
  graph_.neighbours(states_[from], Direction::forward, neighbours_);
  for (std::size_t i = 0; i < neighbours_.size(); ++i) {
    const std::uint32_t to = states_.number_of(neighbours_.state(i));
    if (to >= next.begin && to < next.end) steps_.push_back({neighbours_.move(i), to});
  }
  if (steps_.empty()) throw_broken_path();
  return steps_;
}

std::uint32_t ShortestPathDag::walk(std::vector<MoveId>& path) {
  if (layers_[0].size() != 1) throw_broken_path();
  std::uint32_t here = layers_[0].begin;
  for (std::uint32_t moves = 0; moves < length(); ++moves) {
    const Step step = steps(moves, here).front();
    path.push_back(step.move);
    here = step.to;
  }
  return here;
}

std::vector<std::vector<MoveId>> ShortestPathDag::first_paths(std::size_t most) {
  struct Choice {
    Step step;
    std::uint32_t moves;
  };
  std::vector<std::vector<MoveId>> paths;
  Lease lease(context_.memory, 0);
  std::vector<MoveId> path(length());
  // The branches not yet taken, the first in move order on top. None is a dead end.
  std::vector<Choice> branches{{{0, layers_[0].begin}, 0}};
  while (!branches.empty() && paths.size() < most) {
    const Choice branch = branches.back();
    branches.pop_back();
    if (branch.moves > 0) path[branch.moves - 1] = branch.step.move;
    if (branch.moves == length()) {
      lease.resize(lease.bytes() + 2 * sizeof(std::vector<MoveId>) + length() * sizeof(MoveId));
      paths.push_back(path);
      continue;
    }
    const std::span<const Step> onward = steps(branch.moves, branch.step.to);
    for (std::size_t i = onward.size(); i > 0; --i) {
      branches.push_back({onward[i - 1], branch.moves + 1});
    }
  }
  return paths;
}

void ShortestPathDag::count(PathTally& tally) {
  for (std::uint32_t moves = 0; moves < length(); ++moves) {
    const Layer here = layers_[moves];
    for (std::uint32_t from = here.begin; from < here.end; ++from) {
      for (const Step step : steps(moves, from))
        tally.step(from - here.begin, step.to - layers_[moves + 1].begin);
    }
    tally.next_layer();
  }
  for (std::uint32_t end = 0; end < layers_.back().size(); ++end) tally.end_at(end);
}

CaseAnswer trace(const Graph& graph, const Meeting& meeting, const Question& question,
                 const Context& context) {
  CaseAnswer answer{{Status::solved, meeting.distance()}};
  if (question.needs_dag()) {
    ShortestPathDag dag(graph, meeting, context, question.ends_at_first_moves() ? 1 : kOutside);
    if (question.first_moves && dag.length() > 0) {
      const auto steps = dag.steps(0, dag.layer(0).begin);
      answer.details.first_moves.resize(steps.size());
      std::ranges::transform(steps, answer.details.first_moves.begin(),
                             &ShortestPathDag::Step::move);
    }
    if (question.all > 0) answer.details.paths = dag.first_paths(question.all);
    if (question.count != nullptr) {
      const auto tally = question.count();
      dag.count(*tally);
      answer.details.count = tally->total();
    }
    if (question.moves) dag.walk(answer.moves);
  } else if (question.moves) {
    // From the middle on, the map itself tells which moves get closer.
    ShortestPathDag first_half(graph, {meeting.start, {}, meeting.middle}, context);
    const Word* middle = first_half.state(first_half.walk(answer.moves));
    if (meeting.end.depth == 0) return answer;
    std::uint32_t depth = meeting.end.depth % meeting.end.map->extent().modulus;
    walk_to_centre(graph, *meeting.end.map, Direction::forward, {middle, graph.width()},
                   {&depth, 1}, &answer.moves);
  }
  return answer;
}

}  // namespace strata::detail
