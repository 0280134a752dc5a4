#include "puzzles/cases/move_sequences.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "puzzles/definitions/tws/tws_puzzle.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/notation/notation.hpp"
#include "puzzles/notation/scramble_grammar.hpp"

namespace strata::puzzles {
namespace {

/// What a move of the whole puzzle does to a model of so many slots, as the puzzle is then held.
Move as_held(const HeldMoves& turns, const Move& move, std::size_t slots) {
  const Model& whole = turns.whole;
  const auto moves_the_rest_alike = [&](const Move& rotation) {
    for (std::size_t slot = slots; slot < whole.slots(); ++slot) {
      if (rotation.takes[slot] != move.takes[slot] || rotation.twists[slot] != move.twists[slot]) {
        return false;
      }
    }
    return true;
  };
  // Had the solved puzzle been turned back first, those pieces would now be at home.
  const Move& rotation = *std::ranges::find_if(turns.rotations, moves_the_rest_alike);
  Move held = compose(whole, inverse(whole, rotation), move);
  held.takes.resize(slots);
  held.twists.resize(slots);
  return held;
}

/// A move's name may hold any of the other separators.
std::size_t move_gap_length(std::string_view text) {
  const char byte = text.front();
  return byte == '/' || byte == '|' || byte == ';' || byte == '"' ? 0 : separator_length(text);
}

/// Tells facelets from moves that are run together: half or more of a scramble's moves have an
/// amount, and none comes four times in a row.
class ColourTest {
 public:
  void add_run(std::span<const std::string_view> moves) {
    for (const std::string_view move : moves) ++(move.size() == 1 ? letters_ : longer_);
    for (std::size_t last = kWholeTurn - 1; last < moves.size(); ++last) {
      has_whole_turn_ |= std::ranges::count(moves.subspan(last + 1 - kWholeTurn, kWholeTurn),
                                            moves[last].substr(0, 1)) == kWholeTurn;
    }
  }

  bool finds_colours() const {
    return letters_ >= kLettersForEachSlip * longer_ &&
           (letters_ >= kFewestLetters || has_whole_turn_);
  }

 private:
  static constexpr std::size_t kWholeTurn = 4;
  static constexpr std::size_t kFewestLetters = 16;
  static constexpr std::size_t kLettersForEachSlip = 12;

