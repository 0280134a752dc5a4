#include "puzzles/sampling/population.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "engine/methods/planned_search.hpp"
#include "engine/plan/batch_solver.hpp"
#include "puzzles/encoding/relabeller.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/short/rooted_space.hpp"

namespace strata::puzzles {
namespace {

class VisitingRecorder final : public detail::LayerRecorder {
 public:
  explicit VisitingRecorder(const Population::LayerVisitor& visit) : visit_(visit) {}

  void record(detail::LayerSearch& search, std::uint32_t depth) override {
    visit_([&](const detail::StatesVisitor& each) { search.visit_states(each); }, depth);
  }

 private:
  const Population::LayerVisitor& visit_;
};

/// Case i has a random stream of its own, so that threads can share the work.
Keys make_states(const KeyCodec& codec, std::uint64_t count, std::uint64_t seed,
                 const detail::Context& context,
                 const std::function<State(std::size_t, Random&)>& make) {
  Keys keys(count * codec.width());
  constexpr std::size_t kStatesPerTask = 1024;
  detail::for_each_index(context, {"sample", count, kStatesPerTask}, [&](std::size_t i) {
    Random random(seed, i);
    codec.pack(make(i, random), &keys[i * codec.width()]);
  });
  return keys;
}

/// States that differ only in their pieces' names have one root, and can share a search.
Keys root_for(const Word* anchor, std::size_t width, Relabeller& relabeller) {
  Keys root(width);
  Keys unused(width);
  relabeller.relabel(anchor, anchor, root.data(), unused.data());
  return root;
}

/// Renames and turns the pieces of `other` as it takes to make `anchor` of `root`.
State renamed_like(const Model& model, const State& root, const State& anchor, State other) {
  std::vector<std::size_t> slot_of(model.labels.size());
  for (std::size_t slot = 0; slot < root.size(); ++slot) slot_of[root[slot].label] = slot;
  for (Cell& cell : other) {
    const std::size_t slot = slot_of[cell.label];
    const unsigned twists = model.labels[cell.label].twists;
    const unsigned twist = (cell.twist + anchor[slot].twist + twists - root[slot].twist) % twists;
    cell = {anchor[slot].label, static_cast<std::uint16_t>(twist)};
  }
  return other;
}

/// The first `most` anchors whose roots are not `left_out`.
std::map<Keys, std::vector<const Word*>> group_by_root(const Keys& anchors, std::size_t width,
                                                       std::uint64_t most,
                                                       const std::set<Keys>& left_out,
                                                       Relabeller& relabeller) {
  std::map<Keys, std::vector<const Word*>> groups;
  for (std::size_t at = 0; at < anchors.size() && most > 0; at += width) {
    const Keys root = root_for(&anchors[at], width, relabeller);
    if (left_out.contains(root)) continue;
    groups[root].push_back(&anchors[at]);
    --most;
  }
  return groups;
}

}  // namespace

std::vector<std::uint64_t> Population::search(std::optional<std::uint32_t> max_depth,
                                              const LayerVisitor& visit) const {
  VisitingRecorder recorder(visit);
  const detail::SearchRequest request{
      .method = method_, .max_depth = max_depth, .recorder = visit ? &recorder : nullptr};
  try {
    return run_search(space_, request, context_).layers;
  } catch (const OutOfMemory& error) {
    if (!max_depth) throw;
    throw OutOfMemory(fmt::format("{}. --walk draws deep cases with no search", error.what()));
  }
}

StateSet Population::every_state() const {
  return [this](const detail::StatesVisitor& visit) {
    search(std::nullopt, [&](const StateSet& layer, std::uint32_t /*depth*/) { layer(visit); });
  };
}

const Reachability* Population::group() const {
  const Reachability* proof = space_.reachability(Effort::thorough);
  Random trial(0, 0);
  return proof != nullptr && proof->sample(trial) ? proof : nullptr;
}

mpz_class Population::count_solvable() const {
  if (const Reachability* proof = space_.reachability(Effort::thorough); proof && !solvable_) {
    solvable_ = proof->count();
  }
  if (!solvable_) {
    const std::vector<std::uint64_t> layers = search(std::nullopt);
    solvable_ = std::reduce(layers.begin(), layers.end());
  }
  return *solvable_;
}

mpz_class Population::count_unsolvable() const {
  return count_all_arrangements(space_.model(), space_.root_state()) - count_solvable();
}

std::vector<std::uint64_t> Population::count_pairs(std::uint32_t max_depth) const {
  std::map<Keys, std::uint64_t> anchors_by_root;
  Relabeller relabeller(space_.model(), space_.codec());
  std::mutex mutex;
  every_state()([&](std::span<const Word> states) {
    const std::lock_guard lock(mutex);
    for (std::size_t at = 0; at < states.size(); at += width_) {
      ++anchors_by_root[root_for(&states[at], width_, relabeller)];
    }
  });
  std::vector<std::uint64_t> pairs;
  for (const auto& [root, anchors] : anchors_by_root) {
    const ModelSpace around(space_, space_.codec().unpack(root.data()), space_.outward());
    const auto layers = Population(around, method_, context_).search(max_depth);
    pairs.resize(std::max(pairs.size(), layers.size()));
    for (std::size_t depth = 0; depth < layers.size(); ++depth)
      pairs[depth] += anchors * layers[depth];
  }
  return pairs;
}

Keys Population::draw_from(const StateSet& set, std::uint64_t count, std::uint64_t seed) const {
  constexpr int kLeastBucketBits = 12;
  const int bits = std::clamp(static_cast<int>(std::bit_width(count)) + 2, kLeastBucketBits,
                              StateSampler::kMostBucketBits);
  Keys keys;
  StateSampler(width_, count, seed, context_, bits).draw(set, [&](std::span<const Word> some) {
    keys.insert(keys.end(), some.begin(), some.end());
  });
  return keys;
}

Keys Population::draw_solvable(std::uint64_t count, std::uint64_t seed) const {
  const Reachability* proof = group();
  if (proof == nullptr) return draw_from(every_state(), count, seed);
  return make_states(space_.codec(), count, seed, context_,
                     [&](std::size_t /*index*/, Random& random) { return *proof->sample(random); });
}

State Population::walk_from_goal(const RandomWalker& walker, Random& random) const {
  const std::span<const Word> goals = space_.seeds();
  const Word* goal =
      goals.empty() ? space_.root() : &goals[random.below(goals.size() / width_) * width_];
  return walker.walk(space_.codec().unpack(goal), random);
}

Keys Population::draw_walks(const RandomWalker& walker, std::uint64_t count,
                            std::uint64_t seed) const {
  return make_states(
      space_.codec(), count, seed, context_,
      [&](std::size_t /*index*/, Random& random) { return walk_from_goal(walker, random); });
}

Keys Population::draw_walked_pairs(const RandomWalker& walker, std::uint64_t count,
                                   std::uint64_t seed) const {
  const Keys anchors = draw_solvable(count, seed);
  const KeyCodec& codec = space_.codec();
  return zip(anchors,
             make_states(codec, count, ~seed, context_, [&](std::size_t i, Random& random) {
               return walker.walk(codec.unpack(&anchors[i * width_]), random);
             }));
}

Keys Population::draw_unsolvable(std::uint64_t count, std::uint64_t seed) const {
  const Model& model = space_.model();
  if (const Reachability* proof = space_.reachability(Effort::thorough);
      proof && proof->is_exact()) {
    return make_states(space_.codec(), count, seed, context_,
                       [&](std::size_t /*index*/, Random& random) {
                         State state = random_arrangement(model, random);
                         while (!proof->excludes(state)) state = random_arrangement(model, random);
                         return state;
                       });
  }
  constexpr std::uint64_t kCandidatesPerRound = 4096;
  const RootedSpace bounded(space_);
  detail::BatchSolver solver(bounded, {{.method = method_}, false}, context_);
  detail::Answers answers;
  Keys keys;
  for (Random seeds(seed, 0); keys.size() < count * width_;) {
    const Keys candidates = make_states(
        space_.codec(), kCandidatesPerRound, seeds.next(), context_,
        [&](std::size_t /*index*/, Random& random) { return random_arrangement(model, random); });
    solver.solve(candidates, static_cast<double>(count), answers);
    for (std::size_t i = 0; i < kCandidatesPerRound; ++i) {
      const Word* key = &candidates[i * width_];
      const Status status = answers.verdicts[i].status;
      if (status == Status::unreachable || space_.graph().is_banned(key)) {
        keys.insert(keys.end(), key, key + width_);
      } else if (status != Status::solved) {
        throw OutOfMemory("not enough memory to tell which states have no solution");
      }
    }
  }
  keys.resize(count * width_);
  return keys;
}

Keys Population::draw_unsolvable_pairs(std::uint64_t count, std::uint64_t seed) const {
  Random seeds(seed, 0);
  const Keys anchors = draw_solvable(count, seeds.next());
  return zip(anchors, draw_unsolvable(count, seeds.next()));
}

Keys Population::draw_pairs(std::optional<std::uint32_t> distance, std::uint64_t count,
                            std::uint64_t seed) const {
  Random seeds(seed, 0);
  if (!distance && (group() != nullptr || space_.graph().longest_undo())) {
    // Every solvable state reaches every other.
    const Keys anchors = draw_solvable(count, seeds.next());
    return zip(anchors, draw_solvable(count, seeds.next()));
  }

  constexpr std::size_t kMostTries = 100;
  const KeyCodec& codec = space_.codec();
  Relabeller relabeller(space_.model(), codec);
  std::set<Keys> too_shallow;
  std::size_t farthest = 0;
  Keys pairs;
  while (pairs.size() < 2 * count * width_) {
    const std::uint64_t missing = count - pairs.size() / 2 / width_;
    const Keys anchors = draw_solvable(missing + kMostTries, seeds.next());
    const auto anchors_by_root = group_by_root(anchors, width_, missing, too_shallow, relabeller);
    for (const auto& entry : anchors_by_root) {
      if (pairs.empty() && too_shallow.size() == kMostTries) break;
      const std::vector<const Word*>& own = entry.second;
      const ModelSpace around(space_, codec.unpack(entry.first.data()), space_.outward());
      const Population near(around, method_, context_);
      Keys others;
      if (distance) {
        const auto layers = near.search(distance, [&](const StateSet& layer, std::uint32_t depth) {
          if (depth == distance) others = draw_from(layer, own.size(), seeds.next());
        });
        farthest = std::max(farthest, layers.size() - 1);
        if (others.empty()) too_shallow.insert(entry.first);
      } else {
        others = near.draw_solvable(own.size(), seeds.next());
      }
      for (std::size_t i = 0; i < others.size() / width_; ++i) {
        const State other = renamed_like(space_.model(), around.root_state(), codec.unpack(own[i]),
                                         codec.unpack(&others[i * width_]));
        append_pair(own[i], codec.pack(other).data(), pairs);
      }
    }
    if (pairs.empty() && (anchors_by_root.empty() || too_shallow.size() == kMostTries)) {
      throw InputError(fmt::format("found no pair {} moves apart: the farthest were {} apart",
                                   distance.value_or(0), farthest));
    }
  }
  return pairs;
}

void Population::append_pair(const Word* anchor, const Word* other, Keys& pairs) const {
  if (space_.outward() == Direction::backward) std::swap(anchor, other);
  pairs.insert(pairs.end(), anchor, anchor + width_);
  pairs.insert(pairs.end(), other, other + width_);
}

Keys Population::zip(const Keys& anchors, const Keys& others) const {
  Keys pairs;
  for (std::size_t at = 0; at < anchors.size(); at += width_)
    append_pair(&anchors[at], &others[at], pairs);
  return pairs;
}

}  // namespace strata::puzzles
