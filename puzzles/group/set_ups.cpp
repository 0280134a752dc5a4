#include "puzzles/group/set_ups.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <queue>
#include <set>
#include <utility>

#include "engine/core/invariant.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kMostSetUps = 120'000;
constexpr std::size_t kMostSetUpSteps = 2'000'000;
/// The search for a set-up trusts its guess this much more than the moves that it has made.
constexpr float kSetUpGreed = 2;
constexpr std::size_t kSetUpsBetweenChecks = 256;

/// The same for each rotation of the triple, and never 0.
std::uint64_t key_of_triple(Triple triple) {
  const auto [a, b, c] = triple;
  const auto key = [](std::uint64_t x, std::uint64_t y, std::uint64_t z) {
    return x << 32 | y << 16 | z;
  };
  return std::min({key(a, b, c), key(b, c, a), key(c, a, b)});
}

Triple triple_of_key(std::uint64_t key) {
  return {static_cast<Point>(key >> 32), static_cast<Point>(key >> 16), static_cast<Point>(key)};
}

/// Cheapest first, and among equals the first that came.
class CostQueue {
 public:
  void push(float cost, std::uint64_t key) { buckets_[cost].push(key); }
  bool empty() const { return buckets_.empty(); }

  std::pair<float, std::uint64_t> pop() {
    const auto first = buckets_.begin();
    const std::pair next(first->first, first->second.front());
    first->second.pop();
    if (first->second.empty()) buckets_.erase(first);
    return next;
  }

 private:
  std::map<float, std::queue<std::uint64_t>> buckets_;
};

}  // namespace

std::size_t SetUps::Table::place_of(std::uint64_t key) const {
  const std::size_t mask = entries_.size() - 1;
  std::size_t place = (key * 0x9E3779B97F4A7C15 >> 36) & mask;
  while (entries_[place].key != 0 && entries_[place].key != key) place = (place + 1) & mask;
  return place;
}

const SetUps::Entry* SetUps::Table::find(std::uint64_t key) const {
  const Entry& entry = entries_[place_of(key)];
  return entry.key == 0 ? nullptr : &entry;
}

bool SetUps::Table::improve(const Entry& entry) {
  Entry& held = entries_[place_of(entry.key)];
  if (held.key != 0 && held.cost <= entry.cost) return false;
  if (held.key == 0) ++size_;
  held = entry;
  if (2 * size_ > entries_.size()) {
    lease_.resize(2 * entries_.size() * sizeof(Entry));
    for (const Entry& old : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (old.key != 0) entries_[place_of(old.key)] = old;
    }
  }
  return true;
}

SetUps::SetUps(const Action& action, const CycledOrbit& orbit, const detail::Context& context)
    : action_(action), numbers_(action.points()), table_(context.memory) {
  const Alphabet& alphabet = action.alphabet();
  const std::vector<Point>& points = orbit.cells.orbit().points;
  for (Point number = 0; const Point point : points) numbers_[point] = number++;
  for (Letter letter = 0; letter < alphabet.costs.size(); ++letter) {
    step_costs_.push_back(
        static_cast<float>(alphabet.costs[letter] + alphabet.costs[alphabet.inverses[letter]]));
  }
  movers_.resize(points.size());
  Letters letters = action.letters();
  std::ranges::sort(letters, {},
                    [&](Letter letter) { return std::pair(step_costs_[letter], letter); });
  std::set<std::vector<std::pair<Point, Point>>> effects;
  for (const Letter letter : letters) {
    std::vector<std::pair<Point, Point>> effect;
    for (const Point point : points) {
      if (action[letter][point] != point) effect.emplace_back(point, action[letter][point]);
    }
    if (!effects.insert(effect).second) continue;
    for (const auto& step : effect) movers_[numbers_[step.first]].push_back(letter);
  }

  for (const auto& [word, cycle] : orbit.cycles) {
    for (const Permutation& twist : orbit.cells.orbit().twists) {
      known_.push_back({word, {twist[cycle[0]], twist[cycle[1]], twist[cycle[2]]}});
      known_.push_back(
          {alphabet.inverted(word), {twist[cycle[2]], twist[cycle[1]], twist[cycle[0]]}});
    }
  }
  if (!fill_table(context)) fill_pair_costs(context);
}

/// Visits once each letter that moves any of the points.
template <std::size_t kPoints, class Visit>
void SetUps::for_each_step(const std::array<Point, kPoints>& points, Visit visit) const {
  for (std::size_t i = 0; i < kPoints; ++i) {
    for (const Letter letter : movers_[numbers_[points[i]]]) {
      const Point* image = action_[letter].data();
      std::array<Point, kPoints> next{};
      bool is_new = true;
      for (std::size_t j = 0; j < kPoints; ++j) {
        next[j] = image[points[j]];
        is_new &= j >= i || next[j] == points[j];
      }
      if (is_new) visit(letter, next);
    }
  }
}

