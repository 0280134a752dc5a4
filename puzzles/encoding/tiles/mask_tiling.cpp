// Tiles for a colour board. The mask's low bits are the index within a tile, and the holes and the
// higher bits pick the tile. The top bit is left out, since the number of dark pieces implies it.
//
// A slide swaps two bits of the mask. Where they are alike it changes nothing, and where they
// differ it flips both, so it is two terms: each a source tile under a condition on the index.
// A slide of two swaps is four terms, each with two conditions.
#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "engine/core/context.hpp"
#include "engine/methods/tiled/mask_kernel.hpp"
#include "puzzles/encoding/indexings.hpp"

namespace strata::puzzles {
namespace {

using detail::kNoTile;
using detail::MaskTerm;
using detail::TileId;

constexpr unsigned kBitsInWord = 6;

bool parity(std::uint64_t bits) { return __builtin_parityll(bits) != 0; }

unsigned terms_of(const ColourBoard::Slide& slide) {
  return slide.swaps == 0 ? 1 : slide.then_swaps == 0 ? 2 : 4;
}

struct MaskShape {
  explicit MaskShape(const ColourBoard& board, Direction inward)
      : kept_bits(board.mask_bits() - 1),
        low_bits(std::clamp(kept_bits, kLeastLowBits, kMostLowBits)),
        high_bits(kept_bits - std::min(kept_bits, low_bits)) {
    tiles.tiles = std::size_t{board.placements()} << high_bits;
    tiles.words = tiles.part_words = std::size_t{1} << (low_bits - kBitsInWord);
    for (unsigned placement = 0; placement < board.placements(); ++placement) {
      std::size_t terms = 0;
      for (const auto& slide : board.slides(inward, placement)) terms += terms_of(slide);
      tiles.links = std::max(tiles.links, terms);
      degree += static_cast<double>(board.slides(inward, placement).size()) / board.placements();
    }
  }

  static constexpr unsigned kLeastLowBits = kBitsInWord + std::countr_zero(detail::kLeastMaskWords);
  /// A tile, its sources and their conditions then fit in the first-level cache.
  static constexpr unsigned kMostLowBits = 14;

  unsigned kept_bits;
  unsigned low_bits;
  unsigned high_bits;
  detail::TileShape tiles;
  double degree = 0;
};

class MaskTiling final : public detail::Tiling {
 public:
  MaskTiling(const ColourBoard& board, Direction inward, const detail::Context& context)
      : board_(board),
        shape_(board, inward),
        top_bit_(1U << shape_.kept_bits),
        terms_(board.placements()),
        sources_(context.memory, shape_.tiles.tiles * shape_.tiles.links) {
    for (unsigned placement = 0; placement < board.placements(); ++placement) {
      for (const auto& slide : board.slides(inward, placement)) {
        for (unsigned which = 0; which < terms_of(slide); ++which) {
          terms_[placement].push_back(term_for(slide, (which & 1) != 0, (which & 2) != 0));
        }
      }
    }
    for (unsigned dark = 0; dark <= shape_.high_bits; ++dark) {
      capacities_.push_back(binomial(static_cast<int>(board.mask_bits() - shape_.high_bits),
                                     static_cast<int>(board.dark_pieces() - dark)));
    }
    constexpr std::size_t kTilesPerTask = 1024;
    detail::for_each_index(context, {"link", shape_.tiles.tiles, kTilesPerTask},
                           [&](std::size_t tile) { link(static_cast<TileId>(tile)); });
  }

  std::uint64_t index_of(const Word* state) const override {
    const auto position = board_.read(*state);
    if (!position) return kNoIndex;
    return std::uint64_t{position->hole} << (shape_.high_bits + shape_.low_bits) |
           (position->mask & (top_bit_ - 1));
  }

  void state_at(std::uint64_t index, Word* state) const override {
    const auto kept = static_cast<std::uint32_t>(index & (top_bit_ - 1));
    const bool top = parity(kept) != (board_.dark_pieces() % 2 == 1);
    *state =
        board_.write({static_cast<std::uint32_t>(index >> (shape_.high_bits + shape_.low_bits)),
                      kept | (top ? top_bit_ : 0)});
  }

  detail::TileShape shape() const override { return shape_.tiles; }

  std::span<const TileId> sources(TileId tile) const override {
    return sources_.span().subspan(tile * shape_.tiles.links, shape_.tiles.links);
  }

  std::uint64_t capacity(TileId tile) const override {
    return capacities_[std::popcount(high_of(tile))];
  }

  std::uint32_t pull(const detail::TilePull& pull,
                     const detail::TilePull& /*next*/) const override {
    thread_local std::vector<MaskTerm> terms;
    terms.clear();
    const std::uint32_t high = high_of(pull.tile);
    const Word* const* source = pull.sources;
    for (const Term& term : terms_[pull.tile >> shape_.high_bits]) {
      if (*source++ == nullptr) continue;
      MaskTerm& own = terms.emplace_back(term.flipped);
      own.source = source[-1];
      own.invert = -Word{term.conditions[0].is_inverted(high)};
      own.further_invert = -Word{term.conditions[1].is_inverted(high)};
    }
    return kernel_(terms, pull.own, pull.out, shape_.tiles.words);
  }

