#include "tools/batch/replay.hpp"

#include <vector>

#include <fmt/format.h>

#include "puzzles/model/state_text.hpp"

namespace strata::batch {

using namespace puzzles;

std::string moves_text(std::uint64_t moves) {
  return fmt::format("{} move{}", moves, moves == 1 ? "" : "s");
}

Replayer::Replayer(const CaseLanguage& language, const Judge* judge)
    : model_(language.model),
      referee_(language.puzzle.rules->referee(model_)),
      reader_(language, judge != nullptr) {}

std::span<const MoveId> Replayer::replay(Claim& claim, const CaseEnds& ends) const {
  thread_local std::vector<MoveId> known;
  const std::string_view word = reader_.read(*claim.moves, known);
  const auto [legal, wrong_end] = referee_->play(ends, known);
  if (!word.empty() && !claim.number && !reader_.is_mostly_moves(*claim.moves)) {
    claim.fault = quoted(*claim.moves) + " is not a path, a distance or a status";
  } else if (legal < known.size()) {
    claim.fault = fmt::format("move {}, {}, is illegal there", legal + 1,
                              quoted(model_.moves[known[legal]].name));
  } else if (!word.empty()) {
    claim.fault = fmt::format("move {}, {}, is unknown", legal + 1, quoted(word));
  } else if (wrong_end) {
    claim.fault = "the moves end elsewhere, at " + format_state(model_, *wrong_end);
  } else if (claim.number && *claim.number != legal) {
    claim.fault = fmt::format("it says {}, but lists {}", moves_text(*claim.number), legal);
  }
  claim.number.reset();
  if (word.empty()) claim.number = static_cast<std::uint32_t>(known.size());
  return known;
}

bool Replayer::solves(std::string_view moves, const CaseEnds& ends) const {
  thread_local std::vector<MoveId> path;
  if (!reader_.read(moves, path).empty()) return false;
  const Referee::Outcome outcome = referee_->play(ends, path);
  return outcome.legal == path.size() && !outcome.wrong_end;
}

}  // namespace strata::batch
