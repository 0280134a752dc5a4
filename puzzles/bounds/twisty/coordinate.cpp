#include "puzzles/bounds/twisty/coordinate.hpp"

#include <bit>
#include <cmath>

#include "engine/core/invariant.hpp"
#include "engine/methods/hashed/state_map.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// For each orbit, the commonest kind of piece whose twist tells nothing, if there is one.
std::vector<std::size_t> implied_kinds(const StickerPuzzle& puzzle, const Colouring& colouring) {
  std::vector<std::size_t> counts(puzzle.slots + 1);
  std::vector<std::size_t> implied(puzzle.slots, puzzle.slots);
  for (std::size_t slot = 0; slot < puzzle.slots; ++slot) {
    if (puzzle.twists_seen(colouring, slot) != puzzle.twists_seen(puzzle.blank, slot)) continue;
    const Slot kind = puzzle.kind_of(colouring, slot);
    std::size_t& commonest = implied[puzzle.orbit_of(slot)];
    if (++counts[kind] > counts[commonest]) commonest = kind;
  }
  return implied;
}

}  // namespace

PatternHash::PatternHash(const StickerPuzzle& puzzle, const Colouring& colouring,
                         const Symmetry& symmetry)
    : stickers_(puzzle.stickers.size()) {
  const Stickers& stickers = puzzle.stickers;
  const std::vector<std::size_t> implied = implied_kinds(puzzle, colouring);
  for (std::size_t piece = 0; piece < puzzle.slots; ++piece) {
    const Slot image = symmetry.slots[piece];
    if (puzzle.kind_of(colouring, image) == implied[puzzle.orbit_of(image)]) continue;
    pieces_.push_back(static_cast<Slot>(piece));
    for (Sticker place = 0; place < stickers.size(); ++place) {
      std::uint64_t& term = terms_.emplace_back();
      if (puzzle.orbit_of(stickers.slot_of(place)) != puzzle.orbit_of(piece)) continue;
      for (unsigned twist = 0; twist < stickers.twists(piece); ++twist) {
        const Sticker colour = colouring[symmetry.stickers[stickers.first(piece) + twist]];
        term += Random(colour, symmetry.stickers[stickers.twisted(place, twist)]).next();
      }
    }
  }
}

std::vector<std::uint64_t> PatternHash::terms(const StickerPuzzle& puzzle, bool of_inverse) const {
  const Stickers& stickers = puzzle.stickers;
  std::vector<std::uint64_t> all(puzzle.slots * stickers_);
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const Slot piece = pieces_[i];
    for (Sticker place = 0; place < stickers_; ++place) {
      const Slot slot = stickers.slot_of(place);
      if (puzzle.orbit_of(slot) != puzzle.orbit_of(piece)) continue;
      const std::size_t at =
          of_inverse ? slot * stickers_ + stickers.first(piece) + stickers.untwist(place)
                     : piece * stickers_ + place;
      all[at] = terms_[i * stickers_ + place];
    }
  }
  return all;
}

Coordinate::Coordinate(const StickerPuzzle& puzzle, const Colouring& colouring)
    : moves_(puzzle.moves.size()) {
  list(puzzle, colouring);
  make_perfect_hash();
}

void Coordinate::list(const StickerPuzzle& puzzle, const Colouring& colouring) {
  const auto most = static_cast<std::size_t>(std::round(puzzle.arrangements(colouring)));
  detail::StateMap known(1, 2 * most);
  after_.reserve(most * moves_);
  const PatternHash hash_of(puzzle, colouring, puzzle.symmetries[0]);
  const std::size_t pieces = hash_of.pieces().size();
  std::vector<Sticker> places;
  const auto number = [&](auto place_of) {
    const std::uint64_t* hash = &hashes_.emplace_back(hash_of(place_of));
    if (const std::uint32_t value = known.find(hash); value != detail::StateMap::kAbsent) {
      hashes_.pop_back();
      return static_cast<Value>(value);
    }
    detail::invariant(size() <= most, "a pattern has no more states than arrangements");
    const auto value = static_cast<Value>(size() - 1);
    known.insert(hash, value);
    for (std::size_t i = 0; i < pieces; ++i) places.push_back(place_of(i));
    return value;
  };
  number([&](std::size_t i) { return puzzle.stickers.first(hash_of.pieces()[i]); });
  for (std::size_t value = 0; value < size(); ++value) {
    for (const std::vector<Sticker>& move : puzzle.moves) {
      after_.push_back(number([&](std::size_t i) { return move[places[value * pieces + i]]; }));
    }
  }

  // Were two states to share a hash, which about one coordinate in 10^10 would suffer, the moves
  // would not permute the values.
  for (std::size_t move = 0; move < moves_; ++move) {
    std::uint64_t difference = 0;
    for (std::size_t value = 0; value < size(); ++value) {
      difference += hashes_[value] - hashes_[after(value, move)];
    }
    detail::invariant(difference == 0, "a move permutes a coordinate's values");
  }
}

void Coordinate::make_perfect_hash() {
  pilots_.resize(std::bit_ceil(size() / 2 + 1));
  values_.resize(2 * size());
  detail::invariant(choose_pilots(hashes_, pilots_, values_.size()),
                    "some pilot suits each bucket");
  for (std::size_t value = 0; value < size(); ++value) {
    values_[spot_of(hashes_[value], pilots_, values_.size())] = static_cast<Value>(value);
  }
}

double Coordinate::bytes_for(double size, std::size_t moves) {
  return size * static_cast<double>((moves + 3) * sizeof(Value) + 2 * sizeof(std::uint64_t));
}

std::vector<Coordinate::Value> Coordinate::images(const Symmetry& symmetry) const {
  // Values are numbered as they were reached, so each has its image before it is read.
  std::vector<Value> images(size());
  for (std::size_t value = 0, known = 1; known < size(); ++value) {
    for (std::size_t move = 0; move < moves_; ++move) {
      if (after(value, move) == known) images[known++] = after(images[value], symmetry.moves[move]);
    }
  }
  return images;
}

}  // namespace strata::puzzles
