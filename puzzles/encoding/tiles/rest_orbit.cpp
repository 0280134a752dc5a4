#include "puzzles/encoding/tiles/rest_orbit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include <tbb/parallel_sort.h>

#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/plan.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

/// Every move has a table with an entry for each rest.
constexpr std::size_t kMostRests = std::size_t{1} << 21;
/// Twist sums and parities seldom make an orbit smaller than its bound by more than this.
constexpr double kMostSlack = 1024;
/// So few rests are listed sooner than they are counted.
constexpr double kFewRests = 8192;
constexpr std::size_t kRestsPerTask = 512;

}  // namespace

/// Slides move no twist and no other piece, so they become moves that do nothing.
Model RestOrbit::rest_model(Model model, std::vector<MoveOrigin>& origins) {
  model.bans.clear();
  std::map<std::pair<std::vector<Slot>, std::vector<std::uint8_t>>, MoveOrigin> known;
  for (Move& move : std::exchange(model.moves, {})) {
    if (move.hole) move = identity_move(model.slots());
    const std::size_t next = model.moves.size();
    const auto [entry, is_new] = known.try_emplace({move.takes, move.twists}, MoveOrigin{next});
    origins.push_back(entry->second);
    if (!is_new) continue;
    const Move back = inverse(model, move);
    known.try_emplace({back.takes, back.twists}, MoveOrigin{next, true});
    model.moves.push_back(std::move(move));
  }
  return model;
}

RestOrbit::Count RestOrbit::count(const ModelSpace& space, const Grouping& grouping,
                                  double nanoseconds) {
  if (grouping.rest_bound > kMostRests * kMostSlack) return {End::too_many};
  const auto orbit = std::make_shared<RestOrbit>(space, grouping);
  if (const auto size = grouping.rest_bound > kFewRests ? orbit->proved_size() : std::nullopt) {
    if (*size > kMostRests) return {End::too_many};
    return {End::counted, static_cast<std::size_t>(*size)};
  }
  // Sorting takes as much again as listing. The process's own share covers a few.
  constexpr std::uint64_t kLeastBytes = 4 << 20;
  const auto room = static_cast<double>(std::max(kLeastBytes, space.memory_left() / 2));
  auto memory = detail::MemoryBudget::of_exactly(static_cast<std::uint64_t>(room));
  const End end = orbit->list(std::nullopt, nanoseconds, {memory});
  if (end == End::out_of_memory && room >= detail::Ball::bytes_for_whole(orbit->graph_, kMostRests))
    return {End::too_many};
  if (end != End::counted) return {end};
  // Nothing is charged for it unless the tiles are built, so only a small listing is kept.
  constexpr double kKeptShare = 1.0 / 8;
  if (orbit->bytes() > room * kKeptShare) return {end, orbit->size()};
  orbit->number({memory});
  return {end, orbit->size(), orbit};
}

std::shared_ptr<const RestOrbit> RestOrbit::of(const ModelSpace& space, const Grouping& grouping,
                                               const Count& counted,
                                               const detail::Context& context) {
  if (counted.listed) return counted.listed;
  auto orbit = std::make_shared<RestOrbit>(space, grouping);
  if (orbit->list(counted.size, HUGE_VAL, context.unobserved()) != End::counted ||
      orbit->size() != counted.size) {
    throw std::logic_error("an orbit differs from the size that was proved for it");
  }
  orbit->number(context);
  return orbit;
}

double RestOrbit::bytes_for(std::size_t width, std::size_t size) {
  return static_cast<double>(size * width * sizeof(Word) +
                             detail::StateMap::bytes_for(width, size));
}

RestOrbit::RestOrbit(const ModelSpace& space, const Grouping& grouping)
    : model_(rest_model(space.model(), origins_)),
      codec_(model_),
      graph_(model_, codec_, space.root_state()),
      width_(codec_.width()),
      label_masks_(width_),
      blanks_(width_) {
  for (const Slot slot : grouping.slots) {
    const Field& field = codec_.fields()[slot];
    label_masks_[field.word] |= ((Word{1} << field.label_bits) - 1) << field.shift;
    blanks_[field.word] |= field.placed({grouping.colours[0][0], 0});
  }
  std::set<std::vector<Word>> distinct;
  std::vector<Word> rest(width_);
  for (std::size_t at = 0; at < space.seeds().size(); at += width_) {
    strip(&space.seeds()[at], rest.data());
    distinct.insert(rest);
  }
  for (const std::vector<Word>& each : distinct)
    seeds_.insert(seeds_.end(), each.begin(), each.end());
}

