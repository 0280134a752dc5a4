#include "tools/batch/replay.hpp"

#include <vector>

#include <fmt/format.h>

#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// As `take_move`. Most moves are one letter between spaces.
std::string_view next_move(std::string_view& moves, bool is_one_letter) {
  if (moves.size() > 2 && moves[0] == ' ' && moves[1] >= 'A' && moves[1] <= 'z' &&
      moves[2] == ' ') {
    const std::string_view letter(&moves[1], 1);
    moves.remove_prefix(2);
    return letter;
  }
  return take_move(moves, is_one_letter);
}

}  // namespace

std::string moves_text(std::uint64_t moves) {
  return fmt::format("{} move{}", moves, moves == 1 ? "" : "s");
}

Replayer::Replayer(const puzzles::Puzzle& puzzle)
    : model_(puzzle.model), referee_(puzzle.rules->referee(model_)) {
  by_letter_.fill(kUnknown);
  for (MoveId id = 0; id < model_.moves.size(); ++id) {
    const std::string& name = model_.moves[id].name;
    const MoveId first = by_name_.try_emplace(name, id).first->second;
    if (name.size() == 1) by_letter_[static_cast<unsigned char>(name[0])] = first;
  }
}

MoveId Replayer::find(std::string_view name) const {
  if (name.size() == 1) return by_letter_[static_cast<unsigned char>(name[0])];
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? kUnknown : found->second;
}

std::span<const MoveId> Replayer::replay(Claim& claim, bool are_letters,
                                         const CaseEnds& ends) const {
  thread_local std::vector<MoveId> known;
  known.clear();
  std::string_view moves = *claim.moves;
  std::string_view word;
  while (!(word = next_move(moves, are_letters)).empty()) {
    const MoveId id = find(word);
    if (id == kUnknown) break;
    known.push_back(id);
  }
  const auto [legal, wrong_end] = referee_->play(ends, known);
  if (legal < known.size()) {
    claim.fault = fmt::format("move {}, {}, is illegal there", legal + 1,
                              quoted(model_.moves[known[legal]].name));
  } else if (!word.empty()) {
    claim.fault = fmt::format("move {}, {}, is unknown", legal + 1, quoted(word));
  } else if (wrong_end) {
    claim.fault = "the moves end elsewhere, at " + format_state(model_, *wrong_end);
  } else if (claim.number && *claim.number != legal) {
    claim.fault = fmt::format("it says {}, but lists {}", moves_text(*claim.number), legal);
  }
  claim.number = static_cast<std::uint32_t>(legal);
  return known;
}

}  // namespace strata::batch
