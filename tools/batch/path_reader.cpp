#include "tools/batch/path_reader.hpp"

#include <cstddef>

#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/notation/characters.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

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

PathReader::PathReader(const CaseLanguage& language, bool is_for_judge)
    : language_(language),
      is_for_judge_(is_for_judge),
      has_powers_(language.puzzle.notation.held_moves || language.puzzle.notation.scrambles) {
  by_letter_.fill(kUnknown);
  for (MoveId id = 0; id < language.model.moves.size(); ++id) {
    const std::string& name = language.model.moves[id].name;
    const MoveId first = by_name_.try_emplace(name, id).first->second;
    if (name.size() == 1) by_letter_[static_cast<unsigned char>(name[0])] = first;
  }
}

MoveId PathReader::find(std::string_view name) const {
  if (name.size() == 1) return by_letter_[static_cast<unsigned char>(name[0])];
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? kUnknown : found->second;
}

MoveId PathReader::find_in_either_case(std::string_view name, const Spellings& spellings) const {
  if (const MoveId exact = find(name); exact != kUnknown) return exact;
  const auto found = spellings.by_lower_case.find(in_lower_case(name));
  if (found == spellings.by_lower_case.end()) return kUnknown;
  // On a cube `r` is a move of its own, though none that is searched.
  return has_powers_ && language_.sequences.tally(name).moves > 0 ? kUnknown : found->second;
}

const PathReader::Spellings& PathReader::spellings() const {
  return spellings_.get([this] {
    Spellings made;
    for (const auto& [name, id] : by_name_) {
      const auto [place, is_new] = made.by_lower_case.try_emplace(in_lower_case(name), id);
      if (!is_new) place->second = kUnknown;
      made.vocabulary.add_name(name);
    }
    made.vocabulary.has = [this](std::string_view name) {
      return find_in_either_case(name, spellings()) != kUnknown;
    };
    made.by_letter.resize(made.vocabulary.longest_name == 1 ? by_letter_.size() : 0);
    for (std::size_t byte = 0; byte < made.by_letter.size(); ++byte)
      made.by_letter[byte] = find_in_either_case(std::string(1, static_cast<char>(byte)), made);
    return made;
  });
}

std::string_view PathReader::without_brackets(std::string_view text) const {
  std::string_view inner = text;
  take_while(inner, [](char byte) { return byte == ' ' || byte == '\t' || byte == ','; });
  if (inner.size() < 2 || !is_one_of(inner.front(), "[(") ||
      inner.back() != closing_bracket(inner.front()))
    return text;
  const bool is_commutator = has_powers_ && inner[0] == '[' && !is_one_of(inner[1], "'\"]");
  return is_commutator ? text : inner.substr(1, inner.size() - 2);
}

bool PathReader::read_word(std::string_view word, std::vector<MoveId>& path) const {
  const Spellings& known = spellings();
  std::string storage;
  if (find(word) == kUnknown) {
    word = known.vocabulary.typeset.plain(word, storage);
    if (word == "->") return true;
    if (word.size() > 2 && is_one_of(word.front(), "'\"") && word.back() == word.front())
      word = word.substr(1, word.size() - 2);
  }
  if (!known.by_letter.empty()) {
    const std::size_t before = path.size();
    for (const char letter : word) {
      path.push_back(known.by_letter[static_cast<unsigned char>(letter)]);
      if (path.back() != kUnknown) continue;
      path.resize(before);
      return false;
    }
    return true;
  }
  std::vector<std::string_view> names{word};
  if (!known.vocabulary.has(word) && split_moves(word, known.vocabulary, names) != Splits::one)
    return false;
  for (const std::string_view name : names) path.push_back(find_in_either_case(name, known));
  return true;
}

std::string_view PathReader::read(std::string_view text, std::vector<MoveId>& path) const {
  path.clear();
  std::string_view rest = text;
  std::string_view word = next_move(rest, is_for_judge_);
  for (; !word.empty(); word = next_move(rest, is_for_judge_)) {
    const MoveId id = find(word);
    if (id == kUnknown) break;
    path.push_back(id);
  }
  if (word.empty() || is_for_judge_) return word;

  path.clear();
  rest = without_brackets(text);
  word = take_move(rest, false);
  while (!word.empty() && read_word(word, path)) word = take_move(rest, false);
  return word;
}

bool PathReader::is_mostly_moves(std::string_view text) const {
  std::vector<MoveId> path;
  std::size_t others = 0;
  text = without_brackets(text);
  for (auto word = take_move(text, is_for_judge_); !word.empty();
       word = take_move(text, is_for_judge_)) {
    others += read_word(word, path) ? 0 : 1;
  }
  return path.size() >= others;
}

}  // namespace strata::batch
