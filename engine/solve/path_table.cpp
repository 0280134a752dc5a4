#include "engine/solve/path_table.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/core/hash.hpp"
#include "engine/solve/walk.hpp"

namespace strata::detail {
namespace {

/// A sparse map seldom probes twice.
constexpr std::size_t kSpareRoom = 2;
/// Paths are copied this many moves at a time, which may overrun both their ends.
constexpr std::size_t kCopyMoves = 24;
constexpr std::size_t kMostEntryWords = std::size_t{1} << 24;

std::size_t most_entry_words(const Extent& extent) {
  const std::size_t words = extent.states * (extent.radius + 1) + kCopyMoves;
  if (words > kMostEntryWords) throw OutOfMemory("out of memory: the paths are too long to keep");
  return words;
}

}  // namespace

PathTable::PathTable(const Space& space, const Question& question, const Extent& extent,
                     MemoryBudget& memory)
    : question_(question),
      width_(space.graph().width()),
      lease_(memory, StateMap::bytes_for(width_, kSpareRoom * extent.states) +
                         most_entry_words(extent) * sizeof(MoveId)),
      places_(width_, kSpareRoom * extent.states) {
  entries_.reserve(most_entry_words(extent));
  write_paths(space, extent.states, memory);
  entries_.resize(entries_.size() + kCopyMoves);
}

/// A queue meets the paths that start at the root in move order. A path that ends at the root is
/// the first move that gets closer, and then a path that is already written.
void PathTable::write_paths(const Space& space, std::size_t states, MemoryBudget& memory) {
  const Graph& graph = space.graph();
  const Buffer<Word> queue(memory, states * width_);
  std::size_t queued = 0;
  Neighbours outward(width_);
  Neighbours onward(width_);
  const auto add_path_to_root = [&](const Word* state, std::uint32_t closer) {
    onward.clear();
    graph.neighbours(state, Direction::forward, onward);
    for (std::size_t i = 0; i < onward.size(); ++i) {
      const std::uint32_t place = places_.find(onward.state(i));
      if (place >= entries_.size() || entries_[place] != closer) continue;
      return add_path(place, onward.move(i), Direction::backward);
    }
    throw_broken_path();
  };

  entries_.resize(space.seeds().size() / width_);
  for (std::uint32_t seed = 0; seed < entries_.size(); ++seed) {
    copy_state(&space.seeds()[seed * width_], &queue[queued++ * width_], width_);
    places_.insert(&queue[seed * width_], seed);
  }
  // The paths lie in the order of the queue.
  for (std::uint32_t next = 0, known = 0; next < queued; ++next, known += entries_[known] + 1) {
    const std::uint32_t depth = entries_[known];
    if (depth == question_.max_depth) break;
    outward.clear();
    graph.neighbours(&queue[next * width_], space.outward(), outward);
    for (std::size_t i = 0; i < outward.size(); ++i) {
      const Word* state = outward.state(i);
      if (!places_.insert(state, static_cast<std::uint32_t>(entries_.size()))) continue;
      if (queued == states) throw_broken_path();
      copy_state(state, &queue[queued++ * width_], width_);
      if (space.outward() == Direction::forward) {
        add_path(known, outward.move(i), Direction::forward);
      } else {
        add_path_to_root(state, depth);
      }
    }
  }
}

/// Writes a known path with one more move, at the end that is away from the root.
void PathTable::add_path(std::uint32_t known, MoveId move, Direction outward) {
  const std::size_t place = entries_.size();
  const std::uint32_t length = entries_[known];
  const std::size_t size = place + length + 2;
  entries_.resize(size);
  const bool move_is_last = outward == Direction::forward;
  entries_[place] = length + 1;
  entries_[move_is_last ? size - 1 : place + 1] = move;
  std::copy_n(entries_.data() + known + 1, length,
              entries_.data() + place + (move_is_last ? 1 : 2));
}

void PathTable::read(std::span<const Word> cases, Answers& answers) const {
  constexpr std::size_t kBatch = 128;
  std::array<std::uint32_t, kBatch> places;
  answers.verdicts.resize(cases.size() / width_);
  std::size_t written = 0;
  for (std::size_t first = 0; first < answers.verdicts.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, answers.verdicts.size() - first);
    places_.find_all(cases.subspan(first * width_, count * width_), places.data());
    std::size_t needed = written + kCopyMoves;
    for (std::size_t i = 0; i < count; ++i) {
      const bool found = places[i] != StateMap::kAbsent;
      places[i] = found ? places[i] : 0;
      __builtin_prefetch(&entries_[places[i] + kCopyMoves / 2]);
      answers.verdicts[first + i] =
          found ? Verdict{Status::solved, entries_[places[i]]} : question_.no_path();
      needed += entries_[places[i]];
    }
    if (answers.moves.size() < needed) answers.moves.resize(needed);
    for (const std::uint32_t place : std::span(places).first(count)) {
      const std::uint32_t length = entries_[place];
      for (std::size_t done = 0; done < length; done += kCopyMoves) {
        std::memcpy(&answers.moves[written + done], &entries_[place + 1 + done],
                    kCopyMoves * sizeof(MoveId));
      }
      written += length;
    }
  }
  answers.moves.resize(written);
}

}  // namespace strata::detail
