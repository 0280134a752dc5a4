#include "puzzles/definitions/tws/tws_puzzle.hpp"

#include <limits>
#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "puzzles/definitions/formats.hpp"
#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/definitions/tws/tws_lines.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

class TwsPuzzleReader {
 public:
  TwsPuzzleReader(std::span<const std::string_view> lines, const std::string& default_name)
      : lines_(lines) {
    model_.name = default_name;
  }

  Puzzle read(const MoveChoice& choice) && {
    std::size_t last_line = 1;
    while (const std::optional<TwsLine> line = lines_.next()) {
      if (const KsolveKeyword* keyword = find_ksolve_keyword(line->words.front())) {
        skip_or_refuse(*keyword, *line);
      } else {
        has_goal() ? read_after_goal(*line) : read_up_to_goal(*line);
      }
      last_line = line->number;
    }
    if (!has_goal()) throw LineFault(last_line, "the file ends with no Solved or StartState block");
    if (notation_.moves.bases().empty()) throw LineFault(last_line, "the file ends with no Move");
    model_.bans.assign(bans_.begin(), bans_.end());

    Puzzle puzzle = finish_definition(std::move(model_), std::move(notation_), choice);
    puzzle.notes.insert(puzzle.notes.end(), notes_.begin(), notes_.end());
    return puzzle;
  }

 private:
  static constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

  bool has_goal() const { return !model_.goal.empty(); }

  void skip_or_refuse(const KsolveKeyword& keyword, const TwsLine& line) {
    if (keyword.changes_answers) throw LineFault(line.number, "{}", keyword.message());
    notes_.insert(keyword.message());
    while (keyword.opens_block && lines_.next_within(line)) {
    }
  }

  /// A file that could not be used anyway is refused for that, and not for a fault before it.
  void look_ahead_for_refusals() {
    TwsLines rest = lines_;
    while (const std::optional<TwsLine> line = rest.next()) {
      const KsolveKeyword* keyword = find_ksolve_keyword(line->words.front());
      if (keyword == nullptr || notation_.sets.index_by_name.contains(keyword->name)) continue;
      if (keyword->changes_answers) skip_or_refuse(*keyword, *line);
    }
  }

  void read_up_to_goal(const TwsLine& line) {
    const std::string_view keyword = line.words.front();
    const bool has_sets = !notation_.sets.all.empty();
    if (keyword == "Name") {
      line.expect_words(2, kAnyNumber, "NAME");
      model_.name = fmt::to_string(fmt::join(std::span(line.words).subspan(1), " "));
      check_name(model_.name, line.number);
    } else if (keyword == "Set") {
      read_set(line);
    } else if ((keyword == "Solved" || keyword == "StartState") && has_sets) {
      line.expect_words(1, 1, "");
      look_ahead_for_refusals();
      read_tws_goal(lines_, line, notation_.sets, model_);
    } else {
      throw LineFault(line.number, "expected {}, not {}",
                      has_sets ? "Set, Solved or StartState" : "Name or Set", quoted(keyword));
    }
  }

  void read_after_goal(const TwsLine& line) {
    const std::string_view keyword = line.words.front();
    if (keyword == "Move" || keyword == "MoveTransformation") {
      line.expect_words(2, 2, "NAME");
      notation_.moves.add_move(model_, read_tws_move(lines_, line, notation_.sets, model_),
                               line.number);
    } else if (keyword == "MoveSequence") {
      line.expect_words(3, kAnyNumber, "NAME MOVE...");
      read_sequence(line, BaseMove::Role::searched);
    } else if (keyword == "MoveAlias") {
      line.expect_words(3, 3, "NAME MOVE");
      read_sequence(line, BaseMove::Role::alias);
    } else if (keyword == "Illegal") {
      read_illegal(line);
    } else {
      throw LineFault(
          line.number,
          "expected Move, MoveTransformation, MoveSequence, MoveAlias or Illegal, not {}",
          quoted(keyword));
    }
  }

  void read_sequence(const TwsLine& line, BaseMove::Role role) {
    const std::vector<std::string_view> steps = line.moves_from(2);
    const auto recipe = [steps](const Model& model, const MoveNames& /*names*/,
                                const MoveNames::Lookup& lookup) {
      Move whole = identity_move(model.slots());
      for (const std::string_view step : steps) whole = compose(model, whole, lookup(step));
      return whole;
    };
    notation_.moves.add_derived(model_, std::string(line.words[1]), role, line.number, steps.size(),
                                recipe);
  }

  void read_set(const TwsLine& line) {
    line.expect_words(4, 4, "NAME SLOTS TWISTS");
    const std::string_view name = line.words[1];
    check_name(name, line.number);
    TwsSets& sets = notation_.sets;
    if (!sets.index_by_name.emplace(name, sets.all.size()).second) {
      throw LineFault(line.number, "two sets are called {}", quoted(name));
    }
    sets.all.push_back({.slots = line.number_at(2, 1, kMaxSlots, "the count of slots"),
                        .twists = line.number_at(3, 1, kMaxTwists, "the count of twists")});
    slots_ += sets.all.back().slots;
    check_slot_count(slots_, line.number);
  }

  void read_illegal(const TwsLine& line) {
    line.expect_words(4, kAnyNumber, "SET SLOT LABEL...");
    const std::size_t index = notation_.sets.index_of(line.words[1], line.number);
    const TwsSet& set = notation_.sets.all[index];
    const std::size_t slot =
        model_.sets[index].first_slot + line.number_at(2, 1, set.slots, "the slot") - 1;
    for (std::size_t word = 3; word < line.words.size(); ++word) {
      const unsigned place = line.number_at(word, 1, set.pieces.back() + 1, "a label") - 1;
      if (place >= set.pieces.size() || set.pieces[place] != place) {
        notes_.emplace(
            "the goal's labels have gaps, so Illegal counts them 1, 2, 3... as twsearch does");
      }
      if (place >= set.labels.size()) continue;
      if (model_.goal[slot].label == set.labels[place]) {
        throw LineFault(line.number, "this makes the goal itself illegal");
      }
      bans_.insert({static_cast<Slot>(slot), set.labels[place]});
    }
  }

  TwsLines lines_;
  Model model_;
  ScrambleNotation notation_;
  std::size_t slots_ = 0;
  std::set<Ban> bans_;
  std::set<std::string> notes_;
};

}  // namespace

Puzzle read_tws_puzzle(std::string_view text, const std::string& default_name,
                       const MoveChoice& choice) {
  const std::vector<std::string_view> lines = split_at(text, "\n");
  return TwsPuzzleReader(lines, default_name).read(choice);
}

}  // namespace strata::puzzles
