#include "puzzles/group/action.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <string_view>
#include <utility>

#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

/// A letter looks for one to merge with across at most so many that commute with it.
constexpr std::size_t kMostLettersCrossed = 24;

bool commute(const Permutation& a, const Permutation& b) {
  for (std::size_t point = 0; point < a.size(); ++point) {
    if (a[b[point]] != b[a[point]]) return false;
  }
  return true;
}

template <class Visit>
void for_each_point_cycle(std::span<const Point> permutation, Visit visit) {
  std::vector<std::uint8_t> seen(permutation.size());
  std::vector<Point> cycle(permutation.size());
  for (std::size_t start = 0; start < permutation.size(); ++start) {
    if (permutation[start] == start || seen[start] != 0) continue;
    std::size_t length = 0;
    for (auto point = static_cast<Point>(start); seen[point] == 0; point = permutation[point]) {
      seen[point] = 1;
      cycle[length++] = point;
    }
    visit(std::span<const Point>(cycle).first(length));
  }
}

}  // namespace

Permutation identity_permutation(std::size_t points) {
  Permutation identity(points);
  std::iota(identity.begin(), identity.end(), Point{0});
  return identity;
}

Permutation power_of(std::span<const Point> permutation, std::uint64_t exponent) {
  Permutation power(permutation.begin(), permutation.end());
  for_each_point_cycle(permutation, [&](std::span<const Point> cycle) {
    std::size_t ahead = exponent % cycle.size();
    for (const Point point : cycle) {
      power[point] = cycle[ahead];
      if (++ahead == cycle.size()) ahead = 0;
    }
  });
  return power;
}

std::vector<std::uint64_t> cycle_lengths(std::span<const Point> permutation) {
  std::vector<std::uint64_t> lengths;
  for_each_point_cycle(permutation, [&](std::span<const Point> cycle) {
    const auto place = std::ranges::lower_bound(lengths, cycle.size());
    if (place == lengths.end() || *place != cycle.size()) lengths.insert(place, cycle.size());
  });
  return lengths;
}

std::uint64_t order_of_cycles(std::span<const std::uint64_t> lengths) {
  constexpr std::uint64_t kMostOrder = std::uint64_t{1} << 46;
  std::uint64_t order = 1;
  for (const std::uint64_t length : lengths) {
    order = std::lcm(order, length);
    if (order >= kMostOrder) return kMostOrder;
  }
  return order;
}

std::uint64_t hash_of_permutation(std::span<const Point> permutation) {
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(permutation.data()), permutation.size_bytes()});
}

double Alphabet::cost_of(std::span<const Letter> word) const {
  double cost = 0;
  for (const Letter letter : word) cost += costs[letter];
  return cost;
}

Letters Alphabet::inverted(std::span<const Letter> word) const {
  Letters back(word.rbegin(), word.rend());
  for (Letter& letter : back) letter = inverses[letter];
  return back;
}

Action::Action(std::shared_ptr<const Alphabet> alphabet, std::size_t points,
               std::vector<Permutation> images)
    : alphabet_(std::move(alphabet)), points_(points), images_(std::move(images)) {
  Letters by_cost(images_.size());
  std::iota(by_cost.begin(), by_cost.end(), Letter{0});
  std::ranges::sort(by_cost, {},
                    [&](Letter letter) { return std::pair(alphabet_->costs[letter], letter); });
  for (const Letter letter : by_cost) {
    if (std::ranges::is_sorted(images_[letter]) || letter_for(images_[letter])) continue;
    letters_.push_back(letter);
    by_hash_.emplace(hash_of_permutation(images_[letter]), letter);
  }
}

std::optional<Letter> Action::letter_for(const Permutation& effect) const {
  for (auto [at, end] = by_hash_.equal_range(hash_of_permutation(effect)); at != end; ++at) {
    if (images_[at->second] == effect) return at->second;
  }
  return std::nullopt;
}

std::vector<Permutation> Action::generators() const {
  std::vector<Permutation> effects;
  effects.reserve(letters_.size());
  for (const Letter letter : letters_) effects.push_back(images_[letter]);
  return effects;
}

Permutation Action::effect_of(std::span<const Letter> word) const {
  if (word.empty()) return identity_permutation(points_);
  Permutation effect = images_[word[0]];
  for (const Letter letter : word.subspan(1)) {
    const Point* image = images_[letter].data();
    for (Point& point : effect) point = image[point];
  }
  return effect;
}

