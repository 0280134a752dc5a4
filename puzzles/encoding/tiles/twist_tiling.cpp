// Tiles for a puzzle whose moves only twist. The first few digits of a state are the bit within a
// word, the next few pick the word, and the rest pick the tile. A move adds to each digit, so it
// takes whole words to whole words, and turns each digit within a word by two shifts.
#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/context.hpp"
#include "engine/methods/tiled/twist_kernel.hpp"
#include "puzzles/encoding/indexings.hpp"
#include "puzzles/encoding/tiles/twist_digits.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

using detail::TileId;

/// A word's place in its tile is a byte.
constexpr std::size_t kMostTileWords = 256;
/// Each digit at least doubles the number of indices.
constexpr std::size_t kMostDigits = 64;
using Digits = std::array<int, kMostDigits>;

/// Some digits in a row, as one number whose lowest digit is the first.
struct DigitRun {
  /// Takes as many digits as keep the number within `most`.
  DigitRun(std::span<const int> all, std::size_t begin, double most) : first(begin) {
    std::size_t end = begin;
    while (end < all.size() && static_cast<double>(size) * all[end] <= most) size *= all[end++];
    radices.assign(all.begin() + static_cast<std::ptrdiff_t>(begin),
                   all.begin() + static_cast<std::ptrdiff_t>(end));
  }

  std::size_t end() const { return first + radices.size(); }

  std::size_t number_of(std::span<const int> digits) const {
    std::size_t number = 0;
    for (std::size_t i = radices.size(); i-- > 0;) number = number * radices[i] + digits[first + i];
    return number;
  }

  void spell(std::size_t number, std::span<int> digits) const {
    for (std::size_t i = 0; i < radices.size(); number /= radices[i++]) {
      digits[first + i] = static_cast<int>(number % radices[i]);
    }
  }

  /// The number of the digits plus the step, with no carries.
  std::size_t number_after(std::span<const int> digits, std::span<const int> step) const {
    std::size_t number = 0;
    for (std::size_t i = radices.size(); i-- > 0;) {
      const int sum = digits[first + i] + step[first + i];
      number = number * radices[i] + (sum < radices[i] ? sum : sum - radices[i]);
    }
    return number;
  }

  std::size_t first;
  std::vector<int> radices;
  std::size_t size = 1;
};

struct TwistShape {
  explicit TwistShape(std::span<const int> radices)
      : bits(radices, 0, 64),
        words(radices, bits.end(), kMostTileWords),
        tiles(radices, words.end(), detail::kNoTile - 1) {}

  DigitRun bits;
  DigitRun words;
  DigitRun tiles;
};

class TwistTiling final : public detail::Tiling {
 public:
  TwistTiling(const Model& model, TwistDigits digits, const detail::Context& context)
      : digits_(std::move(digits)), runs_(digits_.radices()) {
    std::vector<std::vector<int>> steps;
    for (const MoveId id : distinct_moves(model)) {
      moves_.push_back(move_within_tile(steps.emplace_back(digits_.step_of(model.moves[id]))));
    }
    sources_ = {context.memory, runs_.tiles.size * moves_.size()};
    constexpr std::size_t kTilesPerTask = 256;
    const auto link_tiles = [&](std::size_t begin, std::size_t end) {
      Digits here{};
      TileId* source = &sources_[begin * moves_.size()];
      for (std::size_t tile = begin; tile < end; ++tile) {
        runs_.tiles.spell(tile, here);
        for (const std::vector<int>& step : steps) {
          *source++ = static_cast<TileId>(runs_.tiles.number_after(here, step));
        }
      }
    };
    detail::for_each_chunk(context, {"link", runs_.tiles.size, kTilesPerTask}, link_tiles);
  }

  std::uint64_t index_of(const Word* state) const override {
    Digits digits;
    if (!digits_.read(state, digits)) return kNoIndex;
    return (runs_.tiles.number_of(digits) * runs_.words.size + runs_.words.number_of(digits)) * 64 +
           runs_.bits.number_of(digits);
  }

  void state_at(std::uint64_t index, Word* state) const override {
    Digits digits;
    runs_.bits.spell(index % 64, digits);
    runs_.words.spell(index / 64 % runs_.words.size, digits);
    runs_.tiles.spell(index / 64 / runs_.words.size, digits);
    digits_.write(digits, state);
  }

  detail::TileShape shape() const override {
    return {runs_.tiles.size, runs_.words.size, runs_.words.size, moves_.size()};
  }

  std::span<const TileId> sources(TileId tile) const override {
    return sources_.span().subspan(tile * moves_.size(), moves_.size());
  }

  std::uint64_t capacity(TileId /*tile*/) const override {
    return runs_.words.size * runs_.bits.size;
  }

  std::uint32_t pull(const detail::TilePull& pull, const detail::TilePull& next) const override {
    return kernel_({moves_, pull.sources, next.sources, runs_.words.size, pull.own, pull.out});
  }

 private:
  detail::TwistMove move_within_tile(std::span<const int> step) const {
    std::vector<std::uint8_t> words(runs_.words.size);
    Digits digits{};
    for (std::size_t word = 0; word < words.size(); ++word) {
      runs_.words.spell(word, digits);
      words[word] = static_cast<std::uint8_t>(runs_.words.number_after(digits, step));
    }

    std::vector<detail::DigitTurn> turns;
    int stride = 1;
    for (std::size_t i = 0; i < runs_.bits.end(); stride *= runs_.bits.radices[i++]) {
      if (step[i] == 0) continue;
      const int radix = runs_.bits.radices[i];
      detail::DigitTurn turn{.down = step[i] * stride, .up = (radix - step[i]) * stride};
      for (int bit = 0; std::cmp_less(bit, runs_.bits.size); ++bit) {
        const bool wraps = bit / stride % radix + step[i] >= radix;
        (wraps ? turn.from_below : turn.from_above) |= Word{1} << bit;
      }
      turns.push_back(turn);
    }
    return {std::move(words), std::move(turns)};
  }

  TwistDigits digits_;
  TwistShape runs_;
  std::vector<detail::TwistMove> moves_;
  detail::Buffer<TileId> sources_;
  detail::TwistKernel kernel_ = detail::twist_kernel();
};

}  // namespace

detail::Offer<detail::Tiling> offer_twist_tiling(const ModelSpace& space) {
  const std::optional<TwistDigits> digits = TwistDigits::of(space);
  if (!digits) return {.refusal = "its goals put pieces that never move in different slots"};
  const TwistShape shape(digits->radices());
  if (shape.tiles.end() < digits->radices().size()) {
    return {.refusal = "it has too many tiles to number"};
  }
  const auto tiles = static_cast<double>(shape.tiles.size);
  const auto links = static_cast<double>(distinct_moves(space.model()).size());
  // Other radices than 2 have their words gathered one by one.
  constexpr double kGatherSlowness = 3;
  const bool gathers = std::ranges::any_of(shape.words.radices, [](int each) { return each > 2; });
  const auto build = [&space, digits](const detail::Context& context) {
    return std::make_unique<TwistTiling>(space.model(), *digits, context);
  };
  return {.build = build,
          .layout = "twists-1",
          .size = tiles * static_cast<double>(shape.words.size) * 64,
          .table_bytes = tiles * (links * sizeof(TileId) + detail::kStatusBytesPerPart),
          .tiles = tiles,
          .degree = links,
          .links = links,
          .slowness = gathers ? kGatherSlowness : 1};
}

}  // namespace strata::puzzles
