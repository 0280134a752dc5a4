#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/builtin/families.hpp"
#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/definitions/tws/tws_puzzle.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/notation/state_parser.hpp"

namespace strata::puzzles {
namespace {

/// Each slot's label in a goal that has labels of its own, without twists.
std::vector<std::string> new_labels(const Model& model, std::string_view text) {
  const StateParser parser(model);
  const std::size_t places = parser.places();
  const std::size_t words = parser.count_tokens(text, false);
  const bool by_character = words != places && parser.count_tokens(text, true) == places;
  if (words != places && !by_character) {
    throw InputError(fmt::format("expected {} labels, found {}", places,
                                 words == 1 ? parser.count_tokens(text, true) : words));
  }
  std::vector<std::string> labels;
  for (std::size_t place = 0; place < places; ++place) {
    std::string_view label = parser.take_token(text, by_character);
    if (model.grid && !model.grid->squares[place]) continue;
    const PieceSet& set = model.set_of(labels.size());
    label = label.substr(0, label.find(':'));
    if (set.twists == 2 && label.find_first_of("+-") == 0) label.remove_prefix(1);
    check_label(label, 0);
    const std::optional<Cell> own = parser.find_cell(label, &set - model.sets.data());
    labels.emplace_back(own ? model.labels[own->label].name : label);  // a hole has other spellings
  }
  return labels;
}

/// What is said of a label, by a ban or a scramble file, holds for the new one of the same name.
void replace_pieces(Puzzle& puzzle, const std::vector<std::string>& labels) {
  Model& model = puzzle.model;
  puzzle.notation.facelets = nullptr;  // the new pieces have no colours
  Model old;
  std::swap(old.sets, model.sets);
  std::swap(old.labels, model.labels);
  model.goal.clear();
  model.hole.reset();
  std::vector<std::optional<LabelId>> renumbered;
  for (const PieceSet& set : old.sets) {
    const auto own = std::span(labels).subspan(set.first_slot, set.slots);
    model.add_set(set.name, {own.begin(), own.end()}, set.twists);
    for (const Label& label : std::span(old.labels).subspan(set.first_label, set.labels)) {
      const auto id = renumbered.emplace_back(model.find_label(model.sets.back(), label.name));
      if (id) model.labels[*id] = label;
    }
  }
  for (const Ban ban : std::exchange(model.bans, {})) {
    if (const auto id = renumbered[ban.label]) model.bans.push_back({ban.slot, *id});
  }
  if (!puzzle.notation.scrambles) return;
  auto notation = std::make_shared<ScrambleNotation>(*puzzle.notation.scrambles);
  for (TwsSet& set : notation->sets.all) {
    const TwsSet before = std::exchange(set, {.slots = set.slots, .twists = set.twists});
    for (std::size_t i = 0; i < before.labels.size(); ++i) {
      const std::optional<LabelId> id = renumbered[before.labels[i]];
      if (!id) continue;
      set.pieces.push_back(before.pieces[i]);
      set.labels.push_back(*id);
    }
  }
  puzzle.notation.scrambles = std::move(notation);
}

/// As against the one in `a:?`, which is a twist.
bool has_question_mark_as_label(std::string_view text) {
  const auto is_label = [](char before, char mark) { return mark == '?' && before != ':'; };
  return text.starts_with('?') || std::ranges::adjacent_find(text, is_label) != text.end();
}

/// Gives the puzzle the pieces of the first goal that shows them all, unless it has those already.
/// It keeps no unused label, since fewer labels make shorter keys and can make a colour board.
void adopt_pieces(Puzzle& puzzle, std::span<const std::string> goals) {
  const Model& model = puzzle.model;
  for (const std::string& text : goals) {
    State state;
    std::vector<std::string> labels;
    if (!StateParser::with_wildcards(model, puzzle.notation).parse(text, state)) {
      if (hides_pieces(state)) continue;
      if (!surplus_label(model, state, model.goal)) return;
      for (const Cell cell : state) labels.push_back(model.labels[cell.label].name);
    } else if (!has_question_mark_as_label(text)) {
      labels = new_labels(model, text);
    } else {
      continue;
    }
    replace_pieces(puzzle, labels);
    return;
  }
}

}  // namespace

void choose_goals(Puzzle& puzzle, std::span<const std::string> goals, std::string_view flag) {
  if (goals.empty()) return;
  Model& model = puzzle.model;
  try {
    if (auto rules = puzzle.rules->with_goals(model, puzzle.notation, goals)) {
      puzzle.rules = std::move(rules);
      return;
    }
    adopt_pieces(puzzle, goals);
    const StateParser parser = StateParser::with_wildcards(model, puzzle.notation);
    std::vector<State> patterns;
    for (const std::string& text : goals) {
      if (const auto cause = parser.parse(text, patterns.emplace_back())) throw InputError(*cause);
    }
    set_goals(model, std::move(patterns));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", flag, error.what()));
  } catch (const LineFault& fault) {
    throw InputError(fmt::format("{}: {}", flag, fault.what()));
  }
  model.has_own_goal = false;
  recognise_built_in(puzzle);
}

void count_from_zero(Puzzle& puzzle) {
  if (puzzle.notation.has_free_labels)
    throw InputError("--zero-based is not for blocks, whose labels are only names");
  if (!std::exchange(puzzle.notation.may_be_zero_based, false)) return;
  for (Label& label : puzzle.model.labels) {
    if (label.name != ".") label.name = std::to_string(std::stoul(label.name) - 1);
  }
  puzzle.notation.respell = nullptr;  // it writes the old labels
}

}  // namespace strata::puzzles
