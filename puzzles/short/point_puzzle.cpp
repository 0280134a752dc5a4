#include "puzzles/short/point_puzzle.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "puzzles/model/moves.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {

PointPuzzle::PointPuzzle(const Model& its_model)
    : model(its_model),
      stickers(its_model),
      all_moves(distinct_moves(its_model)),
      goal_colours(stickers.goal_colours().begin(), stickers.goal_colours().end()) {
  for (const Move& move : model.moves) {
    const std::vector<Sticker> images = stickers.images(move);
    moves.emplace_back(images.begin(), images.end());
  }
  std::vector<std::size_t> twins(points());
  for (const Point colour : goal_colours) ++twins[colour];
  for (std::size_t piece = 0; piece < model.slots(); ++piece) base_.push_back(home_of(piece));
  const std::vector<Point> orbits = orbits_of(all_moves);
  std::ranges::sort(base_, {}, [&](Point point) {
    return std::tuple(twins[goal_colours[point]], orbits[point], goal_colours[point], point);
  });
}

RandomChain PointPuzzle::group_of(const MoveList& subset, const detail::Stop& stop) const {
  std::vector<Permutation> generators;
  generators.reserve(subset.size());
  for (const std::uint32_t move : subset) generators.push_back(moves[move]);
  return {points(), base_, generators, stop};
}

std::vector<Point> PointPuzzle::orbits_of(const MoveList& subset) const {
  DisjointSets connected(points());
  for (const std::uint32_t move : subset) {
    for (std::size_t point = 0; point < points(); ++point)
      connected.join(point, moves[move][point]);
  }
  std::vector<Point> orbits(points());
  for (std::size_t point = 0; point < points(); ++point)
    orbits[point] = static_cast<Point>(connected.find(point));
  return orbits;
}

std::vector<Point> PointPuzzle::colours_of(const State& state) const {
  std::vector<std::size_t> home_of_label(model.labels.size());
  for (std::size_t slot = 0; slot < model.slots(); ++slot)
    home_of_label[model.goal[slot].label] = slot;
  std::vector<Point> colours(points());
  for (std::size_t slot = 0; slot < model.slots(); ++slot) {
    const std::size_t home = home_of_label[state[slot].label];
    const unsigned twists = stickers.twists(slot);
    const unsigned turn = state[slot].twist + twists - model.goal[home].twist;
    for (unsigned face = 0; face < twists; ++face) {
      colours[stickers.twisted(home_of(slot), turn + face)] = goal_colours[home_of(home) + face];
    }
  }
  return colours;
}

std::vector<Point> PointPuzzle::colours_of(std::span<const Point> places) const {
  std::vector<Point> colours(points());
  for (std::size_t piece = 0; piece < places.size(); ++piece) {
    for (unsigned face = 0; face < stickers.twists(piece); ++face) {
      colours[stickers.twisted(places[piece], face)] = goal_colours[home_of(piece) + face];
    }
  }
  return colours;
}

std::optional<Places> PointPuzzle::places_within(const RandomChain& group,
                                                 std::span<const Point> colours) const {
  const std::optional<Permutation> member = group.find_colour_map(goal_colours, colours);
  if (!member) return std::nullopt;
  Places places(model.slots());
  for (std::size_t piece = 0; piece < places.size(); ++piece)
    places[piece] = (*member)[home_of(piece)];
  return places;
}

}  // namespace strata::puzzles
