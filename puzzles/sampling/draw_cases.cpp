#include "puzzles/sampling/draw_cases.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "engine/methods/hashed/state_map.hpp"
#include "puzzles/encoding/quotients.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/sampling/population.hpp"

namespace strata::puzzles {
namespace {

constexpr std::uint64_t kPlenty = INT64_MAX;

std::uint64_t at_most_plenty(const mpz_class& count) {
  return count < kPlenty ? count.get_ui() : kPlenty;
}

void require_depth(const std::vector<std::uint64_t>& layers, std::uint32_t depth) {
  if (layers.size() > depth) return;
  throw InputError(
      fmt::format("no state lies at depth {}: the deepest layer is {}", depth, layers.size() - 1));
}

std::vector<std::size_t> random_order(std::size_t count, Random& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(std::span(order));
  return order;
}

/// Independent cases of one kind need no memory: they are passed on as they are drawn.
void stream_cases(const ModelSpace& space, const Population& population, const DrawRequest& request,
                  const detail::Context& context, const CaseTaker& take) {
  if (!request.depths && request.cases == 0) return;
  if (request.walks) {
    const RandomWalker walker(space.model(), *request.walks, context.stop);
    return take(request.cases, [&](std::uint64_t index, State& state) {
      Random random(request.seed, index);
      state = population.walk_from_goal(walker, random);
    });
  }
  if (const Reachability* group = request.depths ? nullptr : population.group()) {
    return take(request.cases, [&](std::uint64_t index, State& state) {
      Random random(request.seed, index);
      state = *group->sample(random);
    });
  }
  const KeyCodec& codec = space.codec();
  StateSampler sampler(codec.width(), request.cases, request.seed, context);
  const auto draw = [&](const StateSet& set) {
    sampler.draw(set, [&](std::span<const Word> keys) {
      take(keys.size() / codec.width(), [&](std::uint64_t index, State& state) {
        codec.unpack(&keys[index * codec.width()], state);
      });
    });
  };
  if (!request.depths) return draw(population.every_state());
  const std::uint32_t wanted = request.depths->most;
  const auto layers = population.search(wanted, [&](const StateSet& layer, std::uint32_t depth) {
    if (depth == wanted) draw(layer);
  });
  require_depth(layers, wanted);
}

/// Draws so many cases of each kind, and then shuffles them.
class Mixture {
 public:
  Mixture(const SearchedModel& searched, const Population& population, const DrawRequest& request,
          const detail::Context& context)
      : searched_(searched),
        codec_(searched.whole()),
        population_(population),
        request_(request),
        context_(context),
        width_(codec_.width() * (request.pairs ? 2 : 1)),
        random_(request.seed, 0) {}

  void draw(const CaseTaker& take) {
    const auto unsolvable = std::min(
        request_.cases, static_cast<std::uint64_t>(
                            std::round(request_.unsolvable * static_cast<double>(request_.cases))));
    add_solvable(request_.cases - unsolvable);
    if (unsolvable > 0) add_unsolvable(unsolvable);
    const std::vector<std::size_t> order = random_order(request_.cases, random_);
    const std::size_t ends = width_ / codec_.width();
    take(request_.cases, [&](std::uint64_t index, State& state) {
      codec_.unpack(&keys_[order[index / ends] * width_ + index % ends * codec_.width()], state);
    });
  }

 private:
  using Draw = std::function<Keys(std::uint64_t count, std::uint64_t seed)>;

  void add_solvable(std::uint64_t count) {
    if (request_.walks) return add_walks(count);
    if (request_.depths) return request_.pairs ? add_pairs_by_distance(count) : add_by_depth(count);
    const mpz_class states = request_.distinct
                                 ? population_.count_solvable() * searched_.multiplicity()
                                 : mpz_class(kPlenty);
    add(count, at_most_plenty(request_.pairs ? mpz_class(states * states) : states), "solvable",
        [&](std::uint64_t some, std::uint64_t seed) {
          return request_.pairs ? population_.draw_pairs(std::nullopt, some, seed)
                                : population_.draw_solvable(some, seed);
        });
  }

