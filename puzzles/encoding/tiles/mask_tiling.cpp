// Tiles for a colour board. The mask's low bits are the index within a tile, and the hole and the
// higher bits pick the tile. The top bit is left out, since the number of dark pieces implies it.
//
// A slide swaps two bits of the mask. Where they are alike it changes nothing, and where they
// differ it flips both, so it is two terms: each a source tile under a condition on the index.
#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "engine/core/context.hpp"
#include "engine/methods/tiled/mask_kernel.hpp"
#include "puzzles/encoding/component.hpp"
#include "puzzles/encoding/indexings.hpp"

namespace strata::puzzles {
namespace {

using detail::kNoTile;
using detail::MaskTerm;
using detail::TileId;

constexpr unsigned kBitsInWord = 6;

bool parity(std::uint64_t bits) { return __builtin_parityll(bits) != 0; }

struct MaskShape {
  explicit MaskShape(const ColourBoard& board, Direction inward)
      : kept_bits(board.mask_bits() - 1),
        low_bits(std::clamp(kept_bits, kLeastLowBits, kMostLowBits)),
        high_bits(kept_bits - std::min(kept_bits, low_bits)) {
    tiles.tiles = std::size_t{board.squares()} << high_bits;
    tiles.words = tiles.part_words = std::size_t{1} << (low_bits - kBitsInWord);
    tiles.links = 2 * board.most_slides(inward);
  }

  static constexpr unsigned kLeastLowBits = kBitsInWord + std::countr_zero(detail::kLeastMaskWords);
  /// A tile, its sources and their conditions then fit in the first-level cache.
  static constexpr unsigned kMostLowBits = 14;

  unsigned kept_bits;
  unsigned low_bits;
  unsigned high_bits;
  detail::TileShape tiles;
};

class MaskTiling final : public detail::Tiling {
 public:
  MaskTiling(const ColourBoard& board, Direction inward, const detail::Context& context)
      : board_(board),
        shape_(board, inward),
        top_bit_(1U << shape_.kept_bits),
        swaps_(board.squares()),
        sources_(context.memory, shape_.tiles.tiles * shape_.tiles.links) {
    for (unsigned hole = 0; hole < board.squares(); ++hole) {
      for (const auto& slide : board.slides(inward, hole)) swaps_[hole].push_back(swap_for(slide));
    }
    for (unsigned dark = 0; dark <= shape_.high_bits; ++dark) {
      capacities_.push_back(binomial(static_cast<int>(board.mask_bits() - shape_.high_bits),
                                     static_cast<int>(board.dark_pieces() - dark)));
    }
    detail::for_each_chunk(context, {"link", shape_.tiles.tiles, 1024},
                           [&](std::size_t begin, std::size_t end) {
                             for (; begin < end; ++begin) link(static_cast<TileId>(begin));
                           });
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
    const Word* const* source = pull.sources;
    for (const Swap& swap : swaps_[pull.tile >> shape_.high_bits]) {
      const Word invert = swap.inverted(high_of(pull.tile)) ? ~Word{0} : 0;
      if (source[0] != nullptr) terms.push_back({source[0], swap.flipped.condition, ~invert});
      if (source[1] != nullptr) {
        terms.push_back(swap.flipped);
        terms.back().source = source[1];
        terms.back().invert = invert;
      }
      source += 2;
    }
    return kernel_(terms, pull.own, pull.out, shape_.tiles.words);
  }

 private:
  /// The two bits differ where the parity of some of the index's bits is odd, or else even.
  struct Swap {
    std::uint32_t to;
    std::uint32_t high_flip;
    std::uint32_t high_selector;
    bool differ_if_even;
    bool same_for_whole_tile;
    MaskTerm flipped;

    bool inverted(std::uint32_t high) const {
      return parity(high & high_selector) != differ_if_even;
    }
  };

  std::uint32_t high_of(TileId tile) const { return tile & ((1U << shape_.high_bits) - 1); }

  Swap swap_for(ColourBoard::Slide slide) {
    const bool swaps_top = (slide.swaps & top_bit_) != 0;
    const std::uint32_t flip = slide.swaps & ~top_bit_;
    const std::uint32_t selector = swaps_top ? flip ^ (top_bit_ - 1) : flip;
    const std::uint32_t lows = (1U << shape_.low_bits) - 1;
    const std::uint32_t in_word = flip % 64;
    const std::uint32_t higher = std::bit_floor(in_word);
    return {.to = slide.to,
            .high_flip = flip >> shape_.low_bits,
            .high_selector = selector >> shape_.low_bits,
            .differ_if_even = swaps_top && board_.dark_pieces() % 2 == 1,
            .same_for_whole_tile = (selector & lows) == 0,
            .flipped = {.condition = odd_under(selector & lows),
                        .word_flip = (flip & lows) >> kBitsInWord,
                        .shift = static_cast<int>(higher - (in_word - higher)),
                        .from_above = ~odd_under(higher)[0]}};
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
    for (const Swap& swap : swaps_[tile >> shape_.high_bits]) {
      const TileId unchanged = swap.to << shape_.high_bits | high;
      if (!swap.same_for_whole_tile || !swap.inverted(high)) source[0] = unchanged;
      if (!swap.same_for_whole_tile || swap.inverted(high)) source[1] = unchanged ^ swap.high_flip;
      source += 2;
    }
  }

  ColourBoard board_;
  MaskShape shape_;
  std::uint32_t top_bit_;
  std::map<std::uint32_t, std::vector<Word>> conditions_;
  /// By the hole's square.
  std::vector<std::vector<Swap>> swaps_;
  /// By the number of dark pieces in the high bits.
  std::vector<std::uint64_t> capacities_;
  detail::Buffer<TileId> sources_;
  detail::MaskKernel kernel_ = detail::mask_kernel();
};

}  // namespace

detail::Offer<detail::Tiling> offer_mask_tiling(const ModelSpace& space, const ColourBoard& board) {
  const Direction inward = opposite(space.outward());
  const detail::TileShape shape = MaskShape(board, inward).tiles;
  const auto build = [board, inward](const detail::Context& context) {
    return std::make_unique<MaskTiling>(board, inward, context);
  };
  return {.build = build,
          .layout = "masks-1",
          .size = static_cast<double>(shape.tiles * shape.words * 64),
          .table_bytes = static_cast<double>(
              shape.tiles * (shape.links * sizeof(TileId) + detail::kStatusBytesPerPart)),
          .alternates = hole_alternates(space.model(), space.root_state()),
          .tiles = static_cast<double>(shape.tiles)};
}

}  // namespace strata::puzzles