 private:
  /// Two bits differ, or are alike, where the parity of some of the index's bits is odd, or even.
  struct Condition {
    std::uint32_t low_selector;
    std::uint32_t high_selector;
    bool holds_if_even;

    bool is_inverted(std::uint32_t high) const {
      return parity(high & high_selector) != holds_if_even;
    }
    bool fails_for_whole_tile(std::uint32_t high) const {
      return low_selector == 0 && !is_inverted(high);
    }
  };

  struct Term {
    std::uint32_t to;
    std::uint32_t high_flip;
    std::array<Condition, 2> conditions;
    MaskTerm flipped;
  };

  std::uint32_t high_of(TileId tile) const { return tile & ((1U << shape_.high_bits) - 1); }
  std::uint32_t low_of(std::uint32_t bits) const { return bits & ((1U << shape_.low_bits) - 1); }

  Condition condition_for(std::uint32_t two_bits, bool differ) const {
    const bool has_top = (two_bits & top_bit_) != 0;
    const std::uint32_t selector = has_top ? ~two_bits & (top_bit_ - 1) : two_bits;
    return {low_of(selector), selector >> shape_.low_bits,
            differ == (has_top && board_.dark_pieces() % 2 == 1)};
  }

  /// For the indices that the first swap changes or not, and likewise the second.
  Term term_for(const ColourBoard::Slide& slide, bool first, bool second) {
    const std::uint32_t flip =
        ((first ? slide.swaps : 0) ^ (second ? slide.then_swaps : 0)) & ~top_bit_;
    // The two swaps share a bit, so the first one changes whether the second's two differ.
    const std::array conditions{
        condition_for(slide.swaps, first),
        condition_for(slide.then_swaps, slide.then_swaps != 0 && second != first)};
    const std::uint32_t further = conditions[1].low_selector;
    const std::uint32_t in_word = flip % 64;
    const std::uint32_t higher = std::bit_floor(in_word);
    return {.to = slide.to,
            .high_flip = flip >> shape_.low_bits,
            .conditions = conditions,
            .flipped = {.condition = odd_under(conditions[0].low_selector),
                        .word_flip = low_of(flip) >> kBitsInWord,
                        .shift = static_cast<int>(higher - (in_word - higher)),
                        .from_above = ~odd_under(higher)[0],
                        .further_condition = further != 0 ? odd_under(further) : nullptr}};
  }

  /// A tile of the indices that have an odd number of these bits.
  const Word* odd_under(std::uint32_t selector) {
    std::vector<Word>& bits = conditions_[selector];
    if (!bits.empty()) return bits.data();
    Word first = 0;
    for (unsigned bit = 0; bit < 64; ++bit) first |= Word{parity(bit & selector)} << bit;
    for (std::size_t word = 0; word < shape_.tiles.words; ++word) {
      bits.push_back(parity(word << kBitsInWord & selector) ? ~first : first);
    }
    return bits.data();
  }

  void link(TileId tile) {
    TileId* source = sources_.data() + tile * shape_.tiles.links;
    std::fill_n(source, shape_.tiles.links, kNoTile);
    const std::uint32_t high = high_of(tile);
    const auto fails = [&](const Condition& each) { return each.fails_for_whole_tile(high); };
    for (const Term& term : terms_[tile >> shape_.high_bits]) {
      if (std::ranges::none_of(term.conditions, fails))
        *source = term.to << shape_.high_bits | (high ^ term.high_flip);
      ++source;
    }
  }

  ColourBoard board_;
  MaskShape shape_;
  std::uint32_t top_bit_;
  std::map<std::uint32_t, std::vector<Word>> conditions_;
  /// By the placement of the holes, one for each link.
  std::vector<std::vector<Term>> terms_;
  /// By the number of dark pieces in the high bits.
  std::vector<std::uint64_t> capacities_;
  detail::Buffer<TileId> sources_;
  detail::MaskKernel kernel_ = detail::mask_kernel();
};

}  // namespace

detail::Offer<detail::Tiling> offer_mask_tiling(const ModelSpace& space, const ColourBoard& board) {
  const Direction inward = opposite(space.outward());
  const MaskShape masks(board, inward);
  const detail::TileShape& shape = masks.tiles;
  const auto build = [board, inward](const detail::Context& context) {
    return std::make_unique<MaskTiling>(board, inward, context);
  };
  return {.build = build,
          .layout = "masks-1",
          .size = static_cast<double>(shape.tiles * shape.words * 64),
          .table_bytes = static_cast<double>(
              shape.tiles * (shape.links * sizeof(TileId) + detail::kStatusBytesPerPart)),
          .alternates = hole_sides(space.model(), space.root_state()).has_value(),
          .tiles = static_cast<double>(shape.tiles),
          .degree = masks.degree,
          .links = static_cast<double>(shape.links)};
}

}  // namespace strata::puzzles
