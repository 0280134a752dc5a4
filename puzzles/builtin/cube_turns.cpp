#include "puzzles/builtin/cube_turns.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "puzzles/notation/notation.hpp"

namespace strata::puzzles {
namespace {

/// The layers of a cube, as seen from one face.
enum CubeLayers : std::uint8_t { kOuterLayer = 1, kMiddleLayer = 2, kFarLayer = 4 };

Move layer_turn(Cubies cubies, std::string name, char face, unsigned layers) {
  const std::size_t number = kCubeFaces.find(face);
  const char opposite = kCubeFaces[(number + 3) % kCubeFaces.size()];
  const std::string_view around = kFacesAround[number];
  Move move = identity_move(cubies.size(), std::move(name));
  for (std::size_t slot = 0; slot < cubies.size(); ++slot) {
    std::string faces(cubies[slot]);
    const auto shows = [&](char side) { return faces.find(side) != std::string::npos; };
    const CubeLayers layer = shows(face) ? kOuterLayer : shows(opposite) ? kFarLayer : kMiddleLayer;
    if ((layers & layer) == 0) continue;
    for (char& side : faces) {
      if (side != face && side != opposite) side = around[(around.find(side) + 3) % 4];
    }
    const Origin origin = cubie_showing(cubies, faces).value_or(Origin{});
    set_origin(move, slot, origin.slot, origin.twist);
  }
  return move;
}

/// Corners, edges and centres: a piece has as many twists as faces.
Model whole_cube(Cubies cubies) {
  Model whole;
  while (!cubies.empty()) {
    const std::size_t faces = cubies.front().size();
    const auto alike =
        static_cast<std::size_t>(std::ranges::count(cubies, faces, &std::string_view::size));
    whole.add_set({}, numbered_labels(alike), static_cast<unsigned>(faces));
    cubies = cubies.subspan(alike);
  }
  return whole;
}

std::vector<Move> all_products(const Model& model, std::span<const Move> generators) {
  std::vector<Move> products{identity_move(model.slots())};
  for (std::size_t next = 0; next < products.size(); ++next) {
    for (const Move& generator : generators) {
      Move product = compose(model, products[next], generator);
      const auto is_same = [&](const Move& other) { return same_effect(product, other); };
      if (std::ranges::none_of(products, is_same)) products.push_back(std::move(product));
    }
  }
  return products;
}

HeldMoves competition_moves(Cubies cubies) {
  constexpr unsigned kWide = kOuterLayer | kMiddleLayer;
  std::vector<Move> turns;
  for (const char face : kCubeFaces) {
    turns.push_back(layer_turn(cubies, {face}, face, kOuterLayer));
    turns.push_back(layer_turn(cubies, {face, 'w'}, face, kWide));
    turns.push_back(layer_turn(cubies, {static_cast<char>(face - 'A' + 'a')}, face, kWide));
  }
  // Each is a name, and the face that it turns with.
  for (const std::string_view slice : {"ML", "ED", "SF"}) {
    turns.push_back(layer_turn(cubies, {slice[0]}, slice[1], kMiddleLayer));
  }
  for (const std::string_view rotation : {"xR", "yU", "zF"}) {
    turns.push_back(layer_turn(cubies, {rotation[0]}, rotation[1], kWide | kFarLayer));
  }

  HeldMoves held{.whole = whole_cube(cubies)};
  held.rotations = all_products(held.whole, std::span(turns).last(3));
  constexpr std::uint64_t kQuarters = 4;
  for (const Move& turn : turns) {
    for (std::uint64_t times = 1; times < kQuarters; ++times) {
      held.whole.moves.push_back(power(held.whole, turn, times, kQuarters));
    }
  }
  return held;
}

}  // namespace

std::optional<Origin> cubie_showing(Cubies cubies, std::string faces) {
  for (std::size_t twist = 0; twist < faces.size(); ++twist) {
    const auto cubie = static_cast<Slot>(std::ranges::find(cubies, faces) - cubies.begin());
    if (cubie < cubies.size()) return Origin{cubie, static_cast<std::uint16_t>(twist)};
    std::ranges::rotate(faces, faces.begin() + 1);
  }
  return std::nullopt;
}

void add_cube_moves(Puzzle& cube, Cubies cubies, std::string_view faces, const MoveChoice& choice) {
  std::vector<Move> turns;
  for (const char face : faces) {
    turns.push_back(layer_turn(cubies.first(cube.model.slots()), {face}, face, kOuterLayer));
  }
  add_powers(cube.model, turns, choice);
  cube.notation.held_moves = std::make_shared<HeldMoves>(competition_moves(cubies));
}

}  // namespace strata::puzzles