std::vector<std::vector<Point>> Action::orbits() const {
  DisjointSets connected(points_);
  for (const Letter letter : letters_) {
    for (std::size_t point = 0; point < points_; ++point) {
      if (images_[letter][point] != point) connected.join(point, images_[letter][point]);
    }
  }
  std::vector<std::vector<Point>> all(points_);
  for (std::size_t point = 0; point < points_; ++point)
    all[connected.find(point)].push_back(static_cast<Point>(point));
  std::erase_if(all, [](const auto& orbit) { return orbit.empty(); });
  return all;
}

WordReducer::WordReducer(const Action& action) : action_(action) {
  const Letters& letters = action.letters();
  for (std::size_t i = 0; i < letters.size() && is_abelian_; ++i) {
    is_abelian_ = std::ranges::all_of(std::span(letters).first(i), [&](Letter other) {
      return commute(action[letters[i]], action[other]);
    });
  }
}

const WordReducer::Relation& WordReducer::relation(Letter first, Letter second) {
  const auto [known, is_new] = relations_.try_emplace(std::uint64_t{first} << 32 | second);
  if (is_new) {
    const Permutation both = product(action_[first], action_[second]);
    known->second = {commute(action_[first], action_[second]), std::ranges::is_sorted(both),
                     action_.letter_for(both)};
    const std::vector<double>& costs = action_.alphabet().costs;
    std::optional<Letter>& merged = known->second.merged;
    if (merged && costs[*merged] > costs[first] + costs[second]) merged.reset();
  }
  return known->second;
}

const WordReducer::Trait& WordReducer::trait(Letter letter) {
  const auto [known, is_new] = traits_.try_emplace(letter);
  if (is_new) {
    known->second = {order_of_cycles(cycle_lengths(action_[letter])),
                     action_.letter_for(action_[letter]).value_or(letter)};
  }
  return known->second;
}

void WordReducer::push(Letters& word, Letter letter) {
  for (std::size_t crossed = 0; crossed < std::min(word.size(), kMostLettersCrossed); ++crossed) {
    const auto at = word.end() - 1 - static_cast<std::ptrdiff_t>(crossed);
    const Relation& met = relation(*at, letter);
    if (met.cancels || met.merged) {
      // Whatever was crossed may now merge with what lies before it.
      const Letters after(at + 1, word.end());
      word.erase(at, word.end());
      if (met.merged) push(word, *met.merged);
      for (const Letter next : after) push(word, next);
      return;
    }
    if (!met.commutes) break;
  }
  word.push_back(letter);
  // More than half way round is shorter the other way.
  const std::uint64_t order = trait(letter).order;
  const std::uint64_t run = order / 2 + 1;
  const Letter back = action_.alphabet().inverses[letter];
  if (run > word.size() || action_.alphabet().costs[back] > action_.alphabet().costs[letter] ||
      !std::all_of(word.rbegin(), word.rbegin() + static_cast<std::ptrdiff_t>(run),
                   [&](Letter each) { return each == letter; }))
    return;
  word.resize(word.size() - run);
  word.insert(word.end(), order - run, back);
}

/// For letters that all commute: each as often as it counts, net of its inverse and its order.
Letters WordReducer::collected(const Letters& word) {
  const std::vector<Letter>& inverses = action_.alphabet().inverses;
  std::vector<std::uint64_t> counts(inverses.size());
  for (const Letter letter : word) ++counts[letter];
  Letters sorted;
  for (Letter letter = 0; letter < counts.size(); ++letter) {
    if (counts[letter] == 0) continue;
    const std::uint64_t undone =
        inverses[letter] > letter ? std::min(counts[letter], counts[inverses[letter]]) : 0;
    counts[inverses[letter]] -= undone;
    sorted.insert(sorted.end(), (counts[letter] - undone) % trait(letter).order, letter);
  }
  return sorted;
}

Letters WordReducer::reduced(Letters word) {
  if (is_abelian_) word = collected(word);
  std::erase_if(word, [&](Letter letter) { return trait(letter).order == 1; });
  for (Letter& letter : word) letter = trait(letter).twin;
  Letters shorter;
  for (const Letter letter : word) push(shorter, letter);
  // Twins are letters of the same effect, which the first count took for different ones.
  return is_abelian_ ? collected(shorter) : shorter;
}

}  // namespace strata::puzzles
