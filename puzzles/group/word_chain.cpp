#include "puzzles/group/word_chain.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "puzzles/group/quotient.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// A round sifts so many words for each coset that is known, unless it runs out of steps. A step
/// moves one point, or copies one letter.
constexpr std::size_t kSiftsPerCoset = 40;
constexpr std::size_t kMostStepsPerRound = 60'000'000;
constexpr std::size_t kStepsPerReducedLetter = 30;
/// A word is dropped once it costs more than a limit, which rises after each round that adds
/// less than one coset in `kSlowGrowth`.
constexpr double kFirstCostLimit = 16;
constexpr double kCostLimitGrowth = 1.3;
constexpr std::size_t kSlowGrowth = 20;
/// A chain that still lacks cosets after so many idle rounds at this limit is left as it is.
constexpr double kLastCostLimit = 1e6;
constexpr int kMostStalls = 20;
/// A full chain is improved for so many more rounds.
constexpr int kPolishingRounds = 3;
constexpr std::uint64_t kLongestRandomWord = 8;
/// Less than any one coset adds to the digits of a group's order.
constexpr double kDigitsTolerance = 1e-6;

/// Each point in turn is the one that leaves the most letters fixing all so far, since the levels
/// that keep letters have short words.
std::vector<Point> base_sparing_letters(const Action& action) {
  std::vector<std::size_t> movers(action.points());
  Letters left = action.letters();
  for (const Letter letter : left) {
    for (std::size_t point = 0; point < movers.size(); ++point)
      movers[point] += action[letter][point] != point;
  }
  std::vector<Point> base = identity_permutation(action.points());
  for (auto next = base.begin(); next != base.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, base.end(), {},
                                                  [&](Point point) { return movers[point]; }));
    std::erase_if(left, [&](Letter letter) {
      if (action[letter][*next] == *next) return false;
      for (std::size_t point = 0; point < movers.size(); ++point)
        movers[point] -= action[letter][point] != point;
      return true;
    });
  }
  return base;
}

Letters random_letters(const Action& action, std::uint64_t longest, Random& random) {
  Letters word(1 + random.below(longest));
  for (Letter& letter : word) letter = action.letters()[random.below(action.letters().size())];
  return word;
}

}  // namespace

const WordChain::Coset* WordChain::Level::coset_from(Point point) const {
  return places.empty() || places[point] == kNoPoint ? nullptr : &cosets[places[point]];
}

class WordChain::Builder {
 public:
  Builder(WordChain& chain, const detail::Context& context)
      : chain_(chain), action_(chain.action_), context_(context), reducer_(action_) {}

  void run() {
    const std::vector<Point> base = base_sparing_letters(action_);
    const double digits =
        RandomChain(action_.points(), base, action_.generators(), context_.stop).digits();
    for (const Point point : base) chain_.levels_.push_back({point});
    // Words of letters that commute stay short by themselves.
    double limit = reducer_.is_abelian() ? kLastCostLimit : kFirstCostLimit;
    for (int polished = 0, stalls = 0; polished <= kPolishingRounds && stalls < kMostStalls;) {
      if (polished == 0) {
        for (const Letter letter : action_.letters())
          sift({{letter}, action_[letter], cost_of({letter})}, limit);
      }
      const std::size_t known = known_.size();
      steps_ = 0;
      for (std::size_t i = 0; i <= kSiftsPerCoset * (known + 1) && steps_ < kMostStepsPerRound; ++i)
        sift(candidate(), limit);
      if (digits_so_far() > digits - kDigitsTolerance) {
        ++polished;
      } else if (known_.size() - known <= known / kSlowGrowth) {
        if (limit == kLastCostLimit && known_.size() == known) ++stalls;
        limit = std::min(limit * kCostLimitGrowth, kLastCostLimit);
      }
    }
  }

 private:
  double cost_of(const Letters& word) const {
    const Alphabet& alphabet = action_.alphabet();
    double cost = 0;
    for (const Letter letter : word)
      cost += alphabet.costs[letter] + alphabet.costs[alphabet.inverses[letter]];
    return cost;
  }

  double digits_so_far() const {
    double digits = 0;
    for (const Level& level : chain_.levels_)
      digits += std::log10(static_cast<double>(level.cosets.size() + 1));
    return digits;
  }

  void append(Coset& to, const Coset& more) {
    steps_ += more.word.size() + to.effect.size();
    to.word.insert(to.word.end(), more.word.begin(), more.word.end());
    for (Point& point : to.effect) point = more.effect[point];
    to.cost += more.cost;
  }

  Coset undone(const Coset& coset) const {
    return {action_.alphabet().inverted(coset.word), inverse_of(coset.effect), coset.cost};
  }

  Coset any_coset(std::size_t depth) {
    const std::vector<Coset>& cosets = chain_.levels_[depth].cosets;
    return cosets[random_.below(cosets.size())];
  }

  Coset short_word(std::uint64_t longest) {
    const Letters word = random_letters(action_, longest, random_);
    return {word, action_.effect_of(word), cost_of(word)};
  }

