#include "puzzles/group/assignment.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// Swaps and twists reach every signature unless wildcards cover parts of pieces. Further
/// matchings, in shuffled order, are for those.
constexpr int kShuffledMatchings = 12;

/// Kuhn's algorithm, and then the small changes that give other signatures.
class OrbitMatcher {
 public:
  OrbitMatcher(const Cells& cells, const MayGo& may_go, const detail::Stop& stop)
      : cells_(cells), orbit_(cells.orbit()), stop_(stop), options_(orbit_.piece_of.size()) {
    for (const Point first : cells.firsts(0)) {
      stop.throw_if_due();
      for (const Point to : orbit_.points) {
        if (std::ranges::all_of(orbit_.twists, [&](const Permutation& twist) {
              return may_go(twist[first], twist[to]);
            }))
          options_[first].push_back(to);
      }
      has_choice_ |= options_[first].size() > 1;
    }
  }

  std::vector<std::optional<Permutation>> run() {
    found_.resize(cells_.signatures());
    Random random(0, 0);
    for (int tries = 0; tries <= (has_choice_ ? kShuffledMatchings : 0) && !has_all(); ++tries) {
      if (!match(tries == 0)) break;
      note(cells_.signature_of(homes_, 0), homes_);
      while (!unvaried_.empty() && !has_all()) {
        const std::size_t signature = unvaried_.back();
        unvaried_.pop_back();
        vary(signature);
      }
      for (std::vector<Point>& options : options_) random.shuffle(std::span(options));
    }
    return std::move(found_);
  }

 private:
  bool has_all() const { return count_ == found_.size(); }

  bool match(bool prefers_staying) {
    homes_ = identity_permutation(options_.size());
    tenants_.assign(options_.size(), kNoPoint);
    std::vector<Point> homeless;
    for (const Point first : cells_.firsts(0)) {
      if (prefers_staying && std::ranges::count(options_[first], first) != 0) {
        tenants_[first] = first;
      } else {
        homeless.push_back(first);
      }
    }
    return std::ranges::all_of(homeless, [&](Point first) {
      stop_.throw_if_due();
      std::vector<bool> is_asked(options_.size());
      return house(first, is_asked);
    });
  }

  bool house(Point first, std::vector<bool>& is_asked) {
    for (const bool may_evict : {false, true}) {
      for (const Point to : options_[first]) {
        const Point place = orbit_.piece_of[to];
        if (tenants_[place] != kNoPoint) {
          if (!may_evict || is_asked[place]) continue;
          is_asked[place] = true;
          if (!house(tenants_[place], is_asked)) continue;
        }
        tenants_[place] = first;
        homes_[first] = to;
        return true;
      }
    }
    return false;
  }

  /// `homes` need only be right for the first point of each piece.
  void note(std::size_t signature, Permutation homes) {
    if (found_[signature]) return;
    for (const Point first : cells_.firsts(0)) {
      for (const Permutation& twist : orbit_.twists) homes[twist[first]] = twist[homes[first]];
    }
    found_[signature] = std::move(homes);
    unvaried_.push_back(signature);
    ++count_;
  }

  /// Tries each twist of one piece, and each swap of two.
  void vary(std::size_t signature) {
    const Permutation homes = *found_[signature];
    for (const Point first : cells_.firsts(0)) tenants_[orbit_.piece_of[homes[first]]] = first;
    const auto rehoused = [&](std::size_t before, Point first, Point to) {
      return cells_.sum(cells_.sum(before, cells_.signature_at(to)),
                        cells_.negated(cells_.signature_at(homes[first])));
    };
    const auto try_change = [&](std::size_t changed, Point a, Point a_to, Point b, Point b_to) {
      if (found_[changed]) return;
      Permutation varied = homes;
      varied[a] = a_to;
      varied[b] = b_to;
      note(changed, std::move(varied));
    };
    for (const Point a : cells_.firsts(0)) {
      stop_.throw_if_due();
      if (has_all()) return;
      for (const Point a_to : options_[a]) {
        const std::size_t changed = rehoused(signature, a, a_to);
        const Point b = tenants_[orbit_.piece_of[a_to]];
        if (b == a) try_change(changed, a, a_to, a, a_to);
        if (b <= a) continue;
        for (const Point b_to : options_[b]) {
          if (orbit_.piece_of[b_to] != orbit_.piece_of[homes[a]]) continue;
          try_change(cells_.sum(rehoused(changed, b, b_to), Cells::kSwapSignature), a, a_to, b,
                     b_to);
        }
      }
    }
  }

