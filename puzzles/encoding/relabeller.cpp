#include "puzzles/encoding/relabeller.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "puzzles/encoding/pieces/piece_space.hpp"

namespace strata::puzzles {

Relabeller::Relabeller(const Model& model, const KeyCodec& codec)
    : model_(model), codec_(codec), kind_of_(model.labels.size()), images_(model.labels.size()) {
  const std::vector<LabelId> alike = label_kinds(model);
  std::map<std::pair<LabelId, unsigned>, std::vector<Cell>> kinds;
  std::vector<bool> seen(model.labels.size());
  const auto add = [&](Cell cell) {
    if (seen[cell.label]) return;
    seen[cell.label] = true;
    kinds[{alike[cell.label], model.labels[cell.label].twists}].push_back(cell);
  };
  std::ranges::for_each(model.goal, add);
  for (std::size_t label = 0; label < seen.size(); ++label) add({static_cast<LabelId>(label)});
  for (const auto& [kind, cells] : kinds) {
    for (const Cell cell : cells) {
      kind_of_[cell.label] = static_cast<std::uint32_t>(first_name_of_kind_.size());
    }
    first_name_of_kind_.push_back(static_cast<std::uint32_t>(names_.size()));
    names_.insert(names_.end(), cells.begin(), cells.end());
  }
}

Word Relabeller::renamed(const Field& field, Cell cell) const {
  const Image& image = images_[cell.label];
  if (field.twist_bits == 0) return field.placed({image.label});
  const unsigned twist = (cell.twist + image.added_twist) % model_.labels[cell.label].twists;
  return field.placed({image.label, static_cast<std::uint16_t>(twist)});
}

bool Relabeller::relabel(const Word* anchor, const Word* other, Word* new_anchor, Word* new_other) {
  next_name_of_kind_ = first_name_of_kind_;
  std::fill_n(new_anchor, codec_.width(), 0);
  std::fill_n(new_other, codec_.width(), 0);
  for (const Field& field : codec_.fields()) {
    const Cell cell = field.cell_in(anchor);
    if (Image& image = images_[cell.label]; image.unmatched++ == 0) {
      const Cell name = names_[next_name_of_kind_[kind_of_[cell.label]]++];
      image.label = name.label;
      image.added_twist =
          static_cast<std::uint16_t>(name.twist + model_.labels[name.label].twists - cell.twist);
    }
    new_anchor[field.word] |= renamed(field, cell);
  }
  for (const Field& field : codec_.fields()) {
    const Cell cell = field.cell_in(other);
    if (images_[cell.label].unmatched-- == 0) {
      std::ranges::fill(images_, Image{});
      return false;
    }
    new_other[field.word] |= renamed(field, cell);
  }
  return true;
}

PairRelabeller::PairRelabeller(const ModelSpace& space)
    : of_labels_(space.model(), space.codec()), pieces_(space.pieces()) {
  if (pieces_ == nullptr) return;
  of_pieces_.emplace(pieces_->space().model(), pieces_->space().codec());
  keys_.fill(std::vector<Word>(pieces_->space().codec().width()));
}

bool PairRelabeller::relabel(const Word* anchor, const Word* other, Word* new_anchor,
                             Word* new_other) {
  if (!of_pieces_ || !pieces_->model().to_pieces(anchor, keys_[0].data()) ||
      !pieces_->model().to_pieces(other, keys_[1].data())) {
    return of_labels_.relabel(anchor, other, new_anchor, new_other);
  }
  if (!of_pieces_->relabel(keys_[0].data(), keys_[1].data(), keys_[2].data(), keys_[3].data()))
    return false;
  pieces_->model().to_stickers(keys_[2].data(), new_anchor);
  pieces_->model().to_stickers(keys_[3].data(), new_other);
  return true;
}

}  // namespace strata::puzzles
