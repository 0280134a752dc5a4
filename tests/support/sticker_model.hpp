// Small seeded puzzles of pieces, written out as their stickers.
#pragma once

#include <array>
#include <numeric>
#include <string>
#include <vector>

#include "tests/support/random_model.hpp"

namespace strata::testing {

/// Each piece gets `rings` stickers for each twist, in shuffled slots, and two more never move.
/// With fewer `colours` than stickers, some pieces look alike or hide their twist.
inline puzzles::Model as_stickers(const puzzles::Model& pieces, puzzles::Random& random,
                                  unsigned rings = 1, std::uint64_t colours = 0) {
  std::vector<std::size_t> firsts{0};
  for (std::size_t slot = 0; slot < pieces.slots(); ++slot) {
    firsts.push_back(firsts.back() + std::size_t{rings} * pieces.set_of(slot).twists);
  }
  std::vector<puzzles::Slot> places(firsts.back() + 2);
  std::iota(places.begin(), places.end(), puzzles::Slot{0});
  random.shuffle(std::span(places));

  puzzles::Model model{.name = pieces.name, .cases_are_targets = pieces.cases_are_targets};
  for (const puzzles::Move& move : pieces.moves) {
    model.moves.push_back(puzzles::identity_move(places.size(), move.name));
  }
  std::vector<std::string> goal(places.size(), "fixed");
  for (std::size_t slot = 0; slot < pieces.slots(); ++slot) {
    const puzzles::Cell cell = pieces.goal[slot];
    const std::size_t twists = pieces.set_of(slot).twists;
    for (std::size_t i = 0; i < rings * twists; ++i) {
      const std::size_t ring = i / twists;
      const std::size_t side = (i + cell.twist) % pieces.labels[cell.label].twists;
      const std::size_t look = (cell.label * twists + side) * rings + ring;
      goal[places[firsts[slot] + i]] = std::to_string(colours > 0 ? look % colours : look);
      for (std::size_t id = 0; id < model.moves.size(); ++id) {
        const puzzles::Move& move = pieces.moves[id];
        model.moves[id].takes[places[firsts[slot] + i]] =
            places[firsts[move.takes[slot]] + ring * twists + (i + move.twists[slot]) % twists];
      }
    }
  }
  model.add_set("stickers", goal);
  return model;
}

inline puzzles::Model partly_twisted_model(std::uint64_t seed) {
  puzzles::Model model = ModelMaker(seed).set("123", 6).turns(2).model();
  model.labels[0].twists = 2;
  model.labels[1].twists = seed % 2 == 0 ? 3 : 2;
  model.labels[2].twists = std::array{1U, 2U, 6U}[seed % 3];
  return model;
}

inline constexpr std::uint64_t kStickerShapes = 7;

/// Has at most 4,000 states. Seeds in a row run through all the shapes.
inline puzzles::Model random_stickers(std::uint64_t seed) {
  ModelMaker make(seed);
  puzzles::Random random(seed, 9);
  switch (seed % kStickerShapes) {
    case 0:
      return as_stickers(make.set("12345", 2).turns(3).model(), random);
    case 1:
      return as_stickers(make.set("123456").turns(3).model(), random, 2);
    case 2:
      return as_stickers(make.set("1123", 3).turns(2).model(), random, 1, 4);
    case 3:
      return as_stickers(make.set("aab", 2).set("1234").turns(2).model(), random, 2, 5);
    case 4:
      return as_stickers(make.set("1234", 3).ignoring_a_twist().turns(2).model(), random, 1, 4);
    case 5:
      return as_stickers(make.set("12345", 2).turns(3).model(), random, 1, 5);
    default:
      return as_stickers(partly_twisted_model(seed), random, 1, 4);
  }
}

}  // namespace strata::testing