  std::size_t letters_ = 0;
  std::size_t longer_ = 0;
  bool has_whole_turn_ = false;
};

}  // namespace

std::string_view take_move(std::string_view& moves, bool is_one_letter) {
  while (!moves.empty() && move_gap_length(moves) > 0) moves.remove_prefix(move_gap_length(moves));
  std::size_t length = std::min<std::size_t>(moves.size(), 1);
  while (!is_one_letter && length < moves.size() && move_gap_length(moves.substr(length)) == 0) {
    ++length;
  }
  return std::exchange(moves, moves.substr(length)).substr(0, length);
}

MoveSequences::MoveSequences(const Model& model, const HeldMoves* held,
                             const ScrambleNotation* notation)
    : model_(model),
      held_(held),
      whole_(held != nullptr ? held->whole : model),
      notation_(notation),
      are_always_legal_(moves_are_always_legal(whole_)) {
  if (notation != nullptr) names_ = notation->moves.vocabulary();
  names_.has_powers = notation != nullptr || held != nullptr;
  for (const Move& move : whole_.moves) {
    if (move.takes.empty()) continue;
    by_name_[move.name].push_back(&move);
    names_.add_name(move.name);
  }
  const auto is_move = [&](const Label& label) { return find(label.name) != nullptr; };
  may_meet_colours_ =
      (names_.has_powers && names_.longest_name > 1) || std::ranges::any_of(model.labels, is_move);
}

MoveVocabulary MoveSequences::vocabulary() const {
  MoveVocabulary vocabulary = names_;
  vocabulary.has = [this](std::string_view word) {
    if (find(word) != nullptr) return true;
    return notation_ != nullptr ? names_.has(word) : find_repeat(word).has_value();
  };
  return vocabulary;
}

const MoveSequences::Named* MoveSequences::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

std::optional<MoveSequences::Repeat> MoveSequences::find_repeat(std::string_view word) const {
  if (!names_.has_powers) {
    // A puzzle that lists `U` and `U'` may leave out `U2` and `U2'`.
    const bool is_backwards = word.ends_with("2'");
    if (!is_backwards && !word.ends_with('2')) return std::nullopt;
    const std::string name(word.substr(0, word.rfind('2')));
    const Named* backwards = find(name + '\'');
    const Named* moves = is_backwards || backwards == nullptr ? backwards : find(name);
    return moves != nullptr ? std::optional(Repeat{moves, {.times = 2}}) : std::nullopt;
  }
  const Named* moves = find(take_while(word, is_ascii_letter));
  if (moves == nullptr || word.starts_with('0')) return std::nullopt;
  const std::optional<Amount> amount = take_amount(word);
  return amount && word.empty() ? std::optional(Repeat{moves, *amount}) : std::nullopt;
}

const Move& MoveSequences::move_of(std::string_view word, Move& storage) const {
  if (const Named* moves = find(word)) return *moves->front();
  if (notation_ != nullptr) return storage = notation_->moves.scramble_move(model_, word);
  const auto [moves, amount] = find_repeat(word).value_or(Repeat{});
  return storage = repeated_move(whole_, *moves->front(), amount);
}

MoveTally MoveSequences::tally(std::string_view text) const {
  using Kind = ScrambleWord::Kind;
  const MoveVocabulary known = vocabulary();
  std::string storage;
  text = known.typeset.plain(text, storage);
  MoveTally found;
  ColourTest colours;
  std::vector<std::string_view> moves;
  // The word's single quotes are not told from primes here, as only the kind of word matters.
  const auto count_word = [&](std::string_view word) {
    if (take_one_of(word, "'") && word.ends_with('\'')) word.remove_suffix(1);
    if (word.empty() || (word == "." && known.has_powers)) return;
    Splits splits = split_moves(word, known, moves);
    if (splits == Splits::none && word.size() > 1 && word.back() == '\'') {
      splits = split_moves(word.substr(0, word.size() - 1), known, moves);
    }
    if (moves.size() > 1) colours.add_run(moves);
    if (splits != Splits::none) return void(++found.moves);
    ++(is_shaped_like_moves(word, known) ? found.lookalikes : found.others);
  };
  for (ScrambleWord word; (word = peek_scramble_word(text, known)).kind != Kind::end;) {
    text = {word.text.end(), text.end()};
    if (word.kind == Kind::move) ++found.moves;
    if (word.kind == Kind::other) count_word(word.text);
    if (word.kind == Kind::mark && is_one_of(word.text[0], kClosingBrackets)) take_amount(text);
  }
  found.has_colours = may_meet_colours_ && colours.finds_colours();
  return found;
}

void MoveSequences::play_each(std::string_view text, State& state) const {
  std::size_t played = 0;
  const auto make = [&](std::span<const Move* const> moves) {
    ++played;
    const auto legal = std::ranges::find_if(
        moves, [&](const Move* move) { return is_legal(model_, *move, state); });
    if (legal == moves.end()) {
      throw InputError(
          fmt::format("move {}, {}, is illegal there", played, quoted(moves.front()->name)));
    }
    state = puzzles::apply(model_, **legal, state);
  };
  expand_scramble(model_, text, vocabulary(), [&](std::string_view word, bool is_inverted) {
    if (const Named* moves = find(word); moves != nullptr && !is_inverted) return make(*moves);
    if (names_.has_powers) {
      Move storage;
      const Move* move = &move_of(word, storage);
      if (is_inverted) move = &(storage = inverse(model_, *move));
      return make({&move, 1});
    }
    const auto [moves, amount] = find_repeat(word).value_or(Repeat{});
    for (std::uint64_t time = 0; time < amount.times; ++time) make(*moves);
  });
}

std::optional<std::string> MoveSequences::play(std::string_view text, State& state) const try {
  state = model_.goal;
  if (!are_always_legal_) {
    play_each(text, state);
    return std::nullopt;
  }
  Move whole = compose_scramble(whole_, text, vocabulary(),
                                [this](std::string_view word, Move& storage) -> const Move& {
                                  return move_of(word, storage);
                                });
  if (held_ != nullptr) whole = as_held(*held_, whole, model_.slots());
  state = puzzles::apply(model_, whole, state);
  return std::nullopt;
} catch (const InputError& error) {
  return error.what();
}

}  // namespace strata::puzzles
