// Built-in puzzles and definition files, with states and moves written as the command writes them.
//
// Bad input and a method that does not fit throw std::invalid_argument. A search may also throw
// OutOfMemory and Cancelled.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "strata/arrays.hpp"
#include "strata/load_options.hpp"
#include "strata/options.hpp"

namespace strata {
namespace puzzles {
struct Puzzle;
}  // namespace puzzles

/// Slot j takes the piece from slot `takes[j]`, counted from 0.
struct NamedPermutation {
  std::string name;
  std::vector<std::int64_t> takes;
};

/// It never changes, and its copies share it, so any thread may use one.
class LoadedPuzzle {
 public:
  /// A definition's type is no part of the stable interface: call `load` or `permutations`.
  explicit LoadedPuzzle(puzzles::Puzzle definition);
  const puzzles::Puzzle& definition() const { return *definition_; }

  const std::string& name() const;
  std::string goal() const;
  /// What a file said that was read in a way that its author may not expect.
  const std::vector<std::string>& notes() const;
  /// The names of the moves, in the order that breaks ties. Several moves may share a name.
  std::vector<std::string> moves() const;
  /// How many codes a state has in an array.
  std::size_t slots() const;
  /// The text of each code that an array may hold. Empty for a number that is no code.
  std::vector<std::string> labels() const;

