#include "puzzles/definitions/tws/move_names.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

std::uint64_t naming_period(const Model& model, const Move& move) {
  return std::max<std::uint64_t>(order(model, move), 2);
}

void check_sequence_steps(const Model& model, std::size_t steps, std::size_t line) {
  if (steps <= most_moves(model.slots())) return;
  throw LineFault(line, "sequences and aliases are too long: the limit is {} steps in all",
                  most_moves(model.slots()));
}

}  // namespace

bool is_rotation_name(std::string_view name) {
  if (name.front() >= 'x' && name.front() <= 'z') {
    return name.size() == 1 || name.substr(1) == "2" || name.substr(1) == "'";
  }
  return name.size() > 1 && name.back() == 'v' &&
         name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == name.size() - 1;
}

void MoveNames::add_move(const Model& model, Move move, std::size_t line) {
  const std::uint64_t period = naming_period(model, move);
  add(model, {.move = std::move(move), .line = line, .period = period});
}

void MoveNames::add_derived(const Model& model, std::string name, BaseMove::Role role,
                            std::size_t line, std::size_t steps, Recipe recipe) {
  steps_ += steps;
  check_sequence_steps(model, steps_, line);
  waiting_[bases_.size()] = std::move(recipe);
  add(model, {.move = identity_move(model.slots(), std::move(name)),
              .role = role,
              .line = line,
              .derived = true});
}

void MoveNames::add(const Model& model, BaseMove base) {
  check_name(base.move.name, base.line);
  check_move_count(bases_.size() + 1, model.slots(), base.line);
  if (base.role == BaseMove::Role::searched && is_rotation_name(base.move.name)) {
    base.role = BaseMove::Role::rotation;
  }
  names_.add_name(base.move.name);
  const std::size_t index = bases_.size();
  std::size_t& holder = base_by_name_.emplace(base.move.name, index).first->second;
  bases_.push_back(std::move(base));
  if (outranks(index, holder)) holder = index;
}

/// When a word could mean two moves, twsearch takes the one that comes first in this order.
bool MoveNames::outranks(std::size_t a, std::size_t b) const {
  const auto rank = [&](std::size_t base) {
    return std::tuple(bases_[base].role == BaseMove::Role::rotation, bases_[base].derived, base);
  };
  return rank(a) < rank(b);
}

/// Names may end in digits, so `P12` could be a move, or P1 twice, or P twelve times.
std::vector<MovePower> MoveNames::readings(std::string_view word, bool any_amount) const {
  constexpr std::size_t kMostDigits = 19;
  std::vector<MovePower> found;
  const auto consider = [&](std::string_view name, std::uint64_t amount, bool backwards) {
    const auto base = base_by_name_.find(name);
    if (base != base_by_name_.end()) found.push_back({base->second, amount, backwards});
  };
  consider(word, 1, false);
  const bool backwards = word.ends_with('\'');
  if (backwards) {
    word.remove_suffix(1);
    consider(word, 1, true);
  }
  const char* last = word.data() + word.size();
  for (std::size_t digits = 1; digits < word.size() && digits <= kMostDigits; ++digits) {
    const char* first = last - digits;
    std::uint64_t amount = 0;
    if (std::from_chars(first, last, amount).ptr != last) break;
    if (*first != '0' && (amount > 1 || any_amount)) {
      consider(word.substr(0, word.size() - digits), amount, backwards);
    }
  }
  std::ranges::sort(found, [&](MovePower a, MovePower b) { return outranks(a.base, b.base); });
  return found;
}

std::optional<MovePower> MoveNames::find(std::string_view word) const {
  for (const MovePower power : readings(word, false)) {
    const std::uint64_t period = bases_[power.base].period;
    // Half a turn is written forwards.
    if (period > 0 && power.amount <= (power.backwards ? period - 1 : period) / 2) return power;
  }
  return any_amount_ ? find_any_amount(word) : std::nullopt;
}

std::optional<MovePower> MoveNames::find_any_amount(std::string_view word) const {
  for (const MovePower power : readings(word, true)) {
    const std::uint64_t period = bases_[power.base].period;
    if (period > 0) return MovePower{power.base, power.amount % period, power.backwards};
  }
  return std::nullopt;
}

MoveVocabulary MoveNames::vocabulary() const {
  MoveVocabulary vocabulary = names_;
  vocabulary.has = [this](std::string_view word) { return !readings(word, true).empty(); };
  return vocabulary;
}

Move MoveNames::scramble_move(const Model& model, std::string_view word) const {
  const std::optional<MovePower> own = find(word);
  return move(model, own ? *own : find_any_amount(word).value_or(MovePower{}));
}

Move MoveNames::move(const Model& model, MovePower named) const {
  const BaseMove& base = bases_[named.base];
  return power(model, base.move, named.backwards ? base.period - named.amount : named.amount,
               base.period);
}

void MoveNames::resolve(const Model& model) {
  while (!waiting_.empty()) resolve_one(model, waiting_.begin()->first, 0);
}

void MoveNames::resolve_one(const Model& model, std::size_t base, std::size_t depth) {
  constexpr std::size_t kDeepest = 100;
  const std::size_t line = bases_[base].line;
  if (depth > kDeepest) throw LineFault(line, "sequences nest more than {} deep", kDeepest);
  const Recipe recipe = std::move(waiting_.extract(base).mapped());

  Move whole = recipe(model, *this, [&](std::string_view step) {
    check_sequence_steps(model, ++lookups_, line);  // moves may be run together
    bool circular = false;
    for (const MovePower reading : readings(step, any_amount_)) {
      if (waiting_.contains(reading.base)) resolve_one(model, reading.base, depth + 1);
      circular |= bases_[reading.base].period == 0;
      if (const auto best = find(step); best && best->base == reading.base) break;
    }
    const std::optional<MovePower> power = find(step);
    if (!power && circular) throw LineFault(line, "{} is defined through itself", quoted(step));
    if (!power) throw LineFault(line, "unknown move {}", quoted(step));
    return move(model, *power);
  });
  whole.name = bases_[base].move.name;
  bases_[base].period = naming_period(model, whole);
  bases_[base].move = std::move(whole);
}

}  // namespace strata::puzzles
