#include "engine/search/path_table.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/search/lookup.hpp"

namespace strata::detail {
namespace {

/// A sparse map seldom probes twice.
constexpr std::size_t kSpareRoom = 2;
/// Paths are copied this many moves at a time, which may overrun both their ends.
constexpr std::size_t kCopyMoves = 24;
/// Longer paths than fit in so many entries would be no quicker to copy than to walk.
constexpr std::size_t kMostEntries = std::size_t{1} << 24;

}  // namespace

PathTable::PathTable(const Space& space, const Ball& ball, Contents contents,
                     const Context& context)
    : contents_(contents),
      outward_(space.outward()),
      width_(space.graph().width()),
      entries_(context.memory, size_for(ball)),
      lease_(context.memory, StateMap::bytes_for(width_, kSpareRoom * ball.size())),
      places_(width_, kSpareRoom * ball.size()) {
  constexpr std::size_t kStatesPerTask = 2048;
  std::uint32_t start = 0;
  for (std::uint32_t depth = 0; depth <= ball.radius(); ++depth) {
    const std::span<const Word> layer = ball.layer(depth);
    const auto write_some = [&](std::size_t begin, std::size_t end) {
      Neighbours inward(width_);
      for (std::size_t i = begin; i < end; ++i) {
        const auto entry = static_cast<std::uint32_t>(start + i * entry_size(depth));
        inward.clear();
        if (depth > 0) space.graph().neighbours(&layer[i * width_], opposite(outward_), inward);
        write_entry(entry, depth, start, inward);
        places_.insert(&layer[i * width_], entry);
      }
    };
    for_each_chunk(context, {"write paths", ball.layer_size(depth), kStatesPerTask}, write_some);
    start += static_cast<std::uint32_t>(ball.layer_size(depth) * entry_size(depth));
  }
}

std::size_t PathTable::size_for(const Ball& ball) const {
  std::size_t size = kCopyMoves;
  for (std::uint32_t depth = 0; depth <= ball.radius(); ++depth) {
    size += ball.layer_size(depth) * entry_size(depth);
  }
  if (size > kMostEntries) throw OutOfMemory("out of memory: the paths are too long to keep");
  return size;
}

std::uint64_t PathTable::count_at(std::uint32_t entry) const {
  std::uint64_t count = 0;
  std::memcpy(&count, &entries_[entry + count_offset(entries_[entry])], sizeof count);
  return count;
}

/// A state's paths are those of its neighbours in the layer before, with one more move.
void PathTable::write_entry(std::uint32_t entry, std::uint32_t depth, std::uint32_t layer_start,
                            const Neighbours& inward) {
  const bool move_is_last = outward_ == Direction::forward;
  MoveId* const path = &entries_[entry + 1];
  std::uint64_t count = depth == 0 ? 1 : 0;
  for (std::size_t i = 0; i < inward.size(); ++i) {
    const std::uint32_t closer = places_.find(inward.state(i));
    if (closer >= layer_start) continue;
    const MoveId* const known = &entries_[closer + 1];
    const auto comes_first = [&] {
      const auto order =
          std::lexicographical_compare_three_way(known, known + depth - 1, path, path + depth - 1);
      return order < 0 || (order == 0 && inward.move(i) < path[depth - 1]);
    };
    if (contents_.moves && (count == 0 || (move_is_last && comes_first()))) {
      std::copy_n(known, depth - 1, move_is_last ? path : path + 1);
      path[move_is_last ? depth - 1 : 0] = inward.move(i);
    }
    if (__builtin_add_overflow(count, contents_.counts ? count_at(closer) : 1, &count)) {
      throw OutOfMemory("out of memory: the paths are too many to count in 64 bits");
    }
    if (!contents_.counts && !move_is_last) break;
  }
  if (count == 0) throw_broken_path();
  entries_[entry] = depth;
  if (contents_.counts) std::memcpy(&entries_[entry + count_offset(depth)], &count, sizeof count);
}

void PathTable::read_paths(std::span<const Word> cases, Verdict no_path, Answers& answers) const {
  constexpr std::size_t kCasesAtOnce = 128;
  std::array<std::uint32_t, kCasesAtOnce> places;
  answers.verdicts.resize(cases.size() / width_);
  std::size_t written = 0;
  for (std::size_t first = 0; first < answers.verdicts.size(); first += kCasesAtOnce) {
    const std::size_t count = std::min(kCasesAtOnce, answers.verdicts.size() - first);
    places_.find_all(cases.subspan(first * width_, count * width_), places.data());
    std::size_t needed = written + kCopyMoves;
    for (std::size_t i = 0; i < count; ++i) {
      const bool found = places[i] != StateMap::kAbsent;
      places[i] = found ? places[i] : 0;
      __builtin_prefetch(&entries_[places[i] + kCopyMoves / 2]);
      answers.verdicts[first + i] = found ? Verdict{Status::solved, entries_[places[i]]} : no_path;
      needed += entries_[places[i]];
    }
    if (!contents_.moves) continue;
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

void PathTable::read_counts(std::span<const Word> cases, std::span<Details> details) const {
  std::vector<std::uint32_t> places(details.size());
  places_.find_all(cases, places.data());
  for (std::size_t i = 0; i < details.size(); ++i) {
    if (places[i] != StateMap::kAbsent) details[i].count = std::to_string(count_at(places[i]));
  }
}

}  // namespace strata::detail