 private:
  std::shared_ptr<const puzzles::Puzzle> definition_;
};

/// Takes what the command takes as PUZZLE: a name such as `pancake:9`, or the path of a definition.
LoadedPuzzle load(const std::string& name_or_path, const LoadOptions& options = {});

/// A puzzle with these moves, and no inverses added. `goal` has a label for each slot, and is
/// `0 1 2 ...` by default.
LoadedPuzzle permutations(const std::vector<NamedPermutation>& moves,
                          const std::vector<std::string>& goal = {});

/// Counts the states by the distance that `Solver` gives them.
Census explore(const LoadedPuzzle& puzzle, const Options& options = {});

/// By Status, as the command's `csv` and `jsonl` spell them.
inline constexpr std::array<std::string_view, 8> kStatusNames{
    "solved",  "unreachable", "beyond-limit", "out-of-memory",
    "invalid", "timed-out",   "too-hard",     "bounded"};

constexpr std::string_view name_of(Status status) {
  return kStatusNames[static_cast<std::size_t>(status)];
}

/// What a `Solver` finds out about each case, beside its distance.
struct Query {
  bool moves = true;
  bool move_numbers = false;
  bool count = false;
  /// How many shortest paths to list.
  std::size_t all = 0;
  /// The path of a table that `strata explore --save` wrote, to answer from.
  std::string table;
  /// `count` and `all` also cover paths of up to so many more moves, by length and then in move
  /// order. A path is left out if it meets a goal early, or if up to three moves in a row could be
  /// made with fewer.
  std::uint32_t slack = 0;
};

struct Answer {
  Status status = Status::solved;
  /// The first shortest path in move order. With `short_paths`, any path of `at_most` moves.
  std::vector<std::string> moves;
  /// What is wrong with an invalid case, unless it came from a stream.
  std::string error;
  /// The distance is proved to lie between these. `at_most` is empty if there is no path.
  std::uint32_t at_least = 0;
  std::optional<std::uint32_t> at_most;
  /// Zero unless the case is solved.
  std::uint32_t distance = 0;
  /// The path of `moves`, as places in the puzzle's `moves()`.
  std::vector<std::uint32_t> move_numbers;
  /// How many shortest paths there are, in decimal, and the first few of them.
  std::string count;
  std::vector<std::vector<std::string>> paths;
  /// Zeros without `Options::measure`.
  Measures measures;
};

/// A state in each row, and a code for each slot. The codes lie row after row, and must outlive
/// the result.
CodeRows code_rows(const LoadedPuzzle& puzzle, std::span<const std::int32_t> codes);

// These four search nothing, and use only the `threads`, `stop` and `observer` of the options. They
// throw for the first text or row that is no state.

/// A row of codes for each text, which is one state in any form that a file may hold.
Array<std::int32_t> encode(const LoadedPuzzle& puzzle, std::span<const std::string> texts,
                           const Options& options = {});
std::vector<std::string> decode(const LoadedPuzzle& puzzle, const CodeRows& states,
                                const Options& options = {});
/// Each state after a move: the same for all, or one for each. A move is its place in `moves()`,
/// or `kNoMove`. Where it is illegal, the row is -1 throughout.
Array<std::int32_t> apply_moves(const LoadedPuzzle& puzzle, const CodeRows& states,
                                std::span<const std::int64_t> moves, const Options& options = {});
/// A row for each state and each move in turn, which is -1 throughout if the move is illegal.
Array<std::int32_t> neighbours(const LoadedPuzzle& puzzle, const CodeRows& states,
                               const Options& options = {});

/// All the cases that it is ever given share one search, which it keeps. For one thread at a time.
class Solver {
 public:
  explicit Solver(const LoadedPuzzle& puzzle, const Options& options = {}, const Query& query = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// One case, in any form that a file may hold: `STATE`, or `STATE -> STATE`.
  Answer solve(std::string_view text);

  /// An answer for each case, in order. Cases that come together are solved on every thread.
  template <std::ranges::input_range Range = std::initializer_list<std::string_view>>
    requires std::convertible_to<std::ranges::range_reference_t<Range>, std::string_view>
  std::vector<Answer> solve(Range&& cases) {
    std::vector<std::string> texts;
    if constexpr (std::ranges::sized_range<Range>) texts.reserve(std::ranges::size(cases));
    for (auto&& text : cases) texts.emplace_back(std::string_view(text));
    return solve_all(texts);
  }

  /// Reads UTF-8 text as the command reads a file, and passes on each answer in order, so memory
  /// does not grow with the stream. Returns how many errors it found in the text. The first few,
  /// and warnings, go to `on_message` as `<stream>:LINE: cause`.
  std::uint64_t solve(std::istream& cases, const std::function<void(const Answer&)>& on_answer,
                      const std::function<void(std::string_view)>& on_message = {});

  /// The distance of each state, whose codes lie row after row: -1 if it is unreachable, -2 beyond
  /// `max_depth`, -3 if it timed out and -4 if it is too hard. Throws for the first row that is no
  /// state, before it searches, and throws OutOfMemory for the first that does not fit. They are
  /// exact, so options that ask for short paths are refused.
  std::vector<std::int32_t> distances(std::span<const std::int32_t> codes);
  /// The same into `out`, which has an entry for each row.
  void distances(const CodeRows& states, std::span<std::int32_t> out, const OnRows& on_rows = {});

  // The next three search and throw as `distances` does.

  /// An answer for each row, which may be a short path.
  std::vector<Answer> solve_rows(const CodeRows& states);
  /// Each state's first shortest path, as places in `moves()`, padded with `kNoMove` to the length
  /// of the longest. A state with no path has only padding, and an undecided one is -3 or -4
  /// throughout.
  Array<std::int32_t> paths(const CodeRows& states, const OnRows& on_rows = {});
  /// For each state and each move, whether a shortest path begins with that move. A row has none
  /// if the state is a goal, has no path or is undecided.
  Array<bool> optimal_moves(const CodeRows& states, const OnRows& on_rows = {});

  /// One column: never more than each state's distance, and -1 if it is proved to be unreachable.
  /// It searches nothing, and builds the largest tables of distances that fit in `table_bytes`.
  Array<std::int32_t> lower_bounds(const CodeRows& states,
                                   std::uint64_t table_bytes = kBoundTableBytes,
                                   const OnRows& on_rows = {});

 private:
  std::vector<Answer> solve_all(std::span<const std::string> cases);

  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace strata
