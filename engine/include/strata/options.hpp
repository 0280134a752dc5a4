// What a search takes and what it gives back.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace strata {

/// How the visited states are held. `ida` is iterative-deepening A*, which holds none.
enum class Method : std::uint8_t { automatic, hashed, ranked, tiled, ida };

struct LayerReport {
  std::uint32_t depth = 0;
  std::uint64_t states = 0;
  double seconds = 0;
  Method method = Method::hashed;
  /// Held by the search at the end of the layer.
  std::uint64_t memory_bytes = 0;
  /// Loaded and stored by the inner loop, cache hits included.
  std::uint64_t bytes_touched = 0;
  /// Moved from and to the work folder, and sent to other processes.
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t bytes_sent = 0;
  /// The `id` of the pattern table that it is a layer of, or 0 for a layer of the puzzle itself.
  std::uint64_t table = 0;
};

/// A pattern table, when it is begun, as it fills, and when it is done.
struct TableReport {
  /// From 1. No two tables of a process share one.
  std::uint64_t id = 0;
  /// What the pattern tells apart, in words.
  std::string pieces;
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;
  /// Since it was begun.
  double seconds = 0;
  /// It is read from the cache. That turns false once it has to be built.
  bool cached = false;
  /// About how much of it is filled, from 0 to 1.
  double fraction = 0;
  bool is_done = false;
};

/// IDA*'s search of one case for a path of one length, when it is begun and when it is done.
struct LimitReport {
  std::uint32_t limit = 0;
  /// Predicted from the case's earlier limits, or 0.
  double expected_nodes = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
  bool is_done = false;
};

/// How far the searches of a batch's cases have got.
struct DeepReport {
  /// The size of the pattern tables that it now starts to build, or 0.
  std::uint64_t table_bytes = 0;
  /// The length of path that a case is being searched for, or 0.
  std::uint32_t limit = 0;
  /// How many of the batch's cases are decided.
  std::uint64_t cases_done = 0;
};

/// The one way in which news leaves a search. Any thread may call it, and several at once.
class Observer {
 public:
  using Time = std::chrono::steady_clock::time_point;

  virtual ~Observer() = default;
  virtual void on_layer(const LayerReport& /*layer*/) {}
  /// How much of the puzzle's current layer is done, from 0 to 1.
  virtual void on_progress(double /*fraction*/) {}
  /// The calling thread has finished a piece of work. `name` lasts as long as the program.
  virtual void on_task(std::string_view /*name*/, Time /*begin*/, Time /*end*/) {}
  virtual void on_deep_search(const DeepReport& /*report*/) {}
  virtual void on_table(const TableReport& /*table*/) {}
  virtual void on_limit(const LimitReport& /*limit*/) {}
};

struct Options {
  /// By default, as many as the calling thread's TBB arena has.
  std::optional<unsigned> threads;
  /// By default, and at most, nine tenths of what the machine or container has free.
  std::optional<std::uint64_t> memory_bytes;
  Method method = Method::automatic;
  std::optional<std::uint32_t> max_depth;
  Observer* observer = nullptr;
  std::stop_token stop;
  /// Seconds for each case, tables and proofs included, or 0 for no limit. By default a case that
  /// is predicted to take over ten minutes is `too_hard`.
  std::optional<double> time_limit;
  /// A folder in which to keep pattern tables between runs.
  std::string cache;
  /// Is told of trouble that the search can do without, such as a cache that cannot be written.
  std::function<void(std::string_view message)> on_warning;

  /// A case that is not cheap to solve exactly gets a short path, and is `bounded`. The next two
  /// imply it. It rules out `max_depth`.
  bool short_paths = false;
  /// How long to look for a shorter path, counted in nodes. 1, the default, is about a second of
  /// one core for each case. With only a `time_limit`, both bounds improve until then.
  std::optional<double> effort;
  /// Looks until there is a path of at most so many moves, and stops at the first.
  std::optional<std::uint32_t> within;

  /// Gives each answer its `Measures`.
  bool measure = false;

  bool wants_short_paths() const { return short_paths || effort || within; }
};

struct Census {
  /// How many states lie 0, 1, 2, ... moves from the goal.
  std::vector<std::uint64_t> layers;
  /// The search has shown that no deeper state exists.
  bool complete = false;
  Method method = Method::hashed;
};

/// Only a case that is given as text can be `invalid`.
enum class Status : std::uint8_t {
  solved,
  unreachable,
  beyond_limit,
  out_of_memory,
  invalid,
  timed_out,
  too_hard,
  /// It has a path that is not proved to be a shortest one. Only with `short_paths`.
  bounded
};

/// What a case's own searches took. A table or a ball that all cases share counts for none of them.
struct Measures {
  /// The lower bound that IDA* began from, with the last tables that it used, or else 0.
  std::uint32_t bound = 0;
  /// The states that were expanded.
  std::uint64_t nodes = 0;
  double seconds = 0;

  friend bool operator==(const Measures&, const Measures&) = default;
};

struct Solution {
  Status status = Status::solved;
  /// The first shortest path in move order. With `short_paths`, any path of `at_most` moves.
  std::vector<std::uint32_t> moves;
  /// The distance is proved to lie between these. `at_most` is empty if there is no path.
  std::uint32_t at_least = 0;
  std::optional<std::uint32_t> at_most;
  /// Zeros without `Options::measure`.
  Measures measures;
};

/// The search does not fit in its memory budget.
class OutOfMemory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `Options::stop` was requested.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the search was cancelled") {}
};

}  // namespace strata
