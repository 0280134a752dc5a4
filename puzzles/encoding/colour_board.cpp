#include "puzzles/encoding/colour_board.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

namespace strata::puzzles {
namespace {

// A square's field has two bits: the low one for a dark piece, and the high one for the hole.
constexpr LabelId kDark = 1;
constexpr LabelId kHole = 2;
constexpr std::size_t kMostMaskSquares = 32;
constexpr std::array<Word, 6> kAlternateRuns{0x5555555555555555, 0x3333333333333333,
                                             0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                             0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};

Word gather_even_bits(Word bits) {
  bits &= kAlternateRuns[0];
  for (unsigned step = 0; step < 5; ++step) {
    bits = (bits | bits >> (1 << step)) & kAlternateRuns[step + 1];
  }
  return bits;
}

Word spread_to_even_bits(Word bits) {
  for (unsigned step = 5; step-- > 0;) bits = (bits | bits << (1 << step)) & kAlternateRuns[step];
  return bits;
}

}  // namespace

std::string ColourBoard::obstacle(const Model& model, const State& root) {
  const auto holes = std::ranges::count(root, model.hole, &Cell::label);
  if (model.sets.size() != 1 || model.sets[0].twists != 1)
    return "one set of pieces with no twists";
  if (!has_only_slides(model)) return "every move to be a slide or a jump into a hole";
  if (!model.bans.empty()) return "no state to be illegal";
  if (holes != 1) return fmt::format("one hole, not {}", holes);
  if (model.labels.size() != 3) return fmt::format("two colours, not {}", model.labels.size() - 1);
  if (model.slots() > kMostMaskSquares)
    return fmt::format("at most {} squares, not {}", kMostMaskSquares, model.slots());
  return {};
}

std::optional<ColourBoard> ColourBoard::of(const Model& model, const State& root) {
  if (!obstacle(model, root).empty()) return std::nullopt;
  return ColourBoard(model, static_cast<unsigned>(count_labels(model, root)[kDark]));
}

ColourBoard::ColourBoard(const Model& model, unsigned dark_pieces)
    : squares_(static_cast<unsigned>(model.slots())), dark_pieces_(dark_pieces) {
  // Slides to and from the spare square cost least, so it is the busiest.
  std::vector<std::size_t> uses(squares_);
  for (const Move& move : model.moves) ++uses[*move.hole];
  spare_ = static_cast<unsigned>(std::ranges::max_element(uses) - uses.begin());

  auto& [forward, backward] = slides_;
  forward.resize(squares_);
  backward.resize(squares_);
  for (const Move& move : model.moves) {
    const unsigned from = *move.hole;
    const unsigned to = move.takes[from];
    const std::uint32_t swaps = from == spare_ || to == spare_ ? 0 : bit_of(from) | bit_of(to);
    forward[from].push_back({to, swaps});
    backward[to].push_back({from, swaps});
  }
}

std::size_t ColourBoard::most_slides(Direction direction) const {
  std::size_t most = 0;
  for (unsigned hole = 0; hole < squares_; ++hole)
    most = std::max(most, slides(direction, hole).size());
  return most;
}

std::optional<ColourBoard::Position> ColourBoard::read(Word key) const {
  const Word holes = key & ~kAlternateRuns[0];
  Word dark = gather_even_bits(key);
  if (!std::has_single_bit(holes) || std::popcount(dark) != static_cast<int>(dark_pieces_)) {
    return std::nullopt;
  }
  const auto hole = static_cast<std::uint32_t>(std::countr_zero(holes) / 2);
  dark |= (dark >> spare_ & 1) << hole;
  const Word below = (Word{1} << spare_) - 1;
  return Position{hole, static_cast<std::uint32_t>((dark & below) | (dark >> 1 & ~below))};
}

Word ColourBoard::write(Position position) const {
  const Word below = (Word{1} << spare_) - 1;
  Word dark = (position.mask & below) | (position.mask & ~below) << 1;
  dark |= (dark >> position.hole & 1) << spare_;
  dark &= ~(Word{1} << position.hole);
  return spread_to_even_bits(dark) | Word{kHole} << 2 * position.hole;
}

std::uint64_t binomial(int count, int chosen) {
  std::uint64_t ways = chosen >= 0 && chosen <= count ? 1 : 0;
  for (int i = 0; i < chosen && ways > 0; ++i) ways = ways * (count - i) / (i + 1);
  return ways;
}

}  // namespace strata::puzzles