  const Cells& cells_;
  const PieceOrbit& orbit_;
  const detail::Stop& stop_;
  /// These are indexed by the first point of a piece.
  std::vector<std::vector<Point>> options_;
  Permutation homes_;
  std::vector<Point> tenants_;
  bool has_choice_ = false;
  std::vector<std::optional<Permutation>> found_;
  std::size_t count_ = 0;
  std::vector<std::size_t> unvaried_;
};

}  // namespace

std::vector<std::optional<Permutation>> matchings_of(const Cells& cells, const MayGo& may_go,
                                                     const detail::Stop& stop) {
  return OrbitMatcher(cells, may_go, stop).run();
}

Assigner::Assigner(const Action& action, std::vector<Cells> free_orbits)
    : points_(action.points()),
      quotient_(points_, std::move(free_orbits)),
      rest_(quotient_(action)),
      orbits_(rest_.orbits()) {}

std::optional<Permutation> Assigner::assign_rest(const MayGo& may_go,
                                                 const detail::Stop& stop) const {
  Permutation only(rest_.points());
  // Points with one place come first, since they need no search, and those with any place last.
  std::vector<std::pair<bool, std::size_t>> freedom(rest_.points());
  bool has_choice = false;
  for (const std::vector<Point>& orbit : orbits_) {
    for (const Point from : orbit) {
      std::size_t options = 0;
      for (const Point to : orbit) {
        if (!may_go(from, to)) continue;
        only[from] = to;
        ++options;
      }
      if (options == 0) return std::nullopt;
      has_choice |= options > 1;
      freedom[from] = {options == orbit.size(), options};
    }
  }
  std::vector<Point> base = identity_permutation(rest_.points());
  if (!has_choice)
    return std::ranges::is_permutation(only, base) ? std::optional(only) : std::nullopt;
  std::ranges::sort(base, {}, [&](Point point) { return std::pair(freedom[point], point); });
  return RandomChain(rest_.points(), base, rest_.generators(), stop).find_member(may_go, stop);
}

std::optional<Permutation> Assigner::assign(const MayGo& may_go, const detail::Stop& stop) const {
  const std::vector<Point>& kept = quotient_.kept();
  const std::vector<Cells>& free_orbits = quotient_.folded();
  std::vector<std::vector<std::optional<Permutation>>> matchings;
  // For each point of a signature, its orbit and the point of signature zero.
  std::vector<std::pair<std::size_t, std::size_t>> owners(kept.size());
  for (const Cells& cells : free_orbits) {
    owners.insert(owners.end(), cells.signatures(), {matchings.size(), owners.size()});
    matchings.push_back(matchings_of(cells, may_go, stop));
  }
  const auto matching_for = [&](std::size_t from,
                                std::size_t to) -> const std::optional<Permutation>& {
    const auto [orbit, zero] = owners[from];
    const Cells& cells = free_orbits[orbit];
    return matchings[orbit][cells.sum(to - zero, cells.negated(from - zero))];
  };
  const std::optional<Permutation> rest = assign_rest(
      [&](Point from, Point to) {
        return from < kept.size() ? may_go(kept[from], kept[to])
                                  : matching_for(from, to).has_value();
      },
      stop);
  if (!rest) return std::nullopt;
  Permutation whole(points_);
  for (std::size_t point = 0; point < kept.size(); ++point)
    whole[kept[point]] = kept[(*rest)[point]];
  for (std::size_t zero = kept.size(); const Cells& cells : free_orbits) {
    const Permutation& matching = *matching_for(zero, (*rest)[zero]);
    for (const Point point : cells.orbit().points) whole[point] = matching[point];
    zero += cells.signatures();
  }
  return whole;
}

}  // namespace strata::puzzles