void RestOrbit::strip(const Word* state, Word* rest) const {
  for (std::size_t word = 0; word < width_; ++word) {
    rest[word] = (state[word] & ~label_masks_[word]) | blanks_[word];
  }
}

std::optional<double> RestOrbit::proved_size() const {
  if (seeds_.size() > width_) return std::nullopt;
  const auto proof = Reachability::of(model_, codec_.unpack(seeds_.data()), Effort::quick);
  const std::optional<mpz_class> count = proof ? proof->count() : std::nullopt;
  return count ? std::optional(count->get_d()) : std::nullopt;
}

RestOrbit::End RestOrbit::list(std::optional<double> known_size, double nanoseconds,
                               const detail::Context& context) {
  detail::Ball ball(graph_, seeds_, Direction::forward, context, known_size);
  ball.limit_to(static_cast<std::uint64_t>(detail::Ball::bytes_for_whole(graph_, kMostRests)));
  const double most_expanded =
      std::max(kFewRests, nanoseconds / detail::hashed_nanoseconds(graph_));
  try {
    while (!ball.complete()) {
      if (static_cast<double>(ball.size()) > most_expanded) return End::out_of_time;
      ball.advance();
    }
  } catch (const OutOfMemory&) {
    if (known_size) throw;
    return End::out_of_memory;
  }
  if (ball.size() > kMostRests) return End::too_many;

  const Word* found = ball.states().data();
  std::vector<std::pair<Word, std::uint32_t>> order(ball.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {found[(i + 1) * width_ - 1], i};
  tbb::parallel_sort(order, [&](const auto& a, const auto& b) {
    if (a.first != b.first) return a.first < b.first;
    return std::ranges::lexicographical_compare(std::span(found + a.second * width_, width_),
                                                std::span(found + b.second * width_, width_));
  });
  rests_.resize(order.size() * width_);
  for (std::size_t i = 0; i < order.size(); ++i) {
    detail::copy_state(found + order[i].second * width_, &rests_[i * width_], width_);
  }
  return End::counted;
}

void RestOrbit::number(const detail::Context& context) {
  indices_ = detail::StateMap(width_, size());
  constexpr std::size_t kInsertsPerTask = 4096;
  detail::for_each_index(context, {"number", size(), kInsertsPerTask}, [&](std::size_t i) {
    indices_.insert(&rests_[i * width_], static_cast<std::uint32_t>(i));
  });
}

std::uint32_t RestOrbit::index_of(const Word* state) const {
  if (width_ > 1) {
    std::vector<Word> rest(width_);
    strip(state, rest.data());
    return indices_.find(rest.data());
  }
  const Word rest = (*state & ~label_masks_[0]) | blanks_[0];
  if (rests_.size() == 1) return rest == rests_[0] ? 0 : kAbsent;
  return indices_.find(&rest);
}

void RestOrbit::rest_at(std::size_t index, Word* state) const {
  for (std::size_t word = 0; word < width_; ++word) {
    state[word] = rests_[index * width_ + word] & ~label_masks_[word];
  }
}

void RestOrbit::tabulate(Direction direction, std::uint32_t scale, std::span<std::uint32_t> table,
                         const detail::Context& context) const {
  const std::size_t moves = model_.moves.size();
  const auto fill = [&](std::size_t begin, std::size_t end) {
    detail::Neighbours neighbours(width_);
    for (std::size_t i = begin; i < end; ++i) {
      graph_.neighbours(&rests_[i * width_], direction, neighbours);
    }
    std::vector<std::uint32_t> found(neighbours.size());
    indices_.find_all(neighbours.states(), found.data());
    for (std::size_t move = 0; move < origins_.size(); ++move) {
      const auto [kept, is_inverse] = origins_[move];
      for (std::size_t i = begin; i < end; ++i) {
        const std::size_t image = found[(i - begin) * moves + kept];
        table[move * size() + (is_inverse ? image : i)] =
            static_cast<std::uint32_t>(scale * (is_inverse ? i : image));
      }
    }
  };
  detail::for_each_chunk(context, {"tabulate", size(), kRestsPerTask}, fill);
}

}  // namespace strata::puzzles
