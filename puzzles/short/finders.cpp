#include "puzzles/short/finders.hpp"

#include <utility>
#include <vector>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/encoding/pieces/piece_space.hpp"

namespace strata::puzzles {
namespace {

/// A finder of a space of pieces, for the keys of its stickers.
class StickerFinder final : public detail::PathFinder {
 public:
  StickerFinder(const PieceSpace& pieces, Finder inner)
      : pieces_(pieces), inner_(std::move(inner)) {}

  std::optional<detail::Path> find(const Word* state, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    std::vector<Word> key(pieces_.space().codec().width());
    return pieces_.model().to_pieces(state, key.data()) ? inner_->find(key.data(), request, context)
                                                        : std::nullopt;
  }
  bool has_taut_paths() const override { return inner_->has_taut_paths(); }

 private:
  const PieceSpace& pieces_;
  Finder inner_;
};

}  // namespace

Finder path_finder_for(const ModelSpace& space, const detail::Context& context) {
  if (const PieceSpace* pieces = space.pieces()) {
    return std::make_shared<StickerFinder>(*pieces, path_finder_for(pieces->space(), context));
  }
  const std::shared_ptr<const Model> model = inward_model(space);
  for (const auto kind : {sliding_finder, pancake_finder, reversal_finder, two_phase_finder,
                          phase_finder, factor_finder}) {
    if (Finder finder = kind(model, context)) return finder;
  }
  return distance_finder(space, context);
}

}  // namespace strata::puzzles
