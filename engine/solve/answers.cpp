#include "engine/solve/answers.hpp"

#include <algorithm>

namespace strata::detail {

bool ran_out_of_memory(const Answers& answers) {
  return std::ranges::count(answers.verdicts, Status::out_of_memory, &Verdict::status) > 0;
}

void amend(Answers& answers, std::span<const Amendment> amendments) {
  const auto has_moves = [](const Amendment& each) { return !each.answers.moves.empty(); };
  const bool with_paths = !answers.moves.empty() || std::ranges::any_of(amendments, has_moves);
  std::vector<const MoveId*> paths(with_paths ? answers.verdicts.size() : 0);
  const auto take = [&](const Answers& from, auto case_at) {
    const MoveId* path = from.moves.data();
    for (std::size_t i = 0; i < from.verdicts.size(); ++i) {
      answers.verdicts[case_at(i)] = from.verdicts[i];
      if (!with_paths) continue;
      paths[case_at(i)] = path;
      path += from.verdicts[i].distance;
    }
  };
  take(answers, [](std::size_t i) { return i; });
  for (const Amendment& each : amendments) {
    take(each.answers, [&](std::size_t i) { return each.cases[i]; });
  }

  std::vector<MoveId> moves;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    moves.insert(moves.end(), paths[i], paths[i] + answers.verdicts[i].distance);
  }
  answers.moves = std::move(moves);
}

}  // namespace strata::detail
