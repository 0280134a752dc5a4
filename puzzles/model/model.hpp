// The one puzzle model. Sets of slots hold labelled pieces, which may repeat and may carry a
// twist. A move permutes the slots, and is legal where its conditions hold.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace strata::puzzles {

/// Slots and labels are numbered from 0 across all sets.
using Slot = std::uint16_t;
using LabelId = std::uint16_t;

/// The numbers of so many slots, labels or points. The limits on a puzzle keep them to 16 bits.
inline auto ids_below(std::size_t count) {
  return std::views::iota(std::uint16_t{0}, static_cast<std::uint16_t>(count));
}

inline constexpr std::size_t kMaxSlots = 16384;
inline constexpr std::size_t kMaxMoves = 32768;
inline constexpr std::size_t kMaxSlotsTimesMoves = std::size_t{1} << 24;
inline constexpr unsigned kMaxTwists = 127;

struct Cell {
  LabelId label = 0;
  std::uint16_t twist = 0;
  friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// The wildcards of a goal: `?:0` has `kAnyLabel`, and `3:?` has `kAnyTwist`.
inline constexpr LabelId kAnyLabel = 0xFFFF;
inline constexpr std::uint16_t kAnyTwist = 0xFFFF;
/// The plain `?`, which any piece or hole meets.
inline constexpr Cell kAnyCell{kAnyLabel, kAnyTwist};

/// What each slot holds.
using State = std::vector<Cell>;

/// A run of slots that its pieces never leave, and the run of labels that name those pieces.
struct PieceSet {
  std::string name;
  std::size_t first_slot = 0;
  std::size_t slots = 0;
  std::size_t first_label = 0;
  std::size_t labels = 0;
  unsigned twists = 1;
};

struct Label {
  std::string name;
  /// Twists count modulo this: the set's number or a divisor of it, such as 1 if it is ignored.
  unsigned twists = 1;
};

/// Slot j takes the piece from slot `takes[j]` and turns it by `twists[j]`.
struct Move {
  /// Several moves may share a name if at most one of them is legal in any state.
  std::string name;
  std::vector<Slot> takes;
  std::vector<std::uint8_t> twists;
  /// If set, the move swaps a hole that must be in this slot with a piece that is not a hole.
  std::optional<Slot> hole;
};

/// No state has this label in this slot, so a move that would put it there is illegal.
struct Ban {
  Slot slot = 0;
  LabelId label = 0;
  friend auto operator<=>(const Ban&, const Ban&) = default;
};

/// What a move asks of the state that it starts from: that a slot holds a label, or does not.
struct Condition {
  Slot slot = 0;
  LabelId label = 0;
  bool present = true;

  bool holds_in(const State& state) const { return (state[slot].label == label) == present; }
};

/// How the slots lie on a board, for reading and drawing.
struct Grid {
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// In reading order; empty where the board has no square.
  std::vector<std::optional<Slot>> squares;
};

struct Model {
  std::string name;
  std::vector<PieceSet> sets;
  std::vector<Label> labels;
  State goal;
  /// In the order that breaks ties between shortest paths.
  std::vector<Move> moves;
  /// The label `.`. Only a model with one set and no twists has moves that need it.
  std::optional<LabelId> hole;
  std::vector<Ban> bans;
  /// A case with one state is reached from the goal, not taken to it.
  bool cases_are_targets = false;
  std::optional<Grid> grid;
  /// False once the user has replaced it.
  bool has_own_goal = true;
  /// Empty if `goal` is the only one. Otherwise the patterns of goals.hpp, sorted, and then `goal`
  /// is a state that meets one of them: it shows the pieces, and scrambles start from it.
  std::vector<State> goals;

  std::size_t slots() const { return goal.size(); }
  const PieceSet& set_of(std::size_t slot) const;
  std::optional<LabelId> find_label(const PieceSet& set, std::string_view label) const;

  /// Appends a set whose goal holds these labels, untwisted. Equal names are identical pieces.
  /// Labels are numbered by value if they are all numbers, else by first appearance; `.` is last.
  void add_set(std::string set_name, const std::vector<std::string>& goal_labels,
               unsigned twists = 1);
};

/// `1 2 ... last`
std::vector<std::string> numbered_labels(std::size_t last);

/// The state after `move`, legal or not.
State apply(const Model& model, const Move& move, const State& state);

/// Whether `test` is true of each of the move's conditions. A slide has two, and each ban gives
/// every move one, which is why they are not listed in the move.
template <class Test>
bool all_conditions(const Model& model, const Move& move, Test test) {
  if (move.hole && !(model.hole && test(Condition{*move.hole, *model.hole, true}) &&
                     test(Condition{move.takes[*move.hole], *model.hole, false}))) {
    return false;
  }
  return std::ranges::all_of(
      model.bans, [&](Ban ban) { return test(Condition{move.takes[ban.slot], ban.label, false}); });
}

/// For each label, the first label of its set that no condition tells from it. Pieces of one kind
/// can trade places without changing which moves are legal.
std::vector<LabelId> label_kinds(const Model& model);

bool is_banned(const Model& model, const State& state);
bool is_legal(const Model& model, const Move& move, const State& state);

/// Some move needs a hole.
bool has_slides(const Model& model);

/// Every move does.
bool has_only_slides(const Model& model);

/// Some piece of the set has its twist ignored.
bool ignores_a_twist(const Model& model, const PieceSet& set);

/// No move has a condition.
bool moves_are_always_legal(const Model& model);

/// How many pieces of each label the state holds.
std::vector<std::size_t> count_labels(const Model& model, const State& state);

/// No label repeats in the state, a hole's included.
bool pieces_all_differ(const Model& model, const State& state);

}  // namespace strata::puzzles
