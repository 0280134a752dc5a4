#include "puzzles/definitions/scramble.hpp"

#include <fmt/ranges.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/tws/tws_puzzle.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/scramble_grammar.hpp"

namespace strata::puzzles {
namespace {

constexpr std::string_view kCompactDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Takes one slot's piece * twists + twist off the front of a CPOS string.
std::size_t take_compact_value(std::string_view& text, const TwsSet& set, std::size_t line) {
  constexpr std::size_t kBase = kCompactDigits.size();
  const std::size_t values = set.slots * set.twists;
  if (values > kBase * kBase) throw LineFault(line, "this puzzle's sets are too large for CPOS");
  const std::size_t digits = values > kBase ? 2 : 1;
  if (text.size() < digits) throw LineFault(line, "this CPOS is too short");
  std::size_t value = 0;
  for (const char digit : text.substr(0, digits)) {
    const std::size_t worth = kCompactDigits.find(digit);
    if (worth == std::string_view::npos)
      throw LineFault(line, "a CPOS has only letters and digits");
    value = value * kBase + worth;
  }
  if (value >= set.labels.size() * set.twists) {
    throw LineFault(line, "{} in this CPOS names no piece", quoted(text.substr(0, digits)));
  }
  text.remove_prefix(digits);
  return value;
}

void read_compact_state(const TwsLine& line, const TwsSets& sets, const Model& model,
                        State& state) {
  line.expect_words(2, 2, "DIGITS");
  std::string_view text = line.words[1];
  state.clear();
  for (const TwsSet& set : sets.all) {
    for (std::size_t slot = 0; slot < set.slots; ++slot) {
      const std::size_t value = take_compact_value(text, set, line.number);
      const LabelId label = set.labels[value / set.twists];
      state.push_back({label, static_cast<std::uint16_t>(value % model.labels[label].twists)});
    }
  }
  if (!text.empty()) throw LineFault(line.number, "this CPOS is too long");
}

void play_scramble_moves(TwsLines& lines, const TwsLine& opening, const MoveNames& named,
                         const Model& model, State& state) {
  state = model.goal;
  const MoveVocabulary vocabulary = named.vocabulary();
  const MoveLookup lookup = [&](std::string_view word, Move& storage) -> const Move& {
    return storage = named.scramble_move(model, word);
  };
  while (const std::optional<TwsLine> line = lines.next_within(opening)) {
    const std::string moves = fmt::to_string(fmt::join(line->words, " "));
    try {
      state = puzzles::apply(model, compose_scramble(model, moves, vocabulary, lookup), state);
    } catch (const InputError& error) {
      throw LineFault(line->number, "{}", error.what());
    }
  }
}

void read_scramble_entry(TwsLines lines, const ScrambleNotation& notation, const Model& model,
                         State& state) {
  const std::optional<TwsLine> opening = lines.next();
  if (!opening || !starts_scramble(opening->words.front())) {
    throw LineFault(opening ? opening->number : 1,
                    "expected Scramble, ScrambleState, StartState, ScrambleAlg or CPOS");
  }
  if (opening->words.front() == "CPOS") {
    read_compact_state(*opening, notation.sets, model, state);
  } else {
    // A name may have spaces, unless the rest of it could be moves that were meant to be played.
    const bool has_moves = opening->words.front() == "ScrambleAlg";
    opening->expect_words(2, has_moves ? 2 : SIZE_MAX, "NAME");
    has_moves ? play_scramble_moves(lines, *opening, notation.moves, model, state)
              : read_tws_state(lines, *opening, notation.sets, model, state);
  }
  if (const std::optional<TwsLine> extra = lines.next()) {
    throw LineFault(extra->number, "unexpected {} after the entry", quoted(extra->words.front()));
  }
}

}  // namespace

bool starts_scramble(std::string_view line) {
  const std::string_view word = take_tws_word(line);
  return word == "Scramble" || word == "ScrambleState" || word == "StartState" ||
         word == "ScrambleAlg" || word == "CPOS";
}

bool ends_scramble(std::string_view line) {
  const std::string_view word = take_tws_word(line);
  return word == "End" || word == "CPOS";
}

std::optional<ScrambleFault> read_scramble(const Model& model, const ScrambleNotation& notation,
                                           std::span<const std::string_view> lines, State& state) {
  try {
    read_scramble_entry(TwsLines(lines), notation, model, state);
    return std::nullopt;
  } catch (const LineFault& fault) {
    return ScrambleFault{fault.line() - 1, fault.what()};
  }
}

}  // namespace strata::puzzles
