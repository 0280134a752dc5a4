// What is asked about a batch of cases, and what comes back.
//
// A field that every answer has, and that fits in its eight bytes, belongs in `Verdict`. Any other
// belongs in `Details`. Both travel whole, from the search that fills them to the text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/core/stop.hpp"
#include "engine/search/path_tally.hpp"
#include "engine/tables/depth_map.hpp"
#include "strata/options.hpp"

namespace strata::detail {

using Path = std::vector<MoveId>;

struct Verdict {
  Verdict() = default;
  Verdict(Status its_status, std::uint32_t its_distance = 0)
      : status(its_status), distance(its_distance) {}
  static Verdict undecided(Status status, std::uint32_t at_least) {
    Verdict verdict(status);
    verdict.at_least = static_cast<std::uint16_t>(std::min<std::uint32_t>(at_least, UINT16_MAX));
    return verdict;
  }

  /// For a path of this length, which is a shortest one if the bounds meet.
  static Verdict between(std::uint32_t at_least, std::uint32_t length) {
    if (at_least >= length) return {Status::solved, length};
    Verdict verdict = undecided(Status::bounded, at_least);
    verdict.distance = length;
    return verdict;
  }

  bool has_path() const { return status == Status::solved || status == Status::bounded; }
  bool is_undecided() const {
    return status == Status::out_of_memory || status == Status::timed_out ||
           status == Status::too_hard;
  }

  Status status = Status::solved;
  /// If the case is undecided or bounded, its distance is proved to be no less.
  std::uint16_t at_least = 0;
  /// The length of its path, or 0 if it has none.
  std::uint32_t distance = 0;
};

/// What only some questions ask of a case.
struct Details {
  /// How many shortest paths it has, in decimal, and the first few of them.
  std::string count;
  std::vector<Path> paths;
  /// The moves with which a shortest path can begin, in move order.
  std::vector<MoveId> first_moves;
  Measures measures;

  /// Shows every field to a reader or a writer of messages.
  static void fields(auto& details, auto visit) {
    visit(details.count, details.paths, details.first_moves, details.measures);
  }
  friend bool operator==(const Details&, const Details&) = default;
};

struct CaseAnswer {
  Verdict verdict;
  /// The first shortest path, if the question wants it.
  Path moves;
  Details details;
};

/// A larger slack is taken for a mistake.
inline constexpr std::uint32_t kMostSlack = 1000;

/// What is asked about every case.
struct Question : Options {
  bool moves = true;
  /// How many shortest paths to list.
  std::size_t all = 0;
  /// Set if the shortest paths are to be counted.
  std::unique_ptr<PathTally> (*count)() = nullptr;
  /// `all` and `count` also cover paths of up to so many more moves. A BatchSolver is never asked
  /// this: it gives the distances from which they are found.
  std::uint32_t slack = 0;
  /// The moves with which a shortest path can begin are to be listed.
  bool first_moves = false;

  /// Some case of the batch is thought to lie within so many moves. Its owner changes it between
  /// batches. May be null.
  const std::uint32_t* shallowest_case = nullptr;

  /// Tests turn this off, so that every short path comes from the path finder.
  bool tries_exact = true;

  /// It takes more than one shortest path to answer it.
  bool needs_dag() const { return all > 0 || count != nullptr || first_moves; }
  /// It asks nothing about the paths beyond their first moves.
  bool ends_at_first_moves() const { return first_moves && !moves && all == 0 && count == nullptr; }
  bool wants_details() const { return needs_dag() || measure; }
  double seconds_each() const { return time_limit > 0 ? *time_limit : kEndless; }
  /// For a case that has no path, or none within the limit.
  Verdict no_path() const { return {max_depth ? Status::beyond_limit : Status::unreachable}; }
  /// For a case at this depth, which may be `kOutside`.
  Verdict at(std::uint32_t depth) const {
    return depth > max_depth.value_or(kOutside) || depth == kOutside
               ? no_path()
               : Verdict{Status::solved, depth};
  }
};

struct PlacedAnswers;

/// The answers to a batch's cases, in order.
struct Answers {
  /// Makes them this many answers of no path. Keeps its memory.
  void reset(std::size_t cases, const Question& question);
  void append(CaseAnswer answer, const Question& question);
  void append(const Answers& more);
  /// Replaces the answers at the places that the parts name.
  void scatter(std::span<const PlacedAnswers> parts);
  void keep_first(std::size_t cases);

  bool has(Status status) const {
    return std::ranges::count(verdicts, status, &Verdict::status) > 0;
  }

  /// Shows every field to a reader or a writer of messages.
  static void fields(auto& all, auto visit) { visit(all.verdicts, all.moves, all.details); }

  std::vector<Verdict> verdicts;
  /// Empty, or the path of each case, one after another.
  Path moves;
  /// Empty, or one for each case.
  std::vector<Details> details;
};

/// The answers to some of a batch's cases. There may be more places than answers so far.
struct PlacedAnswers {
  std::span<const std::uint32_t> places;
  Answers answers;
};

/// Is shown the answers to a batch's first cases, which may be none, while later ones are still
/// being searched. One thread at a time calls it.
using EarlyAnswers = std::function<void(const Answers& first)>;

}  // namespace strata::detail
