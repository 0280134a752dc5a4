#include "puzzles/definitions/tws/tws_blocks.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

/// What a block says about one set. Each row has a word for every slot.
struct SetRows {
  std::optional<TwsLine> pieces;
  std::optional<TwsLine> twists;
};

/// A set's name may begin with a digit too. It is alone on its line, as only a row of one slot is.
bool is_tws_row(const TwsLine& line, const TwsSets& sets, std::size_t slots) {
  const std::string_view word = line.words.front();
  const bool may_be_row =
      slots == 1 && word.find_first_not_of("0123456789?") == std::string_view::npos;
  if (line.words.size() == 1 && !may_be_row && sets.index_by_name.contains(word)) return false;
  const char first = word.front();
  return first == '?' || first == '-' || (first >= '0' && first <= '9');
}

void add_tws_row(SetRows& rows, TwsLine line, std::size_t slots) {
  if (rows.twists) throw LineFault(line.number, "a set has only two rows: pieces and twists");
  if (line.words.size() != slots) {
    throw LineFault(line.number, "expected {} numbers, found {}", slots, line.words.size());
  }
  (rows.pieces ? rows.twists : rows.pieces) = std::move(line);
}

/// One entry for each set, mentioned or not.
std::vector<SetRows> read_set_rows(TwsLines& lines, const TwsLine& opening, const TwsSets& sets) {
  std::vector<SetRows> block(sets.all.size());
  std::size_t set = 0;
  std::size_t name_line = 0;
  while (true) {
    std::optional<TwsLine> line = lines.next_within(opening);
    if (line && is_tws_row(*line, sets, name_line == 0 ? 0 : sets.all[set].slots)) {
      if (name_line == 0) throw LineFault(line->number, "a set's name must come before its rows");
      add_tws_row(block[set], std::move(*line), sets.all[set].slots);
      continue;
    }
    if (name_line != 0 && !block[set].pieces) throw LineFault(name_line, "this set has no rows");
    if (!line) return block;

    const std::string_view name = line->words.front();
    name_line = line->number;
    if (line->words.size() > 1) {
      throw LineFault(name_line,
                      "expected End, or a set's name alone on its line, but found {} and more",
                      quoted(name));
    }
    set = sets.index_of(name, name_line);
    if (block[set].pieces) throw LineFault(name_line, "the set {} appears twice", quoted(name));
  }
}

/// The older keywords count from 1, and the newer ones from 0.
unsigned first_tws_number(const TwsLine& opening) {
  const std::string_view keyword = opening.words.front();
  return keyword == "Solved" || keyword == "Move" || keyword == "Scramble" ? 1 : 0;
}

unsigned tws_piece_at(const TwsLine& row, std::size_t slot, unsigned first) {
  if (row.words[slot] == "?") return TwsSet::kUnknownPiece;
  return row.number_at(slot, first, TwsSet::kUnknownPiece - 1, "a piece") - first;
}

/// Empty for a `?` that has a twist to ignore.
std::optional<unsigned> tws_twist_at(const SetRows& rows, std::size_t slot, unsigned twists) {
  if (!rows.twists) return 0;
  if (rows.twists->words[slot] != "?")
    return rows.twists->number_at(slot, 0, twists - 1, "a twist");
  return twists == 1 ? std::optional(0U) : std::nullopt;
}

std::vector<GoalPiece> tws_goal_pieces(const SetRows& rows, unsigned first, const TwsSet& set) {
  std::vector<GoalPiece> goal;
  for (unsigned slot = 0; slot < set.slots; ++slot) {
    const unsigned piece = rows.pieces ? tws_piece_at(*rows.pieces, slot, first) : slot;
    const std::optional<unsigned> twist = tws_twist_at(rows, slot, set.twists);
    goal.push_back({piece, twist.value_or(0), twist ? set.twists : 1});
  }
  return goal;
}

Cell scrambled_cell(const SetRows& rows, std::size_t slot, unsigned first, const TwsSet& set,
                    const Model& model) {
  const unsigned piece = tws_piece_at(*rows.pieces, slot, first);
  const auto found = std::ranges::lower_bound(set.pieces, piece);
  const std::string_view word = rows.pieces->words[slot];
  if (found == set.pieces.end() || *found != piece) {
    throw LineFault(rows.pieces->number, "unknown label {}", quoted(word));
  }
  const LabelId label = set.labels[found - set.pieces.begin()];
  const std::optional<unsigned> twist = tws_twist_at(rows, slot, set.twists);
  const unsigned twists = model.labels[label].twists;
  const bool counts = twists > 1 || set.twists == 1;
  if (rows.twists && twist.has_value() != counts) {
    throw LineFault(rows.twists->number, "the twist of piece {} must be {}, as in the goal",
                    quoted(word), counts ? "a number" : "'?'");
  }
  return {label, static_cast<std::uint16_t>(twist.value_or(0) % twists)};
}

}  // namespace

