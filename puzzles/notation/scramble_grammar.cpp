#include "puzzles/notation/scramble_grammar.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/permutation.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"

namespace strata::puzzles {
namespace {

/// Throws if a scramble of so many moves would take long to play.
void check_scramble_length(const Model& model, std::uint64_t moves) {
  constexpr std::size_t kMostMoves = 1'000'000;
  constexpr std::size_t kMostSlotsTimesMoves = 256 * kMostMoves;
  if (moves <= kMostMoves && moves * model.slots() <= kMostSlotsTimesMoves) return;
  throw InputError(fmt::format("this scramble is too long: the limit is {} moves",
                               std::min(kMostMoves, kMostSlotsTimesMoves / model.slots())));
}

/// A single quote is also a prime. It opens only where an item of a list starts, and closes only
/// where one ends. Writes such pairs as double quotes.
std::string_view with_double_quotes(std::string_view text, std::string& storage) {
  constexpr std::size_t kNone = std::string_view::npos;
  std::size_t opening = kNone;
  for (std::size_t at = text.find('\''); at != kNone; at = text.find('\'', at + 1)) {
    if (opening == kNone) {
      const std::size_t before = at == 0 ? kNone : text.find_last_not_of(" \t", at - 1);
      if (before == kNone || is_one_of(text[before], "[({,;\"")) opening = at;
      continue;
    }
    const std::size_t after = text.find_first_not_of(" \t", at + 1);
    if (after != kNone && !is_one_of(text[after], after > at + 1 ? "])},;\"'" : "])},;")) continue;
    if (text.data() != storage.data()) text = storage.assign(text);
    storage[std::exchange(opening, kNone)] = storage[at] = '"';
  }
  return text;
}

/// Builds a scramble's value from those of its moves. `Algebra` has a `Value`, and `nothing()`,
/// `add_move(value, word)`, `append(value, more)` and `repeated(value, amount)`.
template <class Algebra>
class ScrambleReader {
 public:
  using Value = Algebra::Value;

  ScrambleReader(std::string_view text, const MoveVocabulary& vocabulary, Algebra& algebra)
      : vocabulary_(vocabulary), algebra_(algebra) {
    rest_ = text_ = with_double_quotes(vocabulary.typeset.plain(text, storage_), storage_);
    first_item_ = text_.find_first_not_of("[{ \t");
  }

  /// The value may refer to this reader's text.
  Value read() {
    Value whole = sequence(0, false);
    // These close a list of cases that runs over several lines.
    if (ends_in_list_) take_while(rest_, [](char each) { return is_one_of(each, "]}, \t"); });
    if (!rest_.empty()) refuse("a move");
    if (in_quotes_) refuse("a closing quote");
    return whole;
  }

 private:
  using Kind = ScrambleWord::Kind;
  static constexpr std::size_t kDeepest = 16;

  [[noreturn]] void refuse(std::string_view expected) const {
    throw InputError(fmt::format("expected {} {}", expected,
                                 rest_.empty() ? "at the end" : "before " + quoted(rest_)));
  }

  /// Up to the end, or to a mark that belongs to the caller.
  Value sequence(std::size_t depth, bool ends_at_comma) {
    if (depth > kDeepest)
      throw InputError(fmt::format("brackets nest more than {} deep", kDeepest));
    Value whole = algebra_.nothing();
    while (true) {
      const ScrambleWord word = peek_scramble_word(rest_, vocabulary_);
      rest_ = {word.text.begin(), rest_.end()};
      if (word.kind == Kind::end) return whole;
      if (word.kind == Kind::comment) {
        rest_.remove_prefix(
            (in_quotes_ ? word.text.substr(0, word.text.find('"')) : word.text).size());
      } else if (word.kind != Kind::mark) {
        add_word(whole, word);
      } else if (is_one_of(word.text[0], kOpeningBrackets)) {
        algebra_.append(whole, bracket(depth + 1));
      } else if (word.text == "\"") {
        quote();
      } else if (!take_one_of(rest_, ends_at_comma ? "" : ",;")) {
        return whole;
      }
    }
  }

  void add_word(Value& whole, ScrambleWord word) {
    rest_.remove_prefix(word.text.size());
    ends_in_list_ = false;
    if (word.kind == Kind::move) return algebra_.add_move(whole, word.text);
    if (word.text == "." && vocabulary_.has_powers) return;
    std::vector<std::string_view> moves;
    const Splits splits = split_moves(word.text, vocabulary_, moves);
    if (splits == Splits::none) throw InputError("unknown move " + quoted(word.text));
    if (splits == Splits::several) {
      throw InputError(quoted(word.text) +
                       " is moves in more than one way: put spaces between them");
    }
    for (const std::string_view move : moves) algebra_.add_move(whole, move);
  }

  void quote() {
    in_quotes_ = !in_quotes_;
    const std::size_t at = text_.size() - rest_.size();
    const std::size_t outside = in_quotes_ ? at - 1 : at + 1;
    if (outside < text_.size() && !is_one_of(text_[outside], " \t\r\n,;\"[](){}")) {
      throw InputError("quotes come in pairs, round whole moves");
    }
    rest_.remove_prefix(1);
    ends_in_list_ = !in_quotes_;
  }

  Value bracket(std::size_t depth) {
    const char opening = rest_.front();
    const bool is_first = first_item_ >= text_.size() - rest_.size();
    rest_.remove_prefix(1);
    const std::size_t inside = rest_.find_first_not_of("[ \t");
    const bool is_quoted = inside != std::string_view::npos && rest_[inside] == '"';
    if (opening == '[' && vocabulary_.has_powers && !is_quoted) {
      return repeated(commutator_or_conjugate(depth));
    }
    Value group = sequence(depth, false);
    // This opens a list of cases that runs over several lines.
    if (opening != '(' && is_first && ends_in_list_ && rest_.empty()) return group;
    const char closing = closing_bracket(opening);
    if (!take_one_of(rest_, {&closing, 1})) refuse(quoted({&closing, 1}));
    ends_in_list_ = opening != '(';
    return repeated(std::move(group));
  }

