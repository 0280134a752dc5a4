#include "puzzles/bounds/twisty/piece_places.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "puzzles/model/moves.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

template <class Permutation>
bool is_odd_in(const Model& model, const StickerPuzzle& puzzle, Slot orbit,
               const Permutation& permutation) {
  return is_odd_on(model.set_of(orbit), permutation,
                   [&](Slot slot) { return puzzle.orbit_of(slot) == orbit; });
}

std::optional<Slot> find_odd_orbit(const Model& model, const StickerPuzzle& puzzle) {
  for (const std::vector<Slot>& orbit : slot_orbits(model)) {
    const auto is_unique = [&](Slot slot) { return puzzle.kind_of(puzzle.full, slot) == slot; };
    const auto is_odd = [&](const Move& move) { return is_odd_in(model, puzzle, orbit[0], move); };
    if (std::ranges::all_of(orbit, is_unique) && std::ranges::all_of(model.moves, is_odd)) {
      return orbit[0];
    }
  }
  return std::nullopt;
}

}  // namespace

PiecePlaces::PiecePlaces(std::shared_ptr<const Model> model, const StickerPuzzle& puzzle)
    : model_(std::move(model)),
      puzzle_(puzzle),
      codec_(*model_),
      odd_orbit_(find_odd_orbit(*model_, puzzle)) {
  for (Sticker place = 0; place < puzzle.stickers.size(); ++place) {
    untwists_.push_back(static_cast<Place>(puzzle.stickers.untwist(place)));
  }
}

bool PiecePlaces::locate(const detail::Word* key, Place* places) const {
  const auto sorted = [&](const State& cells) {
    std::vector<std::array<Slot, 3>> pieces;
    pieces.reserve(cells.size());
    for (const Cell& cell : cells) {
      const auto slot = static_cast<Slot>(pieces.size());
      pieces.push_back({puzzle_.orbit_of(slot), cell.label, slot});
    }
    std::ranges::sort(pieces);
    return pieces;
  };
  const State state = codec_.unpack(key);
  const auto homes = sorted(model_->goal);
  const Stickers& stickers = puzzle_.stickers;
  for (std::size_t i = 0; const auto [orbit, label, slot] : sorted(state)) {
    const auto [home_orbit, home_label, home] = homes[i++];
    if (orbit != home_orbit || label != home_label) return false;
    const unsigned twist = state[slot].twist + stickers.twists(slot) - model_->goal[home].twist;
    places[home] = static_cast<Place>(stickers.twisted(stickers.first(slot), twist));
  }
  return true;
}

bool PiecePlaces::is_solved(const Place* places) const {
  for (std::size_t piece = 0; piece < puzzle_.slots; ++piece) {
    if (puzzle_.full[places[piece]] != puzzle_.full[puzzle_.stickers.first(piece)]) return false;
  }
  return true;
}

bool PiecePlaces::is_odd(const Place* places) const {
  std::vector<Origin> origins(puzzle_.slots);
  for (const Slot piece : ids_below(puzzle_.slots)) {
    origins[puzzle_.stickers.slot_of(places[piece])] = {piece};
  }
  return is_odd_in(*model_, puzzle_, odd_orbit_.value(), origins);
}

}  // namespace strata::puzzles