  void add_walks(std::uint64_t count) {
    const RandomWalker walker(searched_.model(), *request_.walks, context_.stop);
    add(count, kPlenty, "such", [&](std::uint64_t some, std::uint64_t seed) {
      return request_.pairs ? population_.draw_walked_pairs(walker, some, seed)
                            : population_.draw_walks(walker, some, seed);
    });
  }

  void add_unsolvable(std::uint64_t count) {
    mpz_class size = population_.count_unsolvable() * searched_.multiplicity();
    if (size == 0)
      throw InputError("--unsolvable: every arrangement of these pieces has a solution");
    if (request_.pairs) size *= population_.count_solvable();
    add(count, at_most_plenty(size), "unsolvable", [&](std::uint64_t some, std::uint64_t seed) {
      return request_.pairs ? population_.draw_unsolvable_pairs(some, seed)
                            : population_.draw_unsolvable(some, seed);
    });
  }

  void add_by_depth(std::uint64_t count) {
    std::vector<std::uint64_t> sizes = population_.search(request_.depths->most);
    for (std::uint64_t& size : sizes) size = at_most_plenty(size * searched_.multiplicity());
    const std::vector<std::uint64_t> shares = share_out(count, sizes);
    population_.search(request_.depths->most, [&](const StateSet& layer, std::uint32_t depth) {
      add(shares[depth], sizes[depth], "such", [&](std::uint64_t some, std::uint64_t seed) {
        return population_.draw_from(layer, some, seed);
      });
    });
  }

  void add_pairs_by_distance(std::uint64_t count) {
    const std::uint32_t most = request_.depths->most;
    std::vector<std::uint64_t> sizes;
    // Nearly every state has some other at each distance, so only a small space can run short.
    constexpr std::uint64_t kAmpleStatesPerPair = 4;
    if (request_.distinct && population_.count_solvable() / kAmpleStatesPerPair < count) {
      sizes = population_.count_pairs(most);
    } else {
      population_.draw_pairs(most, 1, request_.seed);  // throws if that is too far
      sizes.assign(std::size_t{most} + 1, kPlenty);
    }
    const std::vector<std::uint64_t> shares = share_out(count, sizes);
    for (std::uint32_t depth = 0; depth < shares.size(); ++depth) {
      add(shares[depth], sizes[depth], "such", [&](std::uint64_t some, std::uint64_t seed) {
        return population_.draw_pairs(depth, some, seed);
      });
    }
  }

  /// Evenly over the depths. One with too few distinct cases gives all, and the others give more.
  std::vector<std::uint64_t> share_out(std::uint64_t count,
                                       const std::vector<std::uint64_t>& sizes) {
    const std::size_t least = request_.depths->least;
    require_depth(sizes, request_.depths->most);
    const auto limit = [&](std::size_t place) {
      return request_.distinct ? std::min(count, sizes[least + place]) : count;
    };
    const std::vector<std::size_t> lots = random_order(sizes.size() - least, random_);
    std::vector<std::size_t> places = lots;
    std::ranges::sort(places, {},
                      [&](std::size_t place) { return std::pair(limit(place), lots[place]); });
    std::vector<std::uint64_t> shares(sizes.size());
    std::uint64_t left = count;
    for (std::size_t done = 0; done < places.size(); ++done) {
      left -= shares[least + places[done]] =
          std::min(limit(places[done]), left / (places.size() - done));
    }
    require_distinct(count, count - left, "such");
    return shares;
  }

  void require_distinct(std::uint64_t count, std::uint64_t size, const char* kind) const {
    if (!request_.distinct || count <= size) return;
    throw InputError(fmt::format("--distinct: there are only {} {} cases, and {} are wanted", size,
                                 kind, count));
  }

  /// Adds `count` of the `size` cases of one kind.
  void add(std::uint64_t count, std::uint64_t size, const char* kind, const Draw& draw) {
    require_distinct(count, size, kind);
    if (count == 0) return;
    // The cases, one round of draws, and the set of those seen.
    constexpr double kBytesForEachWord = 8 * sizeof(Word);
    lease_.resize(static_cast<std::uint64_t>(std::min(
        static_cast<double>(request_.cases) * static_cast<double>(width_) * kBytesForEachWord,
        0x1p63)));
    if (request_.distinct) return add_distinct(count, size, draw);
    const Keys drawn = in_whole_states(draw(count, random_.next()));
    keys_.insert(keys_.end(), drawn.begin(), drawn.end());
  }

