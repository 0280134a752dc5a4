#include "puzzles/encoding/pieces/piece_space.hpp"

#include <utility>

#include "engine/methods/tiled/tiling.hpp"

namespace strata::puzzles {

template <class Built>
class PieceSpace::Translated : public Built {
 public:
  Translated(const PieceSpace& pieces, std::unique_ptr<Built> inner)
      : pieces_(pieces), inner_(std::move(inner)) {}

  std::uint64_t index_of(const Word* state) const final {
    const Word* key = pieces_.pieces_of(state);
    return key != nullptr ? inner_->index_of(key) : Built::kNoIndex;
  }

  void state_at(std::uint64_t index, Word* state) const final {
    Word* key = pieces_.scratch();
    inner_->state_at(index, key);
    pieces_.model_.to_stickers(key, state);
  }

  bool can_step() const final { return inner_->can_step(); }
  void step_inward(std::uint64_t index, detail::Neighbours& out) const final {
    inner_->step_inward(index, out);
  }

 protected:
  const PieceSpace& pieces_;
  std::unique_ptr<Built> inner_;
};

class PieceSpace::Ranks final : public Translated<detail::Ranking> {
 public:
  using Translated::Translated;

  std::uint64_t size() const override { return inner_->size(); }
  void expand(const detail::Graph& /*graph*/, std::span<const std::uint64_t> ranks,
              Direction direction, std::vector<std::uint64_t>& out,
              std::span<std::uint32_t> ends) const override {
    inner_->expand(pieces_.space_.graph(), ranks, direction, out, ends);
  }
};

class PieceSpace::Tiles final : public Translated<detail::Tiling> {
 public:
  using Translated::Translated;

  detail::TileShape shape() const override { return inner_->shape(); }
  std::span<const detail::TileId> sources(detail::TileId tile) const override {
    return inner_->sources(tile);
  }
  std::uint64_t capacity(detail::TileId tile) const override { return inner_->capacity(tile); }
  std::uint32_t pull(const detail::TilePull& pull, const detail::TilePull& next) const override {
    return inner_->pull(pull, next);
  }
};

std::unique_ptr<PieceSpace> PieceSpace::of(const ModelSpace& stickers) {
  const std::vector<BlockOrbit> orbits =
      find_sticker_blocks(stickers.model(), stickers.root_state(), stickers.codec().fields());
  return orbits.empty() ? nullptr : std::make_unique<PieceSpace>(stickers, orbits);
}

PieceSpace::PieceSpace(const ModelSpace& stickers, std::span<const BlockOrbit> orbits)
    : model_(stickers.model(), stickers.codec(), stickers.root_state(), orbits),
      space_(model_.model(), model_.model().goal, stickers.outward(), stickers.memory(),
             stickers.stop(),
             {.layout = stickers.kept_layout()
                            ? std::optional(stickers.kept_layout()->substr(kLayoutPrefix.size()))
                            : std::nullopt,
              .seeks_pieces = false}) {}

Word* PieceSpace::scratch() const {
  thread_local std::vector<Word> key;
  key.resize(space_.codec().width());
  return key.data();
}

const Word* PieceSpace::pieces_of(const Word* stickers) const {
  Word* key = scratch();
  return model_.to_pieces(stickers, key) ? key : nullptr;
}

template <class Wrapper, class Built>
detail::Offer<Built> PieceSpace::translate(detail::Offer<Built> offer) const {
  if (!offer.build) return offer;
  offer.layout.insert(0, kLayoutPrefix);
  offer.build = [this, build = offer.build](const detail::Context& context) {
    return std::make_unique<Wrapper>(*this, build(context));
  };
  return offer;
}

detail::Offer<detail::Ranking> PieceSpace::ranking() const {
  return translate<Ranks>(space_.ranking());
}

detail::Offer<detail::Tiling> PieceSpace::tiling() const {
  return translate<Tiles>(space_.tiling());
}

}  // namespace strata::puzzles