  /// A short word, a product of two cosets, or a conjugate of one. The products hold the Schreier
  /// generators. A conjugate moves as few points as its coset, and so may fix much of the base.
  Coset candidate() {
    const std::uint64_t kind = known_.empty() ? 0 : random_.below(6);
    if (kind == 0) return short_word(kLongestRandomWord);
    const std::size_t depth = known_[random_.below(known_.size())];
    const std::size_t other = known_[random_.below(known_.size())];
    if (kind < 4) {
      Coset both = any_coset(kind == 1 ? other : depth);
      append(both, any_coset(depth));
      return both;
    }
    Coset conjugate = kind == 4 ? short_word(2) : any_coset(other);
    const Coset back = undone(conjugate);
    append(conjugate, any_coset(std::max(depth, other)));
    append(conjugate, back);
    return conjugate;
  }

  void tidy(Coset& coset) {
    const std::size_t reduced = reducer_.is_abelian()
                                    ? std::min(coset.word.size(), action_.letters().size())
                                    : coset.word.size();
    steps_ += reduced * kStepsPerReducedLetter;
    coset.word = reducer_.reduced(std::move(coset.word));
    coset.cost = cost_of(coset.word);
  }

  /// Keeps the element if it is the cheapest that takes its point to the level's base.
  void keep(std::size_t depth, const Coset& coset) {
    Level& level = chain_.levels_[depth];
    const auto from = std::ranges::find(coset.effect, level.base) - coset.effect.begin();
    if (level.places.empty()) level.places.assign(action_.points(), kNoPoint);
    Point& place = level.places[static_cast<std::size_t>(from)];
    if (place == kNoPoint) {
      chain_.lease_.resize(chain_.lease_.bytes() + action_.points() * sizeof(Point) +
                           coset.word.size() * sizeof(Letter));
      place = static_cast<Point>(level.cosets.size());
      known_.push_back(depth);
      level.cosets.push_back(coset);
    } else if (coset.cost < level.cosets[place].cost) {
      level.cosets[place] = coset;
    }
  }

  void sift(Coset element, double limit) {
    context_.throw_if_stopped();
    steps_ += element.effect.size();
    for (std::size_t depth = 0; depth < chain_.levels_.size(); ++depth) {
      const Level& level = chain_.levels_[depth];
      const Point image = element.effect[level.base];
      if (image == level.base) continue;
      if (element.cost > limit) tidy(element);
      const Coset* held = level.coset_from(image);
      if (held != nullptr && held->cost <= element.cost) {
        if (element.cost > limit) return;
        append(element, *held);
        continue;
      }
      if (held == nullptr && element.cost > limit) return;
      tidy(element);
      const std::optional<Coset> old = held != nullptr ? std::optional(*held) : std::nullopt;
      keep(depth, undone(element));
      keep(depth, element);
      if (!old) return;
      append(element, *old);
    }
  }

  WordChain& chain_;
  const Action& action_;
  const detail::Context& context_;
  WordReducer reducer_;
  Random random_{0, 0};
  std::size_t steps_ = 0;
  /// The level of each coset.
  std::vector<std::size_t> known_;
};

WordChain::WordChain(const Action& action, const detail::Context& context)
    : action_(action), lease_(context.memory, 0) {
  if (!action.letters().empty()) Builder(*this, context).run();
}

/// A word that undoes the element.
std::optional<Letters> WordChain::sifted(Permutation element) const {
  Letters word;
  for (const Level& level : levels_) {
    if (element[level.base] == level.base) continue;
    const Coset* coset = level.coset_from(element[level.base]);
    if (coset == nullptr || static_cast<double>(word.size()) > kMostWordMoves) return std::nullopt;
    word.insert(word.end(), coset->word.begin(), coset->word.end());
    for (Point& point : element) point = coset->effect[point];
  }
  return std::ranges::is_sorted(element) ? std::optional(word) : std::nullopt;
}

std::optional<Letters> WordChain::word_for(const Permutation& element, std::size_t tries,
                                           const detail::Stop& stop) const {
  const Permutation back = inverse_of(element);
  std::optional<Letters> best = sifted(back);
  if (!best || best->empty()) return best;
  double least = action_.alphabet().cost_of(*best);
  Random random(0, 0);
  for (std::size_t tried = 1; tried < tries; ++tried) {
    stop.throw_if_due();
    // A few letters first lead to quite other cosets, whose words may be shorter.
    Letters word = random_letters(action_, kLongestRandomWord, random);
    const std::optional<Letters> rest = sifted(product(back, action_.effect_of(word)));
    if (!rest) continue;
    word.insert(word.end(), rest->begin(), rest->end());
    const double cost = action_.alphabet().cost_of(word);
    if (cost >= least) continue;
    least = cost;
    best = std::move(word);
  }
  return WordReducer(action_).reduced(std::move(*best));
}

}  // namespace strata::puzzles
