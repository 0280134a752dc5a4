#include "puzzles/encoding/colour_board.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/moves.hpp"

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

std::uint32_t lowest_bit(std::uint32_t bits) { return bits & -bits; }

/// Moves the bits at the places `from` to the places `to`, in order.
std::uint32_t with_bits_moved(std::uint32_t bits, std::uint32_t from, std::uint32_t to) {
  for (; from != 0; from &= from - 1, to &= to - 1) {
    const std::uint32_t is_set = (bits & lowest_bit(from)) != 0 ? 1 : 0;
    bits = (bits & ~lowest_bit(from)) | is_set * lowest_bit(to);
  }
  return bits;
}

}  // namespace

std::string ColourBoard::obstacle(const Model& model, const State& root) {
  const auto holes = std::ranges::count(root, model.hole, &Cell::label);
  if (model.sets.size() != 1 || model.sets[0].twists != 1)
    return "one set of pieces with no twists";
  if (!has_only_slides(model)) return "every move to be a slide or a jump into a hole";
  if (!model.bans.empty()) return "no state to be illegal";
  if (holes != 1 && (holes != 2 || root.size() == 2))
    return fmt::format("one or two holes, not {}", holes);
  if (model.labels.size() != 3) return fmt::format("two colours, not {}", model.labels.size() - 1);
  if (model.slots() > kMostMaskSquares)
    return fmt::format("at most {} squares, not {}", kMostMaskSquares, model.slots());
  return {};
}

std::optional<ColourBoard> ColourBoard::of(const Model& model, const State& root) {
  if (!obstacle(model, root).empty()) return std::nullopt;
  const std::vector<std::size_t> counts = count_labels(model, root);
  return ColourBoard(model, static_cast<unsigned>(counts[kHole]),
                     static_cast<unsigned>(counts[kDark]));
}

ColourBoard::ColourBoard(const Model& model, unsigned holes, unsigned dark_pieces)
    : squares_(static_cast<unsigned>(model.slots())), holes_(holes), dark_pieces_(dark_pieces) {
  // Slides to and from a spare square cost least, so the spares are the busiest.
  std::vector<int> uses(squares_);
  for (const Move& move : model.moves) ++uses[*move.hole];
  for (unsigned hole = 0; hole < holes; ++hole) {
    const auto busiest = std::ranges::max_element(uses);
    spares_ |= Squares{1} << (busiest - uses.begin());
    *busiest = -1;
  }
  for (unsigned last = 0; last < squares_; ++last) {
    if (holes == 1) placements_.push_back(Squares{1} << last);
    for (unsigned first = 0; holes == 2 && first < last; ++first) {
      placements_.push_back(Squares{1} << last | Squares{1} << first);
    }
  }

  auto& [forward, backward] = slides_;
  forward.resize(placements());
  backward.resize(placements());
  for (const MoveId id : distinct_moves(model)) {
    const Move& move = model.moves[id];
    const Squares hole = Squares{1} << *move.hole;
    const Squares piece = Squares{1} << move.takes[*move.hole];
    for (std::size_t from = 0; from < placements(); ++from) {
      if ((placements_[from] & (hole | piece)) != hole) continue;
      const std::uint32_t to =
          forward[from].emplace_back(slide_for(placements_[from], hole, piece)).to;
      backward[to].push_back(slide_for(placements_[to], piece, hole));
    }
  }
}

std::uint32_t ColourBoard::placement_of(Squares holes) const {
  const auto first = static_cast<std::uint32_t>(std::countr_zero(holes));
  if (holes_ == 1) return first;
  const auto last = static_cast<std::uint32_t>(std::countr_zero(holes & (holes - 1)));
  return last * (last - 1) / 2 + first;
}

std::uint32_t ColourBoard::mask_of(Squares holes, Squares pieces) const {
  std::uint32_t mask = with_bits_moved(pieces, spares_ & ~holes, holes & ~spares_);
  for (Squares spares = spares_; spares != 0; spares = (spares & (spares - 1)) >> 1) {
    const std::uint32_t below = lowest_bit(spares) - 1;
    mask = (mask & below) | (mask >> 1 & ~below);
  }
  return mask;
}

/// Only the piece that slides, and those on the spare squares, can change their bits.
ColourBoard::Slide ColourBoard::slide_for(Squares holes, Squares hole, Squares piece) const {
  const Squares after = holes ^ hole ^ piece;
  Slide slide{placement_of(after)};
  for (Squares left = (spares_ | piece) & ~holes; left != 0; left &= left - 1) {
    const Squares square = lowest_bit(left);
    std::uint32_t bit = mask_of(holes, square);
    for (const std::uint32_t swaps : {slide.swaps, slide.then_swaps}) {
      if ((bit & swaps) != 0) bit ^= swaps;
    }
    const std::uint32_t wanted = mask_of(after, square == piece ? hole : square);
    if (bit != wanted) (slide.swaps == 0 ? slide.swaps : slide.then_swaps) = bit | wanted;
  }
  return slide;
}

std::size_t ColourBoard::most_slides(Direction direction) const {
  std::size_t most = 0;
  for (unsigned placement = 0; placement < placements(); ++placement)
    most = std::max(most, slides(direction, placement).size());
  return most;
}

std::optional<ColourBoard::Position> ColourBoard::read(Word key) const {
  const auto holes = static_cast<Squares>(gather_even_bits(key >> 1));
  const auto dark = static_cast<Squares>(gather_even_bits(key));
  if (!std::has_single_bit(holes_ == 1 ? holes : holes & (holes - 1)) ||
      std::cmp_not_equal(std::popcount(dark), dark_pieces_)) {
    return std::nullopt;
  }
  return Position{placement_of(holes), mask_of(holes, dark)};
}

Word ColourBoard::write(Position position) const {
  const Squares holes = placements_[position.hole];
  Squares dark = position.mask;
  for (Squares spares = spares_; spares != 0; spares &= spares - 1) {
    const Squares below = lowest_bit(spares) - 1;
    dark = (dark & below) | (dark & ~below) << 1;
  }
  dark = with_bits_moved(dark, holes & ~spares_, spares_ & ~holes);
  return spread_to_even_bits(dark) | spread_to_even_bits(holes) * kHole;
}

std::uint64_t binomial(int count, int chosen) {
  std::uint64_t ways = chosen >= 0 && chosen <= count ? 1 : 0;
  for (int i = 0; i < chosen && ways > 0; ++i) ways = ways * (count - i) / (i + 1);
  return ways;
}

}  // namespace strata::puzzles
