#include "puzzles/definitions/kpuzzle/alg.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "puzzles/definitions/line_fault.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

constexpr std::string_view kAlgBlanks = " \t\r\n";
constexpr std::string_view kAlgWordEnds = " \t\r\n()[],:";

class AlgReader {
 public:
  AlgReader(const Model& model, std::string_view text, const MoveNames::Lookup& lookup,
            std::size_t line)
      : model_(model), text_(text), rest_(text), lookup_(lookup), line_(line) {}

  Move read() {
    Move whole = sequence(0);
    if (!rest_.empty()) refuse("a move");
    return whole;
  }

 private:
  [[noreturn]] void refuse(std::string_view expected) const {
    throw LineFault(line_, "in {}: expected {} {}", quoted(text_), expected,
                    rest_.empty() ? "at the end" : "before " + quoted(rest_));
  }

  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_word() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(kAlgWordEnds));
    rest_.remove_prefix(word.size());
    return word;
  }

  /// Up to the end, or to a mark that belongs to the caller.
  Move sequence(std::size_t depth) {
    constexpr std::size_t kDeepest = 16;
    if (depth > kDeepest) throw LineFault(line_, "brackets nest more than {} deep", kDeepest);
    Move whole = identity_move(model_.slots());
    while (true) {
      rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(kAlgBlanks)));
      if (take('(')) {
        const Move group = sequence(depth + 1);
        if (!take(')')) refuse("')'");
        whole = compose(model_, whole, repeated(group));
      } else if (take('[')) {
        whole = compose(model_, whole, repeated(bracket(depth + 1)));
      } else if (const std::string_view word = take_word(); word.empty()) {
        return whole;
      } else if (word != ".") {  // a pause
        whole = compose(model_, whole, lookup_(word));
      }
    }
  }

  /// `[A: B]` is A B A', and `[A, B]` is A B A' B'.
  Move bracket(std::size_t depth) {
    const Move a = sequence(depth);
    const bool is_commutator = take(',');
    if (!is_commutator && !take(':')) refuse("',' or ':'");
    const Move b = sequence(depth);
    if (!take(']')) refuse("']'");
    const Move conjugate = compose(model_, compose(model_, a, b), inverse(model_, a));
    return is_commutator ? compose(model_, conjugate, inverse(model_, b)) : conjugate;
  }

  /// By the amount that follows a closing bracket.
  Move repeated(const Move& move) {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    const std::optional times = digits.empty() ? 1 : parse_integer<std::uint32_t>(digits);
    if (!times) refuse("a smaller amount");
    rest_.remove_prefix(digits.size());
    const std::uint64_t period = order(model_, move);
    const Move all = power(model_, move, *times % period, period);
    return take('\'') ? inverse(model_, all) : all;
  }

  const Model& model_;
  std::string_view text_;
  std::string_view rest_;
  const MoveNames::Lookup& lookup_;
  std::size_t line_;
};

}  // namespace

std::size_t alg_steps(std::string_view text) {
  return 1 + std::ranges::count_if(
                 text, [](char each) { return kAlgWordEnds.find(each) != std::string_view::npos; });
}

Move read_alg(const Model& model, std::string_view text, const MoveNames::Lookup& lookup,
              std::size_t line) {
  return AlgReader(model, text, lookup, line).read();
}

}  // namespace strata::puzzles