std::size_t TwsSets::index_of(std::string_view name, std::size_t line) const {
  const auto found = index_by_name.find(name);
  if (found == index_by_name.end()) throw LineFault(line, "unknown set {}", quoted(name));
  return found->second;
}

std::optional<std::string> add_goal_set(const std::string& name, std::span<const GoalPiece> goal,
                                        unsigned first, TwsSet& set, Model& model) {
  std::vector<std::string> names;
  for (const GoalPiece& each : goal) {
    names.push_back(each.piece == TwsSet::kUnknownPiece ? "?" : std::to_string(each.piece + first));
  }
  model.add_set(name, names, set.twists);

  std::map<unsigned, LabelId> label_of_piece;
  for (std::size_t slot = 0; slot < set.slots; ++slot) {
    const auto [piece, twist, twists] = goal[slot];
    Cell& cell = model.goal[model.sets.back().first_slot + slot];
    Label& label = model.labels[cell.label];
    if (!label_of_piece.emplace(piece, cell.label).second && label.twists != twists)
      return label.name;
    label.twists = twists;
    cell.twist = static_cast<std::uint16_t>(twist);
  }
  for (const auto& [piece, label] : label_of_piece) {
    set.pieces.push_back(piece);
    set.labels.push_back(label);
  }
  return std::nullopt;
}

void read_tws_goal(TwsLines& lines, const TwsLine& opening, TwsSets& sets, Model& model) {
  const std::vector<SetRows> block = read_set_rows(lines, opening, sets);
  std::vector<std::string> names(block.size());
  for (const auto& [name, index] : sets.index_by_name) names[index] = name;
  for (std::size_t index = 0; index < block.size(); ++index) {
    const unsigned first = first_tws_number(opening);
    const std::vector<GoalPiece> goal = tws_goal_pieces(block[index], first, sets.all[index]);
    if (const auto name = add_goal_set(names[index], goal, first, sets.all[index], model)) {
      throw LineFault(block[index].twists->number,
                      "either every piece {} has the twist '?', or none has", *name);
    }
  }
}

Move read_tws_move(TwsLines& lines, const TwsLine& opening, const TwsSets& sets,
                   const Model& model) {
  const std::vector<SetRows> block = read_set_rows(lines, opening, sets);
  const unsigned first = first_tws_number(opening);
  const bool twists_by_source = opening.words.front() == "Move";
  Move move = identity_move(model.slots(), std::string(opening.words[1]));
  for (std::size_t index = 0; index < block.size(); ++index) {
    const auto& [sources, twists] = block[index];
    const PieceSet& set = model.sets[index];
    if (!sources) continue;
    std::vector<bool> taken(set.slots);
    for (std::size_t slot = 0; slot < set.slots; ++slot) {
      const unsigned source =
          sources->number_at(slot, first, set.slots - 1 + first, "a slot") - first;
      if (taken[source]) {
        throw LineFault(sources->number, "slot {} appears twice in this move", source + first);
      }
      taken[source] = true;
      move.takes[set.first_slot + slot] = static_cast<Slot>(set.first_slot + source);
      if (!twists) continue;
      move.twists[set.first_slot + slot] = static_cast<std::uint8_t>(
          twists->number_at(twists_by_source ? source : slot, 0, set.twists - 1, "a twist"));
    }
  }
  return move;
}

void read_tws_state(TwsLines& lines, const TwsLine& opening, const TwsSets& sets,
                    const Model& model, State& state) {
  const std::vector<SetRows> block = read_set_rows(lines, opening, sets);
  const unsigned first = first_tws_number(opening);
  state.resize(model.slots());
  for (std::size_t index = 0; index < block.size(); ++index) {
    const std::size_t start = model.sets[index].first_slot;
    for (std::size_t slot = 0; slot < sets.all[index].slots; ++slot) {
      state[start + slot] = block[index].pieces
                                ? scrambled_cell(block[index], slot, first, sets.all[index], model)
                                : Cell{model.goal[start + slot].label, 0};
    }
  }
}

}  // namespace strata::puzzles