/// Dijkstra's algorithm. False if it was cut short.
bool SetUps::fill_table(const detail::Context& context) {
  CostQueue queue;
  const auto reach = [&](Triple triple, float cost, Letter step) {
    if (!table_.improve({key_of_triple(triple), cost, step})) return;
    queue.push(cost, key_of_triple(triple));
    dearest_ = std::max(dearest_, cost);
  };
  for (Letter number = kKnown; const ThreeCycle& cycle : known_)
    reach(cycle.points, static_cast<float>(action_.alphabet().cost_of(cycle.word)), number++);
  for (std::size_t steps = 0, done = 0; !queue.empty(); ++done) {
    if (table_.size() > kMostSetUps || steps > kMostSetUpSteps) return false;
    if (done % kSetUpsBetweenChecks == 0) context.throw_if_stopped();
    const std::pair<float, std::uint64_t> next = queue.pop();
    if (table_.find(next.second)->cost < next.first) continue;
    for_each_step(triple_of_key(next.second), [&](Letter letter, Triple triple) {
      ++steps;
      reach(triple, next.first + step_costs_[letter], action_.alphabet().inverses[letter]);
    });
  }
  return true;
}

void SetUps::fill_pair_costs(const detail::Context& context) {
  const std::size_t points = movers_.size();
  lease_ = {context.memory, points * points * sizeof(float)};
  pair_costs_.assign(points * points, std::numeric_limits<float>::infinity());
  CostQueue queue;
  const auto reach = [&](Point a, Point b, float cost) {
    float& held = pair_costs_[numbers_[a] * points + numbers_[b]];
    if (held <= cost) return;
    held = pair_costs_[numbers_[b] * points + numbers_[a]] = cost;
    queue.push(cost, std::uint64_t{a} << 32 | std::uint64_t{b} << 16);
  };
  for (const ThreeCycle& cycle : known_) {
    for (std::size_t i = 0; i < 3; ++i) reach(cycle.points[i], cycle.points[(i + 1) % 3], 0);
  }
  for (std::size_t done = 0; !queue.empty(); ++done) {
    if (done % kSetUpsBetweenChecks == 0) context.throw_if_stopped();
    const std::pair<float, std::uint64_t> next = queue.pop();
    const Triple pair = triple_of_key(next.second);
    for_each_step(std::array{pair[0], pair[1]}, [&](Letter letter, std::array<Point, 2> to) {
      reach(to[0], to[1], next.first + step_costs_[letter]);
    });
  }
}

float SetUps::pair_costs_of(Triple triple) const {
  const std::size_t a = numbers_[triple[0]];
  const std::size_t b = numbers_[triple[1]];
  const std::size_t c = numbers_[triple[2]];
  const std::size_t points = movers_.size();
  return pair_costs_[a * points + b] + pair_costs_[b * points + c] + pair_costs_[c * points + a];
}

float SetUps::estimate(Triple triple) const {
  const Entry* entry = table_.find(key_of_triple(triple));
  return entry != nullptr ? entry->cost : dearest_ + pair_costs_of(triple);
}

Triple SetUps::moved(Triple triple, Letter letter) const {
  for (Point& point : triple) point = action_[letter][point];
  return triple;
}

/// A best-first search, which the costs of pairs guide.
Letters SetUps::way_into_table(Triple triple, const detail::Context& context) const {
  Table seen(context.memory);
  CostQueue queue;
  seen.improve({key_of_triple(triple), 0, kKnown});
  for (std::size_t done = 1; table_.find(key_of_triple(triple)) == nullptr; ++done) {
    if (done % kSetUpsBetweenChecks == 0) context.throw_if_stopped();
    const float so_far = seen.find(key_of_triple(triple))->cost;
    for_each_step(triple, [&](Letter letter, Triple next) {
      const std::uint64_t key = key_of_triple(next);
      if (seen.find(key) != nullptr) return;
      seen.improve({key, so_far + step_costs_[letter], letter});
      queue.push(so_far + step_costs_[letter] + kSetUpGreed * estimate(next), key);
    });
    detail::invariant(!queue.empty(), "the 3-cycles of a cell are conjugate");
    triple = triple_of_key(queue.pop().second);
  }
  Letters way;
  for (Letter step = 0; (step = seen.find(key_of_triple(triple))->step) != kKnown;) {
    way.push_back(step);
    triple = moved(triple, action_.alphabet().inverses[step]);
  }
  std::ranges::reverse(way);
  return way;
}

Letters SetUps::word_for(Triple triple, const detail::Context& context) const {
  Letters word = way_into_table(triple, context);
  for (const Letter letter : word) triple = moved(triple, letter);
  Letter step = 0;
  while ((step = table_.find(key_of_triple(triple))->step) < kKnown) {
    word.push_back(step);
    triple = moved(triple, step);
  }
  const Letters back = action_.alphabet().inverted(word);
  const Letters& cycle = known_[step - kKnown].word;
  word.insert(word.end(), cycle.begin(), cycle.end());
  word.insert(word.end(), back.begin(), back.end());
  return word;
}

}  // namespace strata::puzzles
