#include "puzzles/short/rooted_space.hpp"

#include "engine/core/hash.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/encoding/colour_board.hpp"
#include "puzzles/short/finders.hpp"

namespace strata::puzzles {

const ModelSpace& RootedSpace::compiled() const {
  if (root_.empty()) return base_;
  return *compiled_.get(
      [&] { return std::make_unique<ModelSpace>(base_, base_.codec().unpack(root()), outward_); });
}

std::vector<detail::HeuristicOffer> RootedSpace::heuristics(const detail::TableCache& cache,
                                                            double room) const {
  return offer_bounds(compiled(), cache, room);
}

double RootedSpace::listing_nanoseconds() const {
  return listing_nanoseconds_.get([&] { return nanoseconds_to_offer_bounds(base_.model()); });
}

std::shared_ptr<const detail::PathFinder> RootedSpace::path_finder(
    const detail::Context& context) const {
  return path_finder_for(compiled(), context);
}

/// The tiles of a board of two colours depend only on how many pieces it has of each.
std::uint64_t RootedSpace::tiling_class() const {
  if (root_.empty() || graph().longest_undo() != 1) return 0;
  const State state = base_.codec().unpack(root());
  if (!ColourBoard::of(base_.model(), state)) return 0;
  const std::vector<std::size_t> pieces = count_labels(base_.model(), state);
  return detail::checksum(std::span(pieces)) | 1;
}

}  // namespace strata::puzzles