  Value commutator_or_conjugate(std::size_t depth) {
    constexpr Amount kUndone{.is_backwards = true};
    const Value a = operand(depth);
    const bool is_commutator = take_one_of(rest_, ",");
    if (!is_commutator && !take_one_of(rest_, ":")) refuse("',' or ':'");
    const Value b = operand(depth);
    if (rest_.starts_with(',')) {
      throw InputError("a commutator has two parts: write a list as [\"A\", \"B\", \"C\"]");
    }
    if (!take_one_of(rest_, "]")) refuse("']'");
    Value whole = a;
    algebra_.append(whole, b);
    algebra_.append(whole, algebra_.repeated(a, kUndone));
    if (is_commutator) algebra_.append(whole, algebra_.repeated(b, kUndone));
    return whole;
  }

  Value operand(std::size_t depth) {
    const ScrambleWord first = peek_scramble_word(rest_, vocabulary_);
    if (first.kind == Kind::mark && is_one_of(first.text[0], ",:]")) refuse("a move");
    return sequence(depth, true);
  }

  /// By the amount that follows a closing bracket.
  Value repeated(Value group) {
    // The `x3` of `(R U)x3` may be a rotation, and the `2R` of `(R U)2R` an inner layer.
    const std::size_t digit = rest_.starts_with('x') ? 1 : 0;
    if (digit < rest_.size() && is_ascii_digit(rest_[digit]) &&
        peek_scramble_word(rest_, vocabulary_).kind == Kind::move) {
      refuse("a space, or an amount as in (A B)3,");
    }
    const std::optional<Amount> amount = take_amount(rest_);
    if (!amount) throw InputError("an amount is too large: the limit is 19 digits");
    if (amount->is_backwards && !vocabulary_.has_powers) {
      throw InputError("this puzzle's moves have no powers, so a group has no inverse");
    }
    if (amount->times == 1 && !amount->is_backwards) return group;
    return algebra_.repeated(group, *amount);
  }

  const MoveVocabulary& vocabulary_;
  Algebra& algebra_;
  std::string storage_;
  std::string_view text_;
  std::string_view rest_;
  /// Where the brackets that begin the text end.
  std::size_t first_item_ = 0;
  bool in_quotes_ = false;
  /// The last item was in quotes, or was a list.
  bool ends_in_list_ = false;
};

/// A scramble's value is its permutation.
class ScrambleComposer {
 public:
  using Value = Move;

  ScrambleComposer(const Model& model, const MoveLookup& lookup) : model_(model), lookup_(lookup) {}

  Move nothing() const { return identity_move(model_.slots()); }

  void add_move(Move& whole, std::string_view word) { append(whole, lookup_(word, looked_up_)); }

  void append(Move& whole, const Move& more) {
    check_scramble_length(model_, ++steps_);
    product_.takes = more.takes;
    product_.twists = more.twists;
    prepend_permutation(model_.sets, whole, product_);
    whole.takes.swap(product_.takes);
    whole.twists.swap(product_.twists);
  }

  Move repeated(const Move& move, Amount amount) const {
    return repeated_move(model_, move, amount);
  }

 private:
  const Model& model_;
  const MoveLookup& lookup_;
  Move looked_up_;
  Move product_;
  std::size_t steps_ = 0;
};

/// A scramble's value is the list of its moves.
class ScrambleExpander {
 public:
  struct Step {
    std::string_view word;
    bool is_inverted = false;
  };
  using Value = std::vector<Step>;

  explicit ScrambleExpander(const Model& model) : model_(model) {}

  static Value nothing() { return {}; }

  void add_move(Value& whole, std::string_view word) {
    check_scramble_length(model_, ++steps_);
    whole.push_back({word});
  }

  static void append(Value& whole, const Value& more) {
    whole.insert(whole.end(), more.begin(), more.end());
  }

  Value repeated(Value once, Amount amount) {
    if (once.empty()) return once;
    check_scramble_length(model_, amount.times);
    // An inverse is counted again, since a commutator holds it beside the moves themselves.
    steps_ += once.size() * (amount.times - (amount.times > 1 ? 1 : 0));
    check_scramble_length(model_, steps_);
    if (amount.is_backwards) std::ranges::reverse(once);
    for (Step& step : once) step.is_inverted ^= amount.is_backwards;
    Value all;
    for (std::uint64_t time = 0; time < amount.times; ++time) append(all, once);
    return all;
  }

 private:
  const Model& model_;
  std::uint64_t steps_ = 0;
};

}  // namespace

Move repeated_move(const Model& model, const Move& move, Amount amount) {
  const std::uint64_t period = order(model, move);
  const Move all = power(model, move, amount.times % period, period);
  return amount.is_backwards ? inverse(model, all) : all;
}

Move compose_scramble(const Model& model, std::string_view text, const MoveVocabulary& vocabulary,
                      const MoveLookup& lookup) {
  ScrambleComposer composer(model, lookup);
  return ScrambleReader(text, vocabulary, composer).read();
}

void expand_scramble(const Model& model, std::string_view text, const MoveVocabulary& vocabulary,
                     const std::function<void(std::string_view word, bool is_inverted)>& visit) {
  ScrambleExpander expander(model);
  ScrambleReader reader(text, vocabulary, expander);
  for (const auto& [word, is_inverted] : reader.read()) visit(word, is_inverted);
}

}  // namespace strata::puzzles
