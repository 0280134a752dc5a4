// Words over an alphabet of generators, and the permutations that they make of some points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "puzzles/group/random_chain.hpp"

namespace strata::puzzles {

using Letter = std::uint32_t;
/// A word of the group. `Word` is a word of a key.
using Letters = std::vector<Letter>;

/// No word is made that takes more moves.
inline constexpr double kMostWordMoves = 3e7;

Permutation identity_permutation(std::size_t points);
Permutation power_of(std::span<const Point> permutation, std::uint64_t exponent);
/// Each once, in ascending order.
std::vector<std::uint64_t> cycle_lengths(std::span<const Point> permutation);
/// Saturates far above the length of any word.
std::uint64_t order_of_cycles(std::span<const std::uint64_t> lengths);
std::uint64_t hash_of_permutation(std::span<const Point> permutation);

/// Every letter has an inverse, which may take many more moves than it does.
struct Alphabet {
  std::vector<Letter> inverses;
  /// In moves.
  std::vector<double> costs;

  double cost_of(std::span<const Letter> word) const;
  Letters inverted(std::span<const Letter> word) const;
};

/// What each letter does to some points.
class Action {
 public:
  Action(std::shared_ptr<const Alphabet> alphabet, std::size_t points,
         std::vector<Permutation> images);

  /// The same letters on other points.
  template <class Map>
  Action mapped(std::size_t points, const Map& map) const {
    std::vector<Permutation> images;
    images.reserve(images_.size());
    for (const Permutation& image : images_) images.push_back(map(image));
    return {alphabet_, points, std::move(images)};
  }

  const Alphabet& alphabet() const { return *alphabet_; }
  std::size_t points() const { return points_; }
  const Permutation& operator[](Letter letter) const { return images_[letter]; }
  /// The cheapest letter of each effect, but for the identity.
  const Letters& letters() const { return letters_; }
  std::optional<Letter> letter_for(const Permutation& effect) const;
  std::vector<Permutation> generators() const;
  Permutation effect_of(std::span<const Letter> word) const;
  /// All in ascending order.
  std::vector<std::vector<Point>> orbits() const;
  std::size_t bytes() const { return images_.size() * points_ * sizeof(Point); }

 private:
  std::shared_ptr<const Alphabet> alphabet_;
  std::size_t points_;
  std::vector<Permutation> images_;
  Letters letters_;
  std::unordered_multimap<std::uint64_t, Letter> by_hash_;
};

/// Cancels and merges the letters of words, even across letters that commute with them. A word
/// keeps its effect on the action's points. Keeps a reference to the action.
class WordReducer {
 public:
  explicit WordReducer(const Action& action);

  Letters reduced(Letters word);
  bool is_abelian() const { return is_abelian_; }

 private:
  struct Relation {
    bool commutes = false;
    bool cancels = false;
    std::optional<Letter> merged;
  };
  struct Trait {
    std::uint64_t order = 0;
    /// The cheapest letter of the same effect.
    Letter twin = 0;
  };

  const Relation& relation(Letter first, Letter second);
  const Trait& trait(Letter letter);
  void push(Letters& word, Letter letter);
  Letters collected(const Letters& word);

  const Action& action_;
  bool is_abelian_ = true;
  std::unordered_map<std::uint64_t, Relation> relations_;
  std::unordered_map<Letter, Trait> traits_;
};

}  // namespace strata::puzzles
