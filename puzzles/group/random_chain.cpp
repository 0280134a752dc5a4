#include "puzzles/group/random_chain.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// After so many random members in a row add nothing, a missed one is as unlikely as so many heads.
constexpr int kQuietMembers = 20;
/// Product replacement needs a few spare elements, and some steps to mix them.
constexpr std::size_t kSpareElements = 6;
constexpr int kMixingSteps = 30;
/// A search among identical pieces that backs up more often than this for each level is given up.
constexpr std::int64_t kTriesPerLevel = 16;
/// `find_member` gives up after so many steps. A try takes some, and one more for each point.
constexpr std::int64_t kMostMemberSteps = 4'000'000'000;
constexpr std::int64_t kStepsPerTry = 200;

}  // namespace

Permutation product(std::span<const Point> first, std::span<const Point> second) {
  Permutation both(first.size());
  for (std::size_t point = 0; point < first.size(); ++point) both[point] = second[first[point]];
  return both;
}

Permutation inverse_of(std::span<const Point> permutation) {
  Permutation back(permutation.size());
  for (std::size_t point = 0; point < back.size(); ++point)
    back[permutation[point]] = static_cast<Point>(point);
  return back;
}

RandomChain::RandomChain(std::size_t points, std::span<const Point> base,
                         std::span<const Permutation> generators, const detail::Stop& stop)
    : points_(points) {
  for (const Point point : base) levels_.push_back({point, {point}});
  if (generators.empty()) return;
  const auto try_member = [&](Permutation member) {
    const std::size_t depth = sift(member);
    if (depth < levels_.size()) add(std::move(member), depth);
    return depth < levels_.size();
  };
  std::ranges::for_each(generators, try_member);

  Random random(0, 0);
  std::vector<Permutation> pool(generators.size() + kSpareElements);
  for (std::size_t i = 0; i < pool.size(); ++i) pool[i] = generators[i % generators.size()];
  Permutation member = pool[0];
  for (int quiet = -kMixingSteps - static_cast<int>(pool.size()); quiet < kQuietMembers; ++quiet) {
    stop.throw_if_due();
    const std::size_t i = random.below(pool.size());
    pool[i] = product(pool[i], pool[(i + 1 + random.below(pool.size() - 1)) % pool.size()]);
    member = product(member, pool[i]);
    if (quiet >= 0 && try_member(member)) quiet = -1;
  }
}

/// Divides the element by a coset of each level, and returns the first level that has none for it.
std::size_t RandomChain::sift(Permutation& element) const {
  for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
    const Level& level = levels_[depth];
    const Point image = element[level.base];
    if (image == level.base) continue;
    if (level.places.empty() || level.places[image] == kAbsent) return depth;
    const Permutation& back = level.back[level.places[image]];
    for (Point& point : element) point = back[point];
  }
  return levels_.size();
}

void RandomChain::add(Permutation element, std::size_t depth) {
  generators_.push_back({std::move(element), depth});
  if (Level& level = levels_[depth]; level.places.empty()) {
    level.places.assign(points_, kAbsent);
    level.places[level.base] = 0;
    Permutation& identity = level.forth.emplace_back(points_);
    std::iota(identity.begin(), identity.end(), Point{0});
    level.back = level.forth;
  }
  for (std::size_t above = 0; above <= depth; ++above) {
    Level& level = levels_[above];
    if (level.places.empty()) continue;
    const std::size_t known = level.orbit.size();
    for (std::size_t i = 0; i < level.orbit.size(); ++i) {
      for (const Generator& each :
           std::span(generators_).last(i < known ? 1 : generators_.size())) {
        const Point image = each.element[level.orbit[i]];
        if (each.depth < above || level.places[image] != kAbsent) continue;
        level.places[image] = static_cast<Point>(level.orbit.size());
        level.orbit.push_back(image);
        level.forth.push_back(product(level.forth[i], each.element));
        level.back.push_back(inverse_of(level.forth.back()));
      }
    }
  }
}

double RandomChain::digits() const {
  double digits = 0;
  for (const Level& level : levels_) digits += std::log10(static_cast<double>(level.orbit.size()));
  return digits;
}

bool RandomChain::contains(Permutation element) const { return sift(element) == levels_.size(); }

