#include "engine/search/answers.hpp"

#include <utility>

namespace strata::detail {

void Answers::reset(std::size_t cases, const Question& question) {
  verdicts.assign(cases, question.no_path());
  moves.clear();
  details.assign(question.wants_details() ? cases : 0, {});
}

void Answers::append(CaseAnswer answer, const Question& question) {
  verdicts.push_back(answer.verdict);
  if (question.moves) moves.insert(moves.end(), answer.moves.begin(), answer.moves.end());
  if (question.wants_details()) details.push_back(std::move(answer.details));
}

void Answers::append(const Answers& more) {
  verdicts.insert(verdicts.end(), more.verdicts.begin(), more.verdicts.end());
  moves.insert(moves.end(), more.moves.begin(), more.moves.end());
  details.insert(details.end(), more.details.begin(), more.details.end());
}

void Answers::scatter(std::span<const PlacedAnswers> parts) {
  const auto has_moves = [](const PlacedAnswers& part) { return !part.answers.moves.empty(); };
  const bool with_paths = !moves.empty() || std::ranges::any_of(parts, has_moves);
  std::vector<const MoveId*> paths(with_paths ? verdicts.size() : 0);
  const auto take = [&](const Answers& from, auto place_of) {
    const MoveId* path = from.moves.data();
    for (std::size_t i = 0; i < from.verdicts.size(); ++i) {
      verdicts[place_of(i)] = from.verdicts[i];
      if (!from.details.empty()) details[place_of(i)] = from.details[i];
      if (!with_paths) continue;
      paths[place_of(i)] = path;
      path += from.verdicts[i].distance;
    }
  };
  take(*this, [](std::size_t i) { return i; });
  for (const PlacedAnswers& part : parts) {
    take(part.answers, [&](std::size_t i) { return part.places[i]; });
  }

  Path joined;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    joined.insert(joined.end(), paths[i], paths[i] + verdicts[i].distance);
  }
  moves = std::move(joined);
}

void Answers::keep_first(std::size_t cases) {
  verdicts.resize(cases);
  std::size_t length = 0;
  for (const Verdict verdict : verdicts) length += verdict.distance;
  moves.resize(std::min(moves.size(), length));
  details.resize(std::min(details.size(), cases));
}

}  // namespace strata::detail
