#include "puzzles/encoding/pieces/piece_model.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "puzzles/model/moves.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {

PieceModel::Colours PieceModel::Block::colours_in(const Word* key) const {
  Colours colours = 0;
  for (const Field& sticker : stickers) colours = colours << sticker.bits() | sticker.value_in(key);
  return colours;
}

PieceModel::PieceModel(const Model& stickers, const KeyCodec& codec, const State& root,
                       std::span<const BlockOrbit> orbits)
    : fixed_mask_(codec.width(), ~Word{0}), fixed_(codec.pack(root)) {
  model_.name = stickers.name;
  std::vector<std::vector<Colours>> by_label;
  for (const BlockOrbit& orbit : orbits) {
    for (auto& colours : add_set(orbit, codec, fixed_.data())) by_label.push_back(colours);
  }
  add_moves(stickers, orbits);

  const KeyCodec piece_codec(model_);
  for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
    blocks_[slot].piece = piece_codec.fields()[slot];
    for (const Field& field : blocks_[slot].stickers) fixed_mask_[field.word] &= ~field.mask();
  }
  for (std::size_t word = 0; word < fixed_.size(); ++word) fixed_[word] &= fixed_mask_[word];

  for (const PieceSet& set : model_.sets) {
    const Field& field = blocks_[set.first_slot].piece;
    Looks& looks = looks_.emplace_back(Looks{std::vector<Colours>(std::size_t{1} << field.bits()),
                                             detail::StateMap(1, 2 * set.labels * set.twists)});
    for (Cell cell{field.first_label}; cell.label < set.first_label + set.labels; ++cell.label) {
      for (unsigned twist = 0; twist < model_.labels[cell.label].twists; ++twist) {
        cell.twist = static_cast<std::uint16_t>(twist);
        const auto value = static_cast<std::uint32_t>(field.placed(cell) >> field.shift);
        looks.colours[value] = by_label[cell.label][cell.twist];
        looks.values.insert(&looks.colours[value], value);
      }
    }
  }
}

/// Returns the colours of each new label at each twist that shows. A piece with twist t has on
/// side s what it had on side s + t when it was first met.
std::vector<std::vector<PieceModel::Colours>> PieceModel::add_set(const BlockOrbit& orbit,
                                                                  const KeyCodec& codec,
                                                                  const Word* root) {
  std::vector<std::vector<Colours>> by_label;
  std::map<Colours, Cell> known;
  State goal;
  for (const std::vector<Slot>& slots : orbit.blocks) {
    Block block{.set = model_.sets.size()};
    for (const Slot slot : slots) block.stickers.push_back(codec.fields()[slot]);
    blocks_.push_back(block);
    if (!known.contains(block.colours_in(root))) {
      Cell cell{static_cast<LabelId>(model_.labels.size() + by_label.size())};
      std::vector<Colours>& own = by_label.emplace_back();
      for (; known.emplace(block.colours_in(root), cell).second; ++cell.twist) {
        own.push_back(block.colours_in(root));
        for (auto ring = block.stickers.begin(); ring != block.stickers.end();
             ring += orbit.twists) {
          std::rotate(ring, ring + 1, ring + orbit.twists);
        }
      }
    }
    goal.push_back(known.at(blocks_.back().colours_in(root)));
  }
  model_.sets.push_back({.first_slot = model_.slots(),
                         .slots = goal.size(),
                         .first_label = model_.labels.size(),
                         .labels = by_label.size(),
                         .twists = orbit.twists});
  model_.goal.insert(model_.goal.end(), goal.begin(), goal.end());
  for (const std::vector<Colours>& own : by_label) {
    model_.labels.push_back(
        {std::to_string(model_.labels.size()), static_cast<unsigned>(own.size())});
  }
  return by_label;
}

void PieceModel::add_moves(const Model& stickers, std::span<const BlockOrbit> orbits) {
  std::vector<Slot> firsts;
  std::vector<Origin> sides(stickers.slots());
  for (const BlockOrbit& orbit : orbits) {
    for (const std::vector<Slot>& block : orbit.blocks) {
      for (unsigned side = 0; side < orbit.twists; ++side) {
        set_origin(sides, block[side], static_cast<Slot>(firsts.size()), side);
      }
      firsts.push_back(block[0]);
    }
  }
  for (const Move& move : stickers.moves) {
    Move& own = model_.moves.emplace_back(identity_move(firsts.size(), move.name));
    for (std::size_t slot = 0; slot < firsts.size(); ++slot) {
      const Origin from = sides[move.takes[firsts[slot]]];
      set_origin(own, slot, from.slot, from.twist);
    }
  }
}

bool PieceModel::to_pieces(const Word* stickers, Word* pieces) const {
  for (std::size_t word = 0; word < fixed_.size(); ++word) {
    if ((stickers[word] & fixed_mask_[word]) != fixed_[word]) return false;
  }
  std::fill_n(pieces, blocks_.back().piece.word + 1, 0);
  for (const Block& block : blocks_) {
    const Colours colours = block.colours_in(stickers);
    const std::uint32_t value = looks_[block.set].values.find(&colours);
    if (value == detail::StateMap::kAbsent) return false;
    pieces[block.piece.word] |= Word{value} << block.piece.shift;
  }
  return true;
}

void PieceModel::to_stickers(const Word* pieces, Word* stickers) const {
  std::ranges::copy(fixed_, stickers);
  for (const Block& block : blocks_) {
    Colours colours = looks_[block.set].colours[block.piece.value_in(pieces)];
    std::for_each(block.stickers.rbegin(), block.stickers.rend(), [&](const Field& sticker) {
      stickers[sticker.word] |= colours << sticker.shift & sticker.mask();
      colours >>= sticker.bits();
    });
  }
}

}  // namespace strata::puzzles
