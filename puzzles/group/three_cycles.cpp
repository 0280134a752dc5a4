#include "puzzles/group/three_cycles.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// A round breeds so many words for each point, within these limits.
constexpr std::size_t kWordsPerPoint = 200;
constexpr std::size_t kMostWordsPerRound = 30'000;
/// It gives up after so many rounds, and takes a dear 3-cycle only after the first few.
constexpr int kMostBreedingRounds = 12;
constexpr int kRoundsForDearCycle = 4;
constexpr double kDearCycleMoves = 14;
/// An orbit waits for a later stage if its 3-cycle costs this many times the cheapest.
constexpr double kDearerCycle = 1.3;
constexpr std::size_t kMostCyclesKept = 256;
constexpr double kMostBredMoves = 2e5;
/// A word this cheap replaces another of the same cost, which keeps the stock varied.
constexpr double kMostReplacedMoves = 64;

struct BredWord {
  Letters word;
  Permutation effect;
  double cost = 0;
};

/// The words that are kept for one orbit.
struct Stock {
  PieceOrbit orbit;
  /// The cheapest word for each rough count of the points moved, in the orbit and outside it.
  std::map<std::pair<unsigned, unsigned>, std::size_t> niches;
  std::vector<BredWord> words;
  /// Lower is better to breed from.
  std::vector<double> burdens;
  std::vector<ThreeCycle> cycles;
  double cycle_cost = std::numeric_limits<double>::infinity();
  std::optional<Cells> cells;
};

/// Exact for small counts, and then four steps to each doubling.
unsigned rough_count(std::size_t count) {
  const int shift = std::max(0, static_cast<int>(std::bit_width(count)) - 3);
  return static_cast<unsigned>(4 * shift) + static_cast<unsigned>(count >> shift);
}

class CycleBreeder {
 public:
  CycleBreeder(const Action& action, const detail::Stop& stop)
      : action_(action), stop_(stop), reducer_(action), stock_of_(action.points(), kNoPoint) {
    for (std::vector<Point>& points : action.orbits()) {
      std::optional<PieceOrbit> orbit = PieceOrbit::of(action, std::move(points), stop);
      if (!orbit) continue;
      for (const Point point : orbit->points) stock_of_[point] = static_cast<Point>(stocks_.size());
      stocks_.push_back({std::move(*orbit)});
    }
  }

  std::vector<CycledOrbit> run() {
    if (stocks_.empty()) return {};
    const std::size_t words = std::min(kMostWordsPerRound, kWordsPerPoint * action_.points());
    double cheapest = std::numeric_limits<double>::infinity();
    for (int round = 1; round <= kMostBreedingRounds; ++round) {
      for (std::size_t i = 0; i < words; ++i) {
        if (i % stocks_.size() == 0) stop_.throw_if_due();
        breed(stocks_[i % stocks_.size()]);
      }
      for (const Stock& stock : stocks_) cheapest = std::min(cheapest, stock.cycle_cost);
      if (cheapest <= (round < kRoundsForDearCycle ? kDearCycleMoves : kMostBredMoves)) break;
    }
    std::vector<CycledOrbit> found;
    for (Stock& stock : stocks_) {
      if (stock.cells && stock.cycle_cost <= cheapest * kDearerCycle)
        found.push_back({std::move(*stock.cells), std::move(stock.cycles)});
    }
    return found;
  }

 private:
  bool one_in(std::uint64_t times) { return random_.below(times) == 0; }

  /// Mostly short, and mostly of cheap letters.
  BredWord random_word(std::size_t least) {
    constexpr std::uint64_t kShort = 3;
    constexpr std::uint64_t kLong = 24;
    const Letters& letters = action_.letters();
    const auto cheap = static_cast<std::size_t>(
        std::ranges::upper_bound(letters, cost_of(letters[0]), {},
                                 [&](Letter letter) { return cost_of(letter); }) -
        letters.begin());
    Letters word(least + random_.below(one_in(4) ? 1 + random_.below(kLong) : kShort));
    for (Letter& letter : word) letter = letters[random_.below(one_in(4) ? letters.size() : cheap)];
    return {word, action_.effect_of(word), action_.alphabet().cost_of(word)};
  }

  double cost_of(Letter letter) const { return action_.alphabet().costs[letter]; }

  BredWord parent(const Stock& stock) {
    if (stock.words.empty() || one_in(2)) {
      if (one_in(4)) return random_word(1);
      const Letter letter = action_.letters()[random_.below(action_.letters().size())];
      return {{letter}, action_[letter], cost_of(letter)};
    }
    std::size_t best = random_.below(stock.words.size());
    for (std::uint64_t rivals = random_.below(stock.words.size() / 2 + 1); rivals > 0; --rivals) {
      const std::size_t rival = random_.below(stock.words.size());
      if (stock.burdens[rival] < stock.burdens[best]) best = rival;
    }
    return stock.words[best];
  }