/// `member` takes the base points above this depth to points of their colours.
bool RandomChain::extend_colour_map(std::size_t depth, std::span<const Point> from,
                                    std::span<const Point> to, Permutation& member,
                                    std::int64_t& tries) const {
  for (; depth < levels_.size() && levels_[depth].orbit.size() == 1; ++depth) {
    if (to[member[levels_[depth].base]] != from[levels_[depth].base]) return false;
  }
  if (depth == levels_.size()) return true;
  const Level& level = levels_[depth];
  for (std::size_t i = 0; i < level.orbit.size(); ++i) {
    if (to[member[level.orbit[i]]] != from[level.base]) continue;
    if (--tries < 0) return false;
    Permutation next = product(level.forth[i], member);
    if (!extend_colour_map(depth + 1, from, to, next, tries)) continue;
    member = std::move(next);
    return true;
  }
  return false;
}

std::optional<Permutation> RandomChain::find_colour_map(std::span<const Point> from,
                                                        std::span<const Point> to) const {
  Permutation member(points_);
  std::iota(member.begin(), member.end(), Point{0});
  auto tries = kTriesPerLevel * static_cast<std::int64_t>(levels_.size());
  return extend_colour_map(0, from, to, member, tries) ? std::optional(member) : std::nullopt;
}

/// Backtracks through the levels. A poor choice near the top can take long to refute, so it starts
/// again in another order, with twice the patience each time.
class RandomChain::MemberSearch {
 public:
  MemberSearch(const RandomChain& chain, const std::function<bool(Point, Point)>& may_go,
               const detail::Stop& stop)
      : chain_(chain), may_go_(may_go), stop_(stop) {
    for (const Level& level : chain.levels_) {
      if (level.orbit.size() > 1) levels_.push_back(&level);
    }
    std::vector<std::size_t> last_movers(chain.points_);
    for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
      for (const Permutation& member : levels_[depth]->forth) {
        for (std::size_t point = 0; point < member.size(); ++point) {
          if (member[point] != point) last_movers[point] = depth + 1;
        }
      }
    }
    settled_.resize(levels_.size() + 1);
    for (Point point = 0; const std::size_t depth : last_movers) settled_[depth].push_back(point++);
  }

  std::optional<Permutation> run() {
    Permutation member(chain_.points_);
    std::iota(member.begin(), member.end(), Point{0});
    const std::int64_t most_tries = kMostMemberSteps / (kStepsPerTry + std::ssize(member));
    for (auto patience = kTriesPerLevel * static_cast<std::int64_t>(levels_.size() + 1);
         patience < most_tries / 2; patience *= 2) {
      tries_ = patience;
      if (extend(0, member)) return member;
      if (tries_ >= 0) break;
      is_shuffled_ = true;
    }
    return std::nullopt;
  }

 private:
  bool extend(std::size_t depth, Permutation& member) {
    stop_.throw_if_due();
    if (!std::ranges::all_of(settled_[depth],
                             [&](Point point) { return may_go_(point, member[point]); }))
      return false;
    if (depth == levels_.size()) return true;
    const Level& level = *levels_[depth];
    const std::size_t first = is_shuffled_ ? random_.below(level.orbit.size()) : 0;
    for (std::size_t tried = 0; tried < level.orbit.size(); ++tried) {
      const std::size_t i = (first + tried) % level.orbit.size();
      if (!may_go_(level.base, member[level.orbit[i]])) continue;
      if (--tries_ < 0) return false;
      Permutation next = product(level.forth[i], member);
      if (!extend(depth + 1, next)) continue;
      member = std::move(next);
      return true;
    }
    return false;
  }

  const RandomChain& chain_;
  const std::function<bool(Point, Point)>& may_go_;
  const detail::Stop& stop_;
  /// Those with a choice.
  std::vector<const Level*> levels_;
  /// The points whose images are known once so many choices are made.
  std::vector<std::vector<Point>> settled_;
  Random random_{0, 0};
  bool is_shuffled_ = false;
  std::int64_t tries_ = 0;
};

std::optional<Permutation> RandomChain::find_member(const std::function<bool(Point, Point)>& may_go,
                                                    const detail::Stop& stop) const {
  return MemberSearch(*this, may_go, stop).run();
}

}  // namespace strata::puzzles
