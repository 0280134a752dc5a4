#include "tools/batch/replay.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/rules/blocks/block_problem.hpp"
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

/// As `take_move`. Most moves are one letter between spaces.
std::string_view next_move(std::string_view& moves, bool is_one_letter) {
  if (moves.size() > 2 && moves[0] == ' ' && moves[1] >= 'A' && moves[1] <= 'z' &&
      moves[2] == ' ') {
    const std::string_view letter(&moves[1], 1);
    moves.remove_prefix(2);
    return letter;
  }
  return take_move(moves, is_one_letter);
}

}  // namespace

Replayer::Replayer(const Model& model, const KeyCodec& codec) : model_(model), codec_(codec) {
  by_letter_.fill(kUnknown);
  for (MoveId id = 0; id < model.moves.size(); ++id) {
    const std::string& name = model.moves[id].name;
    first_namesake_.push_back(by_name_.try_emplace(name, id).first->second);
    if (name.size() == 1) by_letter_[static_cast<unsigned char>(name[0])] = first_namesake_.back();
  }
  if (model.blocks) return;
  graph_.emplace(model, codec, model.goal);
  is_plain_ =
      codec.width() == 1 && moves_are_always_legal(model) && by_name_.size() == model.moves.size();
}

MoveId Replayer::find(std::string_view name) const {
  if (name.size() == 1) return by_letter_[static_cast<unsigned char>(name[0])];
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? kUnknown : found->second;
}

bool Replayer::play(const detail::Graph& graph, MoveId move, std::vector<Word>& states,
                    detail::Neighbours& scratch) const {
  const std::size_t width = graph.width();
  scratch.clear();
  for (std::size_t at = 0; at < states.size(); at += width) {
    graph.neighbours(&states[at], Direction::forward, scratch);
  }
  states.clear();
  for (std::size_t index = 0; index < scratch.size(); ++index) {
    if (first_namesake_[scratch.move(index)] != move) continue;
    states.insert(states.end(), scratch.state(index), scratch.state(index) + width);
  }
  if (states.size() > width) drop_repeated_states(states, width);
  return !states.empty();
}

bool Replayer::is_end(const Word* state, const CaseEnds& ends) const {
  if (ends.wildcards != nullptr) {
    return meets(model_, codec_.unpack(state), codec_.pattern_of(ends.end, ends.wildcards));
  }
  if (ends.end != nullptr) return std::equal(state, state + codec_.width(), ends.end);
  return meets_a_goal(model_, codec_.unpack(state));
}

Replayer::Outcome Replayer::replay(std::string_view moves, bool are_letters,
                                   const CaseEnds& ends) const {
  constexpr std::size_t kMostWords = std::size_t{1} << 20;
  const auto blocks = model_.blocks ? block_problem(model_, codec_, ends) : nullptr;
  const detail::Graph& graph = blocks ? static_cast<const detail::Graph&>(*blocks) : *graph_;
  const Word* start = blocks ? blocks->start() : ends.start;
  const std::size_t width = graph.width();
  thread_local std::vector<Word> states;
  thread_local detail::Neighbours scratch(width);
  if (scratch.width() != width) scratch = detail::Neighbours(width);
  states.assign(start, start + width);
  std::uint64_t played = 0;
  for (auto move = next_move(moves, are_letters); !move.empty();
       move = next_move(moves, are_letters)) {
    ++played;
    const MoveId id = find(move);
    if (id == kUnknown) {
      return {played, fmt::format("move {}, {}, is unknown", played, quoted(move))};
    }
    if (is_plain_) {
      states[0] = graph_->after(id, states[0]);
    } else if (!play(graph, id, states, scratch)) {
      return {played, fmt::format("move {}, {}, is illegal there", played, quoted(move))};
    }
    if (states.size() > kMostWords) {
      throw OutOfMemory("an answer names too many moves that share their names to follow them all");
    }
  }
  for (std::size_t at = 0; at < states.size(); at += width) {
    if (blocks ? blocks->is_goal(&states[at]) : is_end(&states[at], ends)) return {played};
  }
  const State end = blocks ? blocks->board_of(states.data()) : codec_.unpack(states.data());
  return {played, "the moves end elsewhere, at " + format_state(model_, end)};
}

}  // namespace strata::batch
