#include "puzzles/group/word_chain.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "puzzles/group/quotient.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// A round sifts so many words for each coset that is known, within these limits.
constexpr std::size_t kSiftsPerCoset = 40;
constexpr std::size_t kMostSiftsPerRound = 20'000;
/// A word is dropped once it costs more than a limit, which rises by this after each round.
constexpr double kFirstCostLimit = 16;
constexpr double kCostLimitGrowth = 1.3;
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

Letters random_letters(const Action& action, Random& random) {
  Letters word(1 + random.below(kLongestRandomWord));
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
    int polished = 0;
    for (double limit = kFirstCostLimit; polished <= kPolishingRounds && limit < kMostWordMoves;) {
      for (const Letter letter : action_.letters())
        sift({{letter}, action_[letter], cost_of({letter})}, limit);
      const std::size_t sifts = std::min(kMostSiftsPerRound, kSiftsPerCoset * (known_.size() + 1));
      for (std::size_t i = 0; i < sifts; ++i) sift(candidate(), limit);
      if (digits_so_far() > digits - kDigitsTolerance) {
        ++polished;
      } else {
        limit *= kCostLimitGrowth;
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

  static void append(Coset& to, const Coset& more) {
    to.word.insert(to.word.end(), more.word.begin(), more.word.end());
    for (Point& point : to.effect) point = more.effect[point];
    to.cost += more.cost;
  }

  Coset undone(const Coset& coset) const {
    return {action_.alphabet().inverted(coset.word), inverse_of(coset.effect), coset.cost};
  }

  /// A short word, or a product of two cosets. Those products hold the Schreier generators.
  Coset candidate() {
    if (known_.empty() || random_.below(4) == 0) {
      const Letters word = random_letters(action_, random_);
      return {word, action_.effect_of(word), cost_of(word)};
    }
    const auto [depth, place] = known_[random_.below(known_.size())];
    const std::vector<Coset>& cosets = chain_.levels_[depth].cosets;
    const auto [any_depth, any_place] = known_[random_.below(known_.size())];
    Coset both = random_.below(2) == 0 ? cosets[random_.below(cosets.size())]
                                       : chain_.levels_[any_depth].cosets[any_place];
    append(both, cosets[place]);
    return both;
  }

  void tidy(Coset& coset) {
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
      known_.emplace_back(depth, place);
      level.cosets.push_back(coset);
    } else if (coset.cost < level.cosets[place].cost) {
      level.cosets[place] = coset;
    }
  }

  void sift(Coset element, double limit) {
    context_.throw_if_stopped();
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
  /// The level and place of each coset.
  std::vector<std::pair<std::size_t, std::size_t>> known_;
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
    Letters word = random_letters(action_, random);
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
