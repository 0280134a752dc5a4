#include "puzzles/solve/path_shortener.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "engine/core/invariant.hpp"
#include "engine/plan/policy.hpp"
#include "engine/search/shorten.hpp"

namespace strata::puzzles {
namespace {

/// Of a time limit. The solver has the rest.
constexpr double kGivenPathTimeShare = 0.25;

SolveSettings settings_for_shortening(Options options) {
  options.short_paths = true;
  if (options.time_limit) *options.time_limit *= 1 - kGivenPathTimeShare;
  return {std::move(options)};
}

double work_for_given_path(const Options& options) {
  const double of_effort = options.effort.value_or(1) * detail::policy::kEffortNanoseconds;
  const double seconds = detail::Question{options}.seconds_each();
  return std::min(of_effort, seconds * kGivenPathTimeShare * 1e9);
}

/// Replaces each move of an inward path by the one of that name that leads on to a seed. Several
/// may be legal, so it follows every state that they reach.
Path with_legal_namesakes(const Model& model, const detail::Space& space, const Word* state,
                          const Path& path) {
  struct Link {
    std::size_t from = 0;
    MoveId move = 0;
  };
  const std::size_t width = space.graph().width();
  std::vector<Link> links(1);
  // Each state after so many moves, with the link that reached it.
  std::map<std::vector<Word>, std::size_t> reached{{{state, state + width}, 0}};
  detail::Neighbours next(width);
  for (const MoveId named : path) {
    for (const auto& [here, link] : std::exchange(reached, {})) {
      next.clear();
      space.graph().neighbours(here.data(), opposite(space.outward()), next);
      for (std::size_t i = 0; i < next.size(); ++i) {
        if (model.moves[next.move(i)].name == model.moves[named].name &&
            reached.try_emplace({next.state(i), next.state(i) + width}, links.size()).second) {
          links.push_back({link, next.move(i)});
        }
      }
    }
  }
  const auto end = std::ranges::find_if(
      reached, [&](const auto& each) { return space.is_seed(each.first.data()); });
  detail::invariant(end != reached.end(), "a given path reaches the goal");
  Path legal;
  for (std::size_t at = end->second; at != 0; at = links[at].from) legal.push_back(links[at].move);
  std::ranges::reverse(legal);
  return legal;
}

}  // namespace

PathShortener::PathShortener(const Puzzle& puzzle, const Options& options,
                             const detail::Context& context)
    : model_(puzzle.model),
      context_(context),
      nanoseconds_(work_for_given_path(options)),
      solver_(puzzle, settings_for_shortening(options), context) {}

void PathShortener::shorten(const Cases& cases, GivenPaths paths, double to_come,
                            Answers& answers) {
  solver_.solve(cases, to_come, answers);
  improve(cases, paths, answers);
}

Path PathShortener::shorten_one(const detail::Space& space, const Word* state, Path path) const {
  if (space.is_seed(state)) return {};
  const bool runs_outward = space.outward() == Direction::forward;
  if (runs_outward) std::ranges::reverse(path);
  path = with_legal_namesakes(model_, space, state, path);
  try {
    path = detail::shorten(space, state, path, nanoseconds_, context_);
  } catch (const OutOfMemory&) {
    context_.throw_if_stopped();  // otherwise the path as it was given is still an answer
  }
  detail::invariant(detail::reaches_seed(space, state, path), "a shortened path reaches the goal");
  if (runs_outward) std::ranges::reverse(path);
  return path;
}

void PathShortener::improve(const Cases& cases, GivenPaths paths, Answers& answers) const {
  const auto can_gain = [&](std::uint32_t place) {
    const Verdict verdict = answers.verdicts[place];
    return paths[place] && (verdict.status == Status::bounded || verdict.is_undecided());
  };
  std::vector<std::optional<Path>> shorter(paths.size());
  const std::vector<Route> routes = solver_.router().route(cases);
  detail::for_each_in_turn(routes.size(), [&](std::size_t index, std::size_t /*worker*/) {
    const Route& route = routes[index];
    if (std::ranges::none_of(route.places, can_gain)) return;
    const auto space = solver_.router().space_of(route.target);
    std::vector<Word> scratch;
    const std::span<const Word> keys = space->own_keys(route.keys, scratch);
    detail::for_each_in_turn(route.places.size(), [&](std::size_t i, std::size_t /*worker*/) {
      const std::uint32_t place = route.places[i];
      if (!can_gain(place)) return;
      shorter[place] = shorten_one(*space, &keys[i * space->graph().width()], *paths[place]);
    });
  });

  std::vector<std::uint32_t> places;
  detail::PlacedAnswers better;
  for (std::uint32_t place = 0; place < shorter.size(); ++place) {
    if (!shorter[place]) continue;
    const Verdict own = answers.verdicts[place];
    const auto length = static_cast<std::uint32_t>(shorter[place]->size());
    if (own.has_path() && own.distance <= length) continue;
    places.push_back(place);
    better.answers.append({Verdict::between(own.at_least, length), std::move(*shorter[place])}, {});
  }
  better.places = places;
  answers.scatter({&better, 1});
}

}  // namespace strata::puzzles
