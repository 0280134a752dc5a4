#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "puzzles/encoding/model_graph.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {
namespace {

void drop_repeated_states(std::vector<Word>& states, std::size_t width) {
  std::set<std::vector<Word>> distinct;
  for (std::size_t at = 0; at < states.size(); at += width) {
    distinct.emplace(&states[at], &states[at] + width);
  }
  states.clear();
  for (const auto& state : distinct) states.insert(states.end(), state.begin(), state.end());
}

/// Several moves may share a name, so it follows every state that they reach.
class PermutationReferee final : public Referee {
 public:
  explicit PermutationReferee(const Model& model)
      : model_(model),
        codec_(model),
        graph_(model, codec_, model.goal),
        goal_(codec_.pack(model.goal)) {
    std::unordered_map<std::string_view, MoveId> by_name;
    for (MoveId id = 0; id < model.moves.size(); ++id) {
      first_namesake_.push_back(by_name.try_emplace(model.moves[id].name, id).first->second);
    }
    is_plain_ = codec_.width() == 1 && moves_are_always_legal(model) &&
                by_name.size() == model.moves.size();
  }

  Outcome play(CaseEnds ends, std::span<const MoveId> moves) const override {
    if (ends.end == nullptr && model_.goals.empty()) {
      ends.end = goal_.data();
      if (model_.cases_are_targets) std::swap(ends.start, ends.end);
    }
    thread_local std::vector<Word> states;
    states.assign(ends.start, ends.start + codec_.width());
    for (std::size_t made = 0; made < moves.size(); ++made) {
      if (is_plain_) {
        states[0] = graph_.after(moves[made], states[0]);
      } else if (!make(moves[made], states)) {
        return {made};
      }
    }
    for (std::size_t at = 0; at < states.size(); at += codec_.width()) {
      if (is_end(&states[at], ends)) return {moves.size()};
    }
    return {moves.size(), codec_.unpack(states.data())};
  }

 private:
  /// Returns false if no move with the name of this one is legal.
  bool make(MoveId move, std::vector<Word>& states) const {
    constexpr std::size_t kMostWords = std::size_t{1} << 20;
    const std::size_t width = codec_.width();
    thread_local detail::Neighbours next(width);
    if (next.width() != width) next = detail::Neighbours(width);
    next.clear();
    for (std::size_t at = 0; at < states.size(); at += width) {
      graph_.neighbours(&states[at], Direction::forward, next);
    }
    states.clear();
    for (std::size_t index = 0; index < next.size(); ++index) {
      if (first_namesake_[next.move(index)] != move) continue;
      states.insert(states.end(), next.state(index), next.state(index) + width);
    }
    if (states.size() > width) drop_repeated_states(states, width);
    if (states.size() > kMostWords) {
      throw OutOfMemory("an answer names too many moves that share their names to follow them all");
    }
    return !states.empty();
  }

  bool is_end(const Word* state, const CaseEnds& ends) const {
    if (ends.wildcards != nullptr) {
      return meets(model_, codec_.unpack(state), codec_.pattern_of(ends.end, ends.wildcards));
    }
    if (ends.end != nullptr) return std::equal(state, state + codec_.width(), ends.end);
    return meets_a_goal(model_, codec_.unpack(state));
  }

  const Model& model_;
  KeyCodec codec_;
  ModelGraph graph_;
  std::vector<Word> goal_;
  std::vector<MoveId> first_namesake_;
  /// A state is one word, and every move is always legal and has a name of its own.
  bool is_plain_ = false;
};

}  // namespace

std::unique_ptr<Referee> permutation_referee(const Model& model) {
  return std::make_unique<PermutationReferee>(model);
}

}  // namespace strata::puzzles
