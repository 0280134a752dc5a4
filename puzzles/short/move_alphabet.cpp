#include "puzzles/short/move_alphabet.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <utility>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// Every power of a one-way move is a letter, as long as there are no more letters than this.
constexpr std::size_t kMostPowerLetters = 600;
/// With so few moves, the powers of a one-way move followed by another move are letters too. Going
/// round by those is often far shorter than undoing each move by itself.
constexpr std::size_t kMostPairedMoves = 4;
/// A move whose order is above this looks for a shorter way back, among words up to this long. The
/// moves share so many tries.
constexpr std::uint64_t kLongWayBack = 200;
constexpr std::uint64_t kLongestDetour = 16;
constexpr std::size_t kDetourTries = 20'000;

}  // namespace

class MoveAlphabet::Builder {
 public:
  Builder(std::vector<Spelling>& spellings, const detail::Stop& stop)
      : spellings_(spellings), stop_(stop) {}

  static double cost_of(const Spelling& spelling) {
    return static_cast<double>(spelling.moves.size()) * static_cast<double>(spelling.times) -
           (spelling.stops_short ? 1 : 0);
  }

  std::optional<Letter> add(const Permutation& effect, Spelling spelling) {
    if (std::ranges::is_sorted(effect)) return std::nullopt;
    const auto [known, is_new] = letters_.try_emplace(effect, static_cast<Letter>(images_.size()));
    if (is_new) {
      images_.push_back(effect);
      spellings_.push_back(std::move(spelling));
    } else if (cost_of(spelling) < cost_of(spellings_[known->second])) {
      spellings_[known->second] = std::move(spelling);
    }
    return known->second;
  }

  void add_ways_back() {
    const auto moves = static_cast<Letter>(images_.size());
    Letters one_way;
    for (Letter letter = 0; letter < moves; ++letter) {
      if (!letters_.contains(inverse_of(images_[letter]))) one_way.push_back(letter);
    }
    for (const Letter letter : one_way) add_powers_of(images_[letter], spellings_[letter].moves);
    for (const Letter letter : one_way)
      add_detour_back(letter, moves, kDetourTries / one_way.size());
    if (moves > kMostPairedMoves) return;
    for (const Letter letter : one_way) {
      for (Letter next = 0; next < moves; ++next) {
        add_powers_of(product(images_[letter], images_[next]),
                      {spellings_[letter].moves[0], spellings_[next].moves[0]});
      }
    }
  }

  Action finish(std::size_t points) {
    auto alphabet = std::make_shared<Alphabet>();
    for (std::size_t letter = 0; letter < images_.size(); ++letter) {
      alphabet->inverses.push_back(letters_.at(inverse_of(images_[letter])));
      alphabet->costs.push_back(cost_of(spellings_[letter]));
    }
    return {std::move(alphabet), points, std::move(images_)};
  }

 private:
  /// Any word that starts with the move also comes back if it is repeated, and may do so far
  /// sooner.
  void add_detour_back(Letter letter, Letter moves, std::size_t tries) {
    const Permutation back = inverse_of(images_[letter]);
    auto least = static_cast<std::uint64_t>(cost_of(spellings_[letters_.at(back)]));
    Random random(letter, 0);
    for (; tries > 0 && least > kLongWayBack; --tries) {
      stop_.throw_if_due();
      Permutation effect = images_[letter];
      detail::Path round = spellings_[letter].moves;
      for (std::uint64_t more = 1 + random.below(kLongestDetour); more > 0; --more) {
        const std::uint64_t next = random.below(moves);
        effect = product(effect, images_[next]);
        round.push_back(spellings_[next].moves[0]);
      }
      const std::uint64_t order = order_of_cycles(cycle_lengths(effect));
      if (order * round.size() > least) continue;
      least = order * round.size() - 1;
      std::ranges::rotate(round, round.begin() + 1);
      add(back, {std::move(round), order, true});
    }
  }

  /// Takes copies, since adding letters moves those that there are.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  void add_powers_of(Permutation effect, detail::Path moves) {
    const std::uint64_t order = order_of_cycles(cycle_lengths(effect));
    add(inverse_of(effect), {moves, order - 1});
    const std::uint64_t last = images_.size() + order <= kMostPowerLetters ? order - 1 : 1;
    for (std::uint64_t times = 1; times <= last; ++times)
      add(power_of(effect, times), {moves, times});
  }

  std::vector<Spelling>& spellings_;
  const detail::Stop& stop_;
  std::map<Permutation, Letter> letters_;
  std::vector<Permutation> images_;
};

MoveAlphabet::MoveAlphabet(const Model& model, const Stickers& stickers, const detail::Stop& stop) {
  Builder builder(spellings_, stop);
  for (detail::MoveId id = 0; const Move& move : model.moves) {
    const std::vector<Sticker> images = stickers.images(move);
    letter_of_move_.push_back(builder.add({images.begin(), images.end()}, {{id++}}));
  }
  builder.add_ways_back();
  action_ = builder.finish(stickers.size());
}

Letters MoveAlphabet::letters_of(const detail::Path& path) const {
  Letters word;
  for (const detail::MoveId move : path) {
    if (const std::optional<Letter> letter = letter_of_move_[move]) word.push_back(*letter);
  }
  return word;
}

std::optional<detail::Path> MoveAlphabet::path_of(const Letters& word) const {
  if (action().alphabet().cost_of(word) > kMostWordMoves) return std::nullopt;
  detail::Path path;
  for (const Letter letter : word) {
    const auto& [moves, times, stops_short] = spellings_[letter];
    for (std::uint64_t made = 0; made < times; ++made)
      path.insert(path.end(), moves.begin(), moves.end());
    if (stops_short) path.pop_back();
  }
  return path;
}

}  // namespace strata::puzzles
