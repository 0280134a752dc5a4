#include "puzzles/cases/move_sequences.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "puzzles/definitions/scramble.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

/// A move's name may hold any of the other separators.
std::size_t move_gap_length(std::string_view text) {
  const char byte = text.front();
  return byte == '/' || byte == '|' || byte == ';' || byte == '"' ? 0 : separator_length(text);
}

/// Without the brackets and quotes of a list, and with a typographer's apostrophe made plain.
std::string bare_move(std::string_view word) {
  constexpr std::string_view kAround = "\";/|[](){}";
  word = word.substr(0, word.find_last_not_of(kAround) + 1);
  word.remove_prefix(std::min(word.find_first_not_of(kAround), word.size()));
  if (word.size() > 2 && word.front() == '\'' && word.back() == '\'') {
    word = word.substr(1, word.size() - 2);
  }
  constexpr std::string_view kCurly = "\xE2\x80\x99";
  if (!word.ends_with(kCurly)) return std::string(word);
  return std::string(word.substr(0, word.size() - kCurly.size())) + '\'';
}

}  // namespace

std::string_view take_move(std::string_view& moves, bool is_one_letter) {
  while (!moves.empty() && move_gap_length(moves) > 0) moves.remove_prefix(move_gap_length(moves));
  std::size_t length = std::min<std::size_t>(moves.size(), 1);
  while (!is_one_letter && length < moves.size() && move_gap_length(moves.substr(length)) == 0) {
    ++length;
  }
  return std::exchange(moves, moves.substr(length)).substr(0, length);
}

MoveSequences::MoveSequences(const Model& model, const ScrambleNotation* notation)
    : model_(model), notation_(notation) {
  for (const Move& move : model.moves) {
    if (!move.takes.empty()) by_name_[move.name].push_back(&move);
    names_are_letters_ &= move.name.size() == 1;
  }
}

const MoveSequences::Named* MoveSequences::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

/// Shows `visit` each name that the word stands for. False if it stands for none.
template <class Visit>
bool MoveSequences::for_each_move(std::string_view word, Visit visit) const {
  const std::string name = find(word) != nullptr ? std::string(word) : bare_move(word);
  if (const Named* moves = find(name)) {
    visit(*moves);
    return true;
  }
  if (const auto move = notation_ ? scramble_move(model_, *notation_, name) : std::nullopt) {
    visit(Named{&*move});
    return true;
  }
  // The quarter metric has no `U2`, and nor has any list `U2'`.
  const std::size_t two = name.size() - (name.ends_with("2'") ? 2 : 1);
  if (name.size() > 1 && name[two] == '2' && find(name.substr(0, two) + '\'') != nullptr) {
    const Named* turn = find(std::string(name).erase(two, 1));
    for (int times = 0; times < 2 && turn != nullptr; ++times) visit(*turn);
    return turn != nullptr;
  }
  const auto is_known = [&](const char& letter) { return find({&letter, 1}) != nullptr; };
  if (!name.empty() && (!names_are_letters_ || !std::ranges::all_of(name, is_known))) return false;
  for (const char& letter : name) visit(*find({&letter, 1}));
  return true;
}

bool MoveSequences::resembles_scramble(std::string_view text) const {
  std::size_t moves = 0;
  std::size_t others = 0;
  for (std::string_view word; !(word = take_move(text, false)).empty();) {
    bool has_move = false;
    others += for_each_move(word, [&](const Named&) { has_move = true; }) ? 0 : 1;
    moves += has_move ? 1 : 0;
  }
  return moves > others;
}

std::optional<std::string> MoveSequences::play(std::string_view text, State& state) const {
  state = model_.goal;
  std::size_t played = 0;
  std::optional<std::string> fault;
  const auto make = [&](const Named& moves) {
    ++played;
    const auto legal = std::ranges::find_if(
        moves, [&](const Move* move) { return is_legal(model_, *move, state); });
    if (legal != moves.end()) {
      state = puzzles::apply(model_, **legal, state);
    } else if (!fault) {
      fault = fmt::format("move {}, {}, is illegal there", played, quoted(moves.front()->name));
    }
  };
  for (std::string_view word; !fault && !(word = take_move(text, false)).empty();) {
    if (!for_each_move(word, make)) return "unknown move " + quoted(word);
  }
  return fault;
}

}  // namespace strata::puzzles
