#include "puzzles/encoding/model_graph.hpp"

#include <algorithm>
#include <bit>

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

ModelGraph::ModelGraph(const Model& model, const KeyCodec& codec, const State& typical)
    : model_(model),
      fields_(codec.fields()),
      width_(codec.width()),
      forward_(compile(Direction::forward)),
      backward_(compile(Direction::backward)),
      longest_undo_(puzzles::longest_undo(model)) {
  const std::size_t plain = forward_.need_no_hole.size();
  const auto holes = std::ranges::count_if(typical, [&](Cell c) { return c.label == model.hole; });
  const double share = static_cast<double>(holes) / static_cast<double>(model.slots());
  const auto slides = static_cast<double>(model.moves.size() - plain);
  degree_ = std::max(1.0, static_cast<double>(plain) + slides * share * (1 - share));
  if (width_ == 1 && plain == 0 && model.hole && model.bans.empty()) {
    for (const Field& field : fields_) slide_fields_ |= Word{1} << field.shift;
  }
}

ModelGraph::MoveTable ModelGraph::compile(Direction direction) const {
  MoveTable table{.by_hole = std::vector<std::vector<MoveId>>(model_.slots())};
  for (MoveId id = 0; id < model_.moves.size(); ++id) {
    const Move move =
        direction == Direction::forward ? model_.moves[id] : inverse(model_, model_.moves[id]);
    table.moves.push_back(compile(move));
    (move.hole ? table.by_hole[*move.hole] : table.need_no_hole).push_back(id);
  }
  return table;
}

ModelGraph::CompiledMove ModelGraph::compile(const Move& move) const {
  if (move.hole) return {.piece = move.takes[*move.hole], .hole = *move.hole};
  CompiledMove compiled;
  for (const PieceSet& set : model_.sets) {
    const bool mixed = ignores_a_twist(model_, set);
    for (std::size_t slot = set.first_slot; slot < set.first_slot + set.slots; ++slot) {
      const Field& to = fields_[slot];
      const Field& from = fields_[move.takes[slot]];
      const Shift own{to.mask(), static_cast<std::uint16_t>(from.word),
                      static_cast<std::uint16_t>(to.word), (to.shift - from.shift) & 63};
      // The shifts into this word are the last ones so far.
      auto shift = compiled.shifts.rbegin();
      while (shift != compiled.shifts.rend() && shift->to == own.to &&
             (shift->from != own.from || shift->rotation != own.rotation)) {
        ++shift;
      }
      if (shift != compiled.shifts.rend() && shift->to == own.to) {
        shift->mask |= own.mask;
      } else {
        compiled.shifts.push_back(own);
      }
      if (move.twists[slot] == 0) continue;
      std::vector<Turn>& turns = compiled.turns;
      if (turns.empty() || turns.back().word != to.word || turns.back().twists != set.twists ||
          turns.back().label_bits != to.label_bits) {
        turns.push_back({0, 0, set.twists, to.word, to.label_bits, to.twist_bits});
      }
      turns.back().amounts |= Word{move.twists[slot]} << to.shift;
      turns.back().ones |= Word{1} << to.shift;
      if (mixed) compiled.untwisting.push_back(static_cast<Slot>(slot));
    }
  }
  if (width_ > 1) {
    std::erase_if(compiled.shifts, [](Shift s) { return s.from == s.to && s.rotation == 0; });
    compiled.shifts.shrink_to_fit();
  }
  return compiled;
}

void ModelGraph::apply(const CompiledMove& move, const Word* state, Word* next) const {
  if (move.piece != move.hole) {
    const Field& piece = fields_[move.piece];
    const Field& hole = fields_[move.hole];
    const Word differ = piece.value_in(state) ^ hole.value_in(state);
    for (std::size_t word = 0; word < width_; ++word) next[word] = state[word];
    next[piece.word] ^= differ << piece.shift;
    next[hole.word] ^= differ << hole.shift;
    return;
  }
  if (width_ == 1) {
    Word moved = 0;
    for (const Shift& shift : move.shifts) moved |= std::rotl(*state, shift.rotation) & shift.mask;
    *next = moved;
  } else {
    std::copy_n(state, width_, next);
    for (const Shift& shift : move.shifts) {
      next[shift.to] ^=
          (std::rotl(state[shift.from], shift.rotation) ^ state[shift.to]) & shift.mask;
    }
  }
  for (const Turn& turn : move.turns) {
    // Moved down over the label, each twist has a spare bit above it for the carry.
    const Word mask = (turn.ones << turn.bits) - turn.ones;
    const Word sums = (next[turn.word] >> turn.label_bits & mask) + turn.amounts;
    const Word wraps = (sums + turn.ones * ((Word{1} << turn.bits) - turn.twists)) >> turn.bits;
    const Word twists = sums - (wraps & turn.ones) * turn.twists;
    next[turn.word] = (next[turn.word] & ~(mask << turn.label_bits)) | twists << turn.label_bits;
  }
  for (const Slot slot : move.untwisting) {
    const Field& field = fields_[slot];
    const Cell cell = field.cell_in(next);
    const unsigned twists = model_.labels[cell.label].twists;
    if (cell.twist < twists) continue;
    const auto shown = static_cast<std::uint16_t>(twists == 1 ? 0 : cell.twist % twists);
    next[field.word] ^= field.placed(cell) ^ field.placed({cell.label, shown});
  }
}

bool ModelGraph::is_hole(std::size_t slot, const Word* state) const {
  return fields_[slot].cell_in(state).label == model_.hole;
}

bool ModelGraph::is_banned(const Word* state) const {
  return std::ranges::any_of(
      model_.bans, [&](Ban ban) { return fields_[ban.slot].cell_in(state).label == ban.label; });
}

/// Compares every field with the hole at once.
std::optional<Slot> ModelGraph::only_hole(Word state) const {
  const unsigned bits = fields_[0].bits();
  const Word differ = state ^ slide_fields_ * *model_.hole;
  const Word tops = slide_fields_ << (bits - 1);
  const Word holes = ~(((differ & ~tops) + (tops - slide_fields_)) | differ) & tops;
  if (!std::has_single_bit(holes)) return std::nullopt;
  return static_cast<Slot>(static_cast<unsigned>(std::countr_zero(holes)) / bits);
}

void ModelGraph::add_slides(const MoveTable& table, const Word* state,
                            std::vector<MoveId>& legal) const {
  for (std::size_t slot = 0; slot < fields_.size(); ++slot) {
    if (!is_hole(slot, state)) continue;
    for (const MoveId id : table.by_hole[slot]) {
      if (!is_hole(table.moves[id].piece, state)) legal.push_back(id);
    }
  }
}

void ModelGraph::neighbours(const Word* state, Direction direction, detail::Neighbours& out) const {
  const MoveTable& table = direction == Direction::forward ? forward_ : backward_;
  const auto add_all = [&](const std::vector<MoveId>& legal) {
    for (const MoveId id : legal) {
      Word* next = out.add(id);
      apply(table.moves[id], state, next);
      if (!model_.bans.empty() && is_banned(next)) out.drop_last();
    }
  };
  if (table.need_no_hole.size() == table.moves.size()) {
    add_all(table.need_no_hole);
  } else if (const auto hole = slide_fields_ != 0 ? only_hole(*state) : std::nullopt) {
    add_all(table.by_hole[*hole]);
  } else {
    thread_local std::vector<MoveId> legal;
    legal = table.need_no_hole;
    add_slides(table, state, legal);
    std::ranges::sort(legal);
    add_all(legal);
  }
}

}  // namespace strata::puzzles
