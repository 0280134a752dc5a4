#include "engine/methods/hashed/ball.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <mutex>

#include <tbb/task_arena.h>

#include "engine/core/invariant.hpp"
#include "engine/core/shared_buffer.hpp"

namespace strata::detail {
namespace {

/// Neighbours are made and inserted this many at a time, and room is claimed for them at once.
constexpr std::size_t kNeighbourBatch = Neighbours::kBatchStates;
constexpr std::size_t kStatesPerBallTask = 2 * kNeighbourBatch;
constexpr std::size_t kFirstCapacity = 64;
/// A map that regrows takes a quarter more than the next layer is expected to need. It gives up
/// unless it can grow by a sixteenth, so that it is not rebuilt over and over for a few states.
constexpr std::size_t kHeadroomDivisor = 4;
constexpr std::size_t kLeastGrowthDivisor = 16;

/// Even when every state is in, each thread claims room for a batch.
double capacity_for(const Graph& graph, double states) {
  const double threads = tbb::this_task_arena::max_concurrency();
  const double most_neighbours = 2 * graph.degree();
  return std::ceil(
      states + std::min(states * most_neighbours, threads * (kNeighbourBatch + most_neighbours)));
}

}  // namespace

Ball::Ball(const Graph& graph, std::span<const Word> seeds, Direction outward, Context context,
           std::optional<double> final_size)
    : graph_(graph),
      width_(graph.width()),
      outward_(outward),
      context_(std::move(context)),
      lease_(context_.memory, 0),
      knows_final_size_(final_size.has_value()) {
  const std::size_t count = seeds.size() / width_;
  reserve(count,
          final_size ? static_cast<std::size_t>(capacity_for(graph, *final_size)) : kFirstCapacity);
  depths_.insert_all(
      seeds, 0, [&](const Word* seed) { copy_state(seed, &states_[stored_++ * width_], width_); });
  invariant(stored_ == count, "the seeds all differ");
  layer_starts_.push_back(count);
}

double Ball::bytes_for(std::size_t width, double states) {
  return states *
         (StateMap::kSlotsPerState * static_cast<double>(width + 1) + static_cast<double>(width)) *
         sizeof(Word);
}

double Ball::bytes_for_whole(const Graph& graph, double final_size) {
  return bytes_for(graph.width(), capacity_for(graph, final_size) + 1);
}

double Ball::expected_next_layer() const {
  const auto last = static_cast<double>(layer_size(radius()));
  return last *
         (radius() == 0 ? graph_.degree() : last / static_cast<double>(layer_size(radius() - 1)));
}

double Ball::expected_size(std::uint32_t final_radius) const {
  // Two layers together, since boards grow unevenly in turn.
  const std::uint32_t back = std::min(2U, radius());
  const auto last = static_cast<double>(layer_size(radius()));
  const double growth =
      back == 0 ? graph_.degree()
                : std::pow(last / static_cast<double>(layer_size(radius() - back)), 1.0 / back);
  const double layers = final_radius - radius();
  // Nearer to 1, the sum of a geometric series loses its precision.
  constexpr double kLeastGeometricGrowth = 1.01;
  const double to_come = growth > kLeastGeometricGrowth
                             ? growth * (std::pow(growth, layers) - 1) / (growth - 1)
                             : layers;
  return static_cast<double>(size()) + last * to_come;
}

LayerReport Ball::advance() {
  const std::size_t expected = size() + static_cast<std::size_t>(expected_next_layer());
  if (expected > capacity_ && !knows_final_size_) {
    reserve(size(), std::max(expected + expected / kHeadroomDivisor, 2 * capacity_));
  }

  std::atomic<std::uint64_t> edges = 0;
  std::vector<Run> runs{{layer_starts_[radius()], size()}};
  const auto grain = static_cast<std::size_t>(kStatesPerBallTask / graph_.degree()) + 1;
  // A run that finds no room stops, and goes on in the next round, once the map has grown.
  for (bool first_round = true; !runs.empty(); first_round = false) {
    if (!first_round) reserve(capacity_ + capacity_ / kLeastGrowthDivisor + 1, 2 * capacity_);
    std::atomic<std::int64_t> room = static_cast<std::int64_t>(capacity_ - stored_);
    std::vector<Run> unfinished;
    std::mutex mutex;
    const auto attempt = [&](Run run) {
      run.begin = expand(run, room, edges);
      if (run.begin == run.end) return;
      const std::lock_guard lock(mutex);
      unfinished.push_back(run);
    };
    if (first_round) {
      const std::size_t start = runs[0].begin;
      for_each_chunk(
          context_, {"expand", layer_size(radius()), grain, true},
          [&](std::size_t begin, std::size_t end) { attempt({start + begin, start + end}); });
    } else {
      for_each_index(context_, {"expand", runs.size()}, [&](std::size_t i) { attempt(runs[i]); });
    }
    runs = std::move(unfinished);
  }

  const std::size_t found = stored_ - size();
  complete_ = found == 0;
  if (!complete_) layer_starts_.push_back(stored_);
  constexpr std::uint64_t kCacheLine = 64;
  return {.states = found, .bytes_touched = edges * kCacheLine};
}

void Ball::adopt(std::span<const Word> states, std::span<const std::size_t> ends) {
  invariant(radius() == 0 && stored_ == ends.front(), "only a new ball adopts layers");
  reserve(ends.back(), 2 * ends.back());
  for (const std::size_t end : ends.subspan(1)) {
    const auto layer = states.subspan(size() * width_, (end - size()) * width_);
    std::ranges::copy(layer, &states_[size() * width_]);
    depths_.insert_all(layer, radius() + 1, [](const Word*) {});
    layer_starts_.push_back(end);
  }
  stored_ = size();
}

/// Expands the run's states until the map has no room, and returns the first that is left.
std::size_t Ball::expand(Run run, std::atomic<std::int64_t>& room,
                         std::atomic<std::uint64_t>& edges) {
  Neighbours neighbours(width_);
  std::vector<Word> fresh;
  std::uint64_t inserted = 0;
  while (run.begin < run.end) {
    neighbours.clear();
    std::size_t next = run.begin;
    while (next < run.end && !neighbours.fills_a_batch()) {
      graph_.neighbours(&states_[next++ * width_], outward_, neighbours);
    }
    const auto claim = static_cast<std::int64_t>(neighbours.size());
    if (room.fetch_sub(claim) < claim) {
      room += claim;
      break;
    }
    fresh.resize(neighbours.states().size());
    std::size_t found = 0;
    depths_.insert_all(neighbours.states(), radius() + 1, [&](const Word* state) {
      copy_state(state, &fresh[found++ * width_], width_);
    });
    std::copy_n(fresh.begin(), found * width_, states_.data() + stored_.fetch_add(found) * width_);
    room += claim - static_cast<std::int64_t>(found);
    inserted += neighbours.size();
    run.begin = next;
  }
  edges += inserted;
  return run.begin;
}

/// Takes as much of `wanted` as the budget allows. The map is rebuilt from the list of states, so
/// the old one is freed first.
void Ball::reserve(std::size_t least, std::size_t wanted) {
  const std::uint64_t room = std::min(most_bytes_, context_.memory.left() + lease_.bytes());
  // One state's bytes are left for the map's spare slot.
  const auto affordable =
      static_cast<std::size_t>(std::max(0.0, static_cast<double>(room) / bytes_for(width_, 1) - 1));
  const std::size_t capacity = std::max(least, std::min(wanted, affordable));
  if (capacity <= capacity_) return;
  if (bytes_for(width_, static_cast<double>(capacity)) > static_cast<double>(most_bytes_)) {
    throw OutOfMemory("out of memory: a search has outgrown its share of the budget");
  }
  // The rebuilding below cannot be stopped, so it must not start close to a deadline.
  constexpr double kSecondsToMoveState = 30e-9;
  if (kSecondsToMoveState * static_cast<double>(stored_) > context_.stop.seconds_left()) {
    throw TimedOut();
  }
  lease_.resize(StateMap::bytes_for(width_, capacity) + capacity * width_ * sizeof(Word));

  Buffer<Word> states(capacity * width_);
  depths_ = StateMap(width_, capacity, Paging::by_caller);
  capacity_ = capacity;
  place_pages(stored_ == 0 ? context_ : Context{context_.memory}, depths_.memory());
  // Nothing may interrupt the rebuilding, or the ball would have lost states.
  std::exception_ptr from_observer;
  std::mutex mutex;
  const auto in_chunks = [&](const ChunkBody& body) {
    for_each_chunk({context_.memory}, {"regrow", stored_, kNeighbourBatch / 2},
                   [&](std::size_t begin, std::size_t end) {
                     try {
                       const TaskSpan span(context_.observer, "regrow");
                       body(begin, end);
                     } catch (...) {
                       const std::lock_guard lock(mutex);
                       from_observer = std::current_exception();
                     }
                   });
  };
  in_chunks([&](std::size_t begin, std::size_t end) {
    std::copy_n(&states_[begin * width_], (end - begin) * width_, &states[begin * width_]);
  });
  states_ = std::exchange(states, {});
  in_chunks([&](std::size_t begin, std::size_t end) {
    for (auto next = std::ranges::upper_bound(layer_starts_, begin); begin < end; ++next) {
      const std::size_t stop = next == layer_starts_.end() ? end : std::min(end, *next);
      const auto depth = static_cast<std::uint32_t>(next - layer_starts_.begin() - 1);
      depths_.insert_all(states_.span().subspan(begin * width_, (stop - begin) * width_), depth,
                         [](const Word*) {});
      begin = stop;
    }
  });
  if (from_observer) std::rethrow_exception(from_observer);
}

void Ball::visit_states(const StatesVisitor& visit) {
  for_each_chunk(context_, {"visit", layer_size(radius()), kStatesPerBallTask},
                 [&](std::size_t begin, std::size_t end) {
                   visit(layer(radius()).subspan(begin * width_, (end - begin) * width_));
                 });
}

void Ball::depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const {
  depths_.find_all(states, depths.data());
  for (std::uint32_t& depth : depths) depth = depth <= radius() ? depth : kOutside;
}

}  // namespace strata::detail
