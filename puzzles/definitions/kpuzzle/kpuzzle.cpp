#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "puzzles/definitions/formats.hpp"
#include "puzzles/definitions/kpuzzle/json_tree.hpp"
#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/tws/tws_puzzle.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/notation/scramble_grammar.hpp"

namespace strata::puzzles {
namespace {

/// One number for each slot, or zeros if the list is left out.
template <class Read>
std::vector<unsigned> slot_values(const JsonValue* list, std::size_t slots, Read read) {
  if (list == nullptr) return std::vector<unsigned>(slots);
  if (list->as_list().size() != slots) {
    list->refuse(fmt::format("has {} numbers, but numPieces is {}", list->children.size(), slots));
  }
  std::vector<unsigned> numbers;
  numbers.reserve(slots);
  for (const JsonValue& each : list->children) numbers.push_back(read(each));
  return numbers;
}

std::vector<unsigned> slot_numbers(const JsonValue* list, std::size_t slots, std::size_t most) {
  return slot_values(list, slots, [&](const JsonValue& each) { return each.as_number(0, most); });
}

std::vector<unsigned> slot_twists(const JsonValue* list, std::size_t slots, unsigned twists) {
  return slot_values(list, slots, [&](const JsonValue& each) { return each.as_twist(twists); });
}

/// Each blank or mark may start a move or a group.
std::size_t alg_steps(std::string_view text) {
  return 1 +
         std::ranges::count_if(text, [](char each) { return is_one_of(each, " \t\r\n()[]{},:"); });
}

Move read_derived_move(const Model& model, const JsonValue& entry, const MoveNames& names,
                       const MoveNames::Lookup& lookup) try {
  return compose_scramble(
      model, entry.text, names.vocabulary(),
      [&](std::string_view word, Move& storage) -> const Move& { return storage = lookup(word); });
} catch (const InputError& error) {
  throw LineFault(entry.line, "{} in {}", error.what(), quoted(entry.text));
}

class KPuzzleReader {
 public:
  KPuzzleReader(const JsonValue& file, const std::string& default_name) : file_(file) {
    model_.name = default_name;
    notation_.moves.allow_any_amount();
  }

  Puzzle read(const MoveChoice& choice) && {
    if (const JsonValue* name = file_.find("name"); name != nullptr && !name->as_text().empty()) {
      check_name(name->text, name->line);
      model_.name = name->text;
    }
    const JsonValue& orbits = file_.at("orbits");
    if (orbits.kind == JsonValue::Kind::object) {
      orbits.refuse("must be a list: this is an older form, which cubing.js no longer reads");
    }
    if (orbits.as_list().empty()) orbits.refuse("is empty");
    const JsonValue& pattern = file_.at("defaultPattern");
    for (const JsonValue& orbit : orbits.children) add_orbit(orbit, pattern);

    const JsonValue& moves = file_.at("moves");
    if (moves.as_object().empty()) moves.refuse("is empty");
    for (const JsonValue& move : moves.children) add_move(move);
    if (const JsonValue* derived = file_.find("derivedMoves")) {
      for (const JsonValue& move : derived->as_object()) add_derived(move);
    }
    return finish_definition(std::move(model_), std::move(notation_), choice);
  }

 private:
  void add_orbit(const JsonValue& orbit, const JsonValue& pattern) {
    const JsonValue& name = orbit.at("orbitName");
    check_name(name.as_text(), name.line);
    TwsSets& sets = notation_.sets;
    if (!sets.index_by_name.emplace(name.text, sets.all.size()).second) {
      name.refuse("repeats " + quoted(name.text));
    }
    TwsSet& set = sets.all.emplace_back();
    set.slots = orbit.at("numPieces").as_number(1, kMaxSlots);
    set.twists = orbit.at("numOrientations").as_number(1, kMaxTwists);
    check_slot_count(model_.slots() + set.slots, orbit.line);
    add_goal(pattern.at(name.text), set);
  }

  void add_goal(const JsonValue& part, TwsSet& set) {
    part.allow_only({"pieces", "orientation", "orientationMod"});
    const auto pieces = slot_numbers(&part.at("pieces"), set.slots, TwsSet::kUnknownPiece - 1);
    const auto twists = slot_twists(part.find("orientation"), set.slots, set.twists);
    const auto moduli = slot_numbers(part.find("orientationMod"), set.slots, set.twists);
    std::vector<GoalPiece> goal;
    for (std::size_t slot = 0; slot < set.slots; ++slot) {
      const unsigned modulus = moduli[slot] == 0 ? set.twists : moduli[slot];
      if (set.twists % modulus != 0) {
        part.at("orientationMod")
            .children[slot]
            .refuse(fmt::format("must be 0 or divide numOrientations, which is {}", set.twists));
      }
      goal.push_back({pieces[slot], twists[slot] % modulus, modulus});
    }
    if (const auto name = add_goal_set(part.key, goal, 0, set, model_)) {
      part.at("orientationMod").refuse("differs between two of the identical pieces " + *name);
    }
  }

  void add_move(const JsonValue& entry) {
    check_move_name(entry.key, entry.line);
    Move move = identity_move(model_.slots(), entry.key);
    const JsonValue* stray = nullptr;
    std::size_t orbits = 0;
    for (const JsonValue& part : entry.as_object()) {
      const auto found = notation_.sets.index_by_name.find(part.key);
      if (found == notation_.sets.index_by_name.end()) {
        stray = &part;
        continue;
      }
      ++orbits;
      const PieceSet& set = model_.sets[found->second];
      part.allow_only({"permutation", "orientationDelta"});
      const JsonValue& permutation = part.at("permutation");
      const auto sources = slot_numbers(&permutation, set.slots, set.slots - 1);
      const auto twists = slot_twists(part.find("orientationDelta"), set.slots, set.twists);
      std::vector<bool> taken(set.slots);
      for (std::size_t slot = 0; slot < set.slots; ++slot) {
        if (taken[sources[slot]]) permutation.refuse(fmt::format("has {} twice", sources[slot]));
        taken[sources[slot]] = true;
        move.takes[set.first_slot + slot] = static_cast<Slot>(set.first_slot + sources[slot]);
        move.twists[set.first_slot + slot] = static_cast<std::uint8_t>(twists[slot]);
      }
    }
    // Published files keep orbits that they have dropped. Beside a missing one, it is a
    // misspelling.
    if (stray != nullptr && orbits < model_.sets.size()) stray->refuse("names no orbit");
    notation_.moves.add_move(model_, std::move(move), entry.line);
    listed_.insert(entry.key);
  }

  /// As in cubing.js, one that has the name of a listed move is never looked at.
  void add_derived(const JsonValue& entry) {
    if (listed_.contains(entry.key)) return;
    check_move_name(entry.key, entry.line);
    notation_.moves.add_derived(
        model_, entry.key, BaseMove::Role::on_request, entry.line, alg_steps(entry.as_text()),
        [&entry](const Model& model, const MoveNames& names, const MoveNames::Lookup& lookup) {
          return read_derived_move(model, entry, names, lookup);
        });
  }

  const JsonValue& file_;
  Model model_;
  ScrambleNotation notation_;
  std::set<std::string_view> listed_;
};

}  // namespace

Puzzle read_kpuzzle(std::string_view text, const std::string& default_name,
                    const MoveChoice& choice) {
  return KPuzzleReader(*JsonValue::parse(text), default_name).read(choice);
}

}  // namespace strata::puzzles
