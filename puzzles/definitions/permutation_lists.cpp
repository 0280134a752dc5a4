#include <set>
#include <utility>

#include <fmt/format.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

Move listed_move(const NamedPermutation& move, std::size_t slots) {
  check_name(move.name, 0);
  const auto fault = [&](const std::string& cause) {
    return InputError(fmt::format("the move {} {}", quoted(move.name), cause));
  };
  if (move.takes.size() != slots) {
    throw fault(fmt::format("lists {} slots, but the puzzle has {}", move.takes.size(), slots));
  }
  std::vector<bool> taken(slots);
  for (const std::int64_t slot : move.takes) {
    if (slot < 0 || std::cmp_greater_equal(slot, slots)) {
      throw fault(fmt::format("lists slot {}, but slots count from 0 to {}", slot, slots - 1));
    }
    if (taken[slot]) throw fault(fmt::format("lists slot {} twice", slot));
    taken[slot] = true;
  }
  return permutation_move(move.name, {move.takes.begin(), move.takes.end()});
}

}  // namespace

Model read_permutation_lists(std::span<const NamedPermutation> moves,
                             std::vector<std::string> goal) try {
  if (moves.empty()) throw InputError("there are no moves");
  const std::size_t slots = goal.empty() ? moves.front().takes.size() : goal.size();
  if (slots == 0) throw InputError("there are no slots");
  check_slot_count(slots, 0);
  check_move_count(moves.size(), slots, 0);
  while (goal.size() < slots) goal.push_back(std::to_string(goal.size()));
  for (const std::string& label : goal) {
    check_label(label, 0);
    if (std::string_view rest = label; take_word(rest) != label) {
      throw InputError(
          fmt::format("the label {} holds a mark that separates labels", quoted(label)));
    }
  }

  Model model{.name = "permutations"};
  model.add_set("pieces", goal);
  std::set<std::string> names;
  for (const NamedPermutation& move : moves) {
    model.moves.push_back(listed_move(move, slots));
    if (!names.insert(move.name).second)
      throw InputError("two moves are called " + quoted(move.name));
  }
  return model;
} catch (const LineFault& fault) {
  throw InputError(fault.what());
}

}  // namespace strata::puzzles