  Keys in_whole_states(Keys drawn) {
    if (searched_.whole().goals.empty()) return drawn;
    const KeyCodec own(searched_.model());
    Keys keys(drawn.size() / own.width() * width_);
    for (std::size_t i = 0; i * width_ < keys.size(); ++i) {
      State state = own.unpack(&drawn[i * own.width()]);
      searched_.lift(state, random_);
      codec_.pack(state, &keys[i * width_]);
    }
    return keys;
  }

  /// Skipping the repeats among independent draws leaves every set of cases equally likely.
  void add_distinct(std::uint64_t count, std::uint64_t size, const Draw& draw) {
    constexpr std::uint64_t kSmallRound = 4096;
    // So many rounds with nothing new mean that the cases have run out, and so do so many draws for
    // each case that has been found.
    constexpr int kMostIdleRounds = 200;
    constexpr std::uint64_t kMostIdleDrawsEach = 200;
    detail::StateMap seen(width_, count);
    int idle_rounds = 0;
    for (std::uint64_t found = 0; found < count;) {
      const double chance = static_cast<double>(size - found) / static_cast<double>(size);
      const double needed = static_cast<double>(count - found) / chance * (1 + idle_rounds);
      const auto round = static_cast<std::uint64_t>(
          std::min(std::ceil(needed), static_cast<double>(std::max(count, kSmallRound))));
      const Keys drawn = in_whole_states(draw(round, random_.next()));
      ++idle_rounds;
      for (const std::size_t i : random_order(round, random_)) {
        const Word* key = &drawn[i * width_];
        if (found == count || !seen.insert(key, 0)) continue;
        keys_.insert(keys_.end(), key, key + width_);
        ++found;
        idle_rounds = 0;
      }
      // Only for pairs and walks, whose number is not always known.
      if (idle_rounds == kMostIdleRounds ||
          idle_rounds * round > kMostIdleDrawsEach * std::max(found, kSmallRound)) {
        require_distinct(count, found, "such");
      }
    }
  }

  const SearchedModel& searched_;
  KeyCodec codec_;
  const Population& population_;
  const DrawRequest& request_;
  const detail::Context& context_;
  /// The words of a case.
  std::size_t width_;
  Random random_;
  detail::Lease lease_{context_.memory, 0};
  Keys keys_;
};

}  // namespace

void draw_cases(const Model& model, const DrawRequest& request, Method method,
                const detail::Context& context, const CaseTaker& take) {
  if (request.depths && request.depths->least > request.depths->most) {
    throw InputError("a range of depths must start with the lesser");
  }
  if (request.walks && request.walks->least > request.walks->most) {
    throw InputError("a range of walks must start with the shorter");
  }
  if (request.walks && request.depths) {
    throw InputError("give a depth or a walk, not both: a walk may end at any lesser depth");
  }
  const bool is_share = request.unsolvable >= 0 && request.unsolvable <= 1;
  if (!is_share) {
    throw InputError("the share of unsolvable cases must be from 0 to 1");
  }
  if (request.pairs && !model.goals.empty()) {
    Model alone = model;  // a pair has its own end
    alone.goals.clear();
    return draw_cases(alone, request, method, context, take);
  }
  // The same quotient for every method, so that a seed always gives the same cases.
  const SearchedModel searched(model, Method::automatic);
  const ModelSpace space(searched.model(), &context.memory, context.stop, {.lists_seeds = true});
  if (method == Method::tiled && !model.goals.empty() && !space.tiling().build)
    method = Method::automatic;
  const Population population(space, method, context);
  if (request.distinct || request.pairs || request.unsolvable > 0 ||
      (request.depths && request.depths->least < request.depths->most)) {
    Mixture(searched, population, request, context).draw(take);
    return;
  }
  std::uint64_t taken = 0;
  stream_cases(space, population, request, context,
               [&](std::uint64_t cases, const StateMaker& make) {
                 const auto make_whole = [&](std::uint64_t index, State& state) {
                   make(index, state);
                   Random random(~request.seed, taken + index);
                   searched.lift(state, random);
                 };
                 take(cases, model.goals.empty() ? make : make_whole);
                 taken += cases;
               });
}

}  // namespace strata::puzzles