  static BredWord joined(BredWord first, const BredWord& second) {
    first.word.insert(first.word.end(), second.word.begin(), second.word.end());
    for (Point& point : first.effect) point = second.effect[point];
    first.cost += second.cost;
    return first;
  }

  BredWord undone(const BredWord& bred) const {
    BredWord back{action_.alphabet().inverted(bred.word), inverse_of(bred.effect)};
    back.cost = action_.alphabet().cost_of(back.word);
    return back;
  }

  BredWord child(const Stock& stock) {
    if (one_in(5)) return random_word(1);
    const BredWord first = parent(stock);
    BredWord second = !one_in(3) ? parent(stock) : one_in(2) ? first : undone(first);
    if (const BredWord set_up = random_word(0); !set_up.word.empty())
      second = joined(joined(set_up, second), undone(set_up));
    if (one_in(3)) return joined(first, second);
    return joined(joined(first, second), undone(joined(second, first)));
  }

  void breed(Stock& stock) {
    const BredWord bred = child(stock);
    offer(stock, bred, bred.effect, 1);
    const std::vector<std::uint64_t> lengths = cycle_lengths(bred.effect);
    if (lengths.empty()) return;
    const std::uint64_t order = order_of_cycles(lengths);
    const auto offer_power = [&](std::uint64_t exponent) {
      if (exponent > 1 && exponent < order &&
          bred.cost * static_cast<double>(exponent) <= kMostBredMoves)
        offer(stock, bred, power_of(bred.effect, exponent), exponent);
    };
    if (order % 3 == 0) offer_power(order / 3);
    offer_power(order % 2 == 0 && one_in(2) ? order / 2 : lengths[random_.below(lengths.size())]);
  }

  Letters repeated(const Letters& word, std::uint64_t times) {
    Letters all;
    for (; times > 0; --times) all.insert(all.end(), word.begin(), word.end());
    return reducer_.reduced(std::move(all));
  }

  /// `effect` is that of the word, done `times` times.
  void offer(Stock& stock, const BredWord& bred, const Permutation& effect, std::uint64_t times) {
    const double cost = bred.cost * static_cast<double>(times);
    std::size_t moved = 0;
    for (std::size_t point = 0; point < effect.size(); ++point) moved += effect[point] != point;
    if (moved == 0 || cost > kMostBredMoves) return;
    if (moved % 3 == 0) note_if_cycle(bred, effect, times, moved);

    const PieceOrbit& orbit = stock.orbit;
    std::size_t inside = 0;
    for (const Point point : orbit.points)
      inside += orbit.piece_of[effect[point]] != orbit.piece_of[point];
    if (inside == 0) return;
    const auto [niche, is_new] = stock.niches.try_emplace(
        {rough_count(inside / orbit.twists.size()), rough_count(moved - inside) / 2},
        stock.words.size());
    if (is_new) {
      stock.words.emplace_back();
      stock.burdens.emplace_back();
    }
    BredWord& kept = stock.words[niche->second];
    if (!is_new && (cost > kept.cost || (cost == kept.cost && cost > kMostReplacedMoves))) return;
    kept = {repeated(bred.word, times), effect};
    kept.cost = action_.alphabet().cost_of(kept.word);
    stock.burdens[niche->second] = kept.cost * static_cast<double>(moved * moved);
  }

  void note_if_cycle(const BredWord& bred, const Permutation& effect, std::uint64_t times,
                     std::size_t moved) {
    Point first = 0;
    while (effect[first] == first) ++first;
    if (stock_of_[first] == kNoPoint) return;
    Stock& stock = stocks_[stock_of_[first]];
    const Triple points{first, effect[first], effect[effect[first]]};
    const double bound = bred.cost * static_cast<double>(times);
    if (moved != 3 * stock.orbit.twists.size() || effect[points[2]] != first ||
        stock.orbit.piece_of[first] == stock.orbit.piece_of[points[1]] ||
        bound > 2 * stock.cycle_cost)
      return;
    Letters word = repeated(bred.word, times);
    const double cost = action_.alphabet().cost_of(word);
    const bool is_in_a_cell =
        stock.cells && stock.cells->cell_of(first) == stock.cells->cell_of(points[1]);
    if (cost < stock.cycle_cost) {
      std::optional<Cells> cells = Cells::of(action_, stock.orbit, points);
      if (!cells) return;
      stock.cells = std::move(cells);
      stock.cycle_cost = cost;
      stock.cycles.clear();
    } else if (cost > stock.cycle_cost || !is_in_a_cell || stock.cycles.size() == kMostCyclesKept) {
      return;
    }
    stock.cycles.push_back({std::move(word), points});
  }

  const Action& action_;
  const detail::Stop& stop_;
  WordReducer reducer_;
  Random random_{0, 0};
  std::vector<Stock> stocks_;
  std::vector<Point> stock_of_;
};

}  // namespace

std::vector<CycledOrbit> find_three_cycles(const Action& action, const detail::Stop& stop) {
  return CycleBreeder(action, stop).run();
}

}  // namespace strata::puzzles
