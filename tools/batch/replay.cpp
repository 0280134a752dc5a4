#include "tools/batch/replay.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "puzzles/blocks/block_problem.hpp"
#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/state_text.hpp"
#include "strata/options.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

void drop_repeated_states(std::vector<Word>& states, std::size_t width) {
  std::set<std::vector<Word>> distinct;
  for (std::size_t at = 0; at < states.size(); at += width) {
    distinct.emplace(&states[at], &states[at] + width);
  }
  states.clear();
  for (const auto& state : distinct) states.insert(states.end(), state.begin(), state.end());
}

}  // namespace

Replayer::Replayer(const Model& model, const KeyCodec& codec)
    : model_(model), codec_(codec), neighbours_(codec.width()) {
  if (!model.blocks) graph_.emplace(model, codec, model.goal);
  for (const Move& move : model.moves) {
    name_of_move_.push_back(names_.try_emplace(move.name, names_.size()).first->second);
  }
}

bool Replayer::play(const detail::Graph& graph, std::size_t name) {
  const std::size_t width = graph.width();
  neighbours_.clear();
  for (std::size_t at = 0; at < states_.size(); at += width) {
    graph.neighbours(&states_[at], Direction::forward, neighbours_);
  }
  states_.clear();
  for (std::size_t index = 0; index < neighbours_.size(); ++index) {
    if (name_of_move_[neighbours_.move(index)] != name) continue;
    states_.insert(states_.end(), neighbours_.state(index), neighbours_.state(index) + width);
  }
  if (states_.size() > width) drop_repeated_states(states_, width);
  return !states_.empty();
}

bool Replayer::is_end(const Word* state, const CaseEnds& ends) const {
  if (ends.wildcards != nullptr) return codec_.agree(state, ends.end, ends.wildcards);
  if (ends.end != nullptr) return std::equal(state, state + codec_.width(), ends.end);
  return meets_a_goal(model_, codec_.unpack(state));
}

Replayer::Outcome Replayer::replay(std::string_view moves, bool are_letters, const CaseEnds& ends) {
  constexpr std::size_t kMostWords = std::size_t{1} << 20;
  const auto blocks = model_.blocks ? block_problem(model_, codec_, ends) : nullptr;
  const detail::Graph& graph = blocks ? static_cast<const detail::Graph&>(*blocks) : *graph_;
  const Word* start = blocks ? blocks->start() : ends.start;
  const std::size_t width = graph.width();
  if (blocks) neighbours_ = detail::Neighbours(width);
  states_.assign(start, start + width);
  std::uint64_t played = 0;
  for (auto move = take_move(moves, are_letters); !move.empty();
       move = take_move(moves, are_letters)) {
    ++played;
    const auto name = names_.find(move);
    if (name == names_.end()) {
      return {played, fmt::format("move {}, {}, is unknown", played, quoted(move))};
    }
    if (!play(graph, name->second)) {
      return {played, fmt::format("move {}, {}, is illegal there", played, quoted(move))};
    }
    if (states_.size() > kMostWords) {
      throw OutOfMemory("an answer names too many moves that share their names to follow them all");
    }
  }
  for (std::size_t at = 0; at < states_.size(); at += width) {
    if (blocks ? blocks->is_goal(&states_[at]) : is_end(&states_[at], ends)) return {played};
  }
  const State end = blocks ? blocks->board_of(states_.data()) : codec_.unpack(states_.data());
  return {played, "the moves end elsewhere, at " + format_state(model_, end)};
}

}  // namespace strata::batch
