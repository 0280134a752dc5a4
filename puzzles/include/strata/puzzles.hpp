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

/// An array of any type of integer, with a state in each row and a code for each slot.
struct CodeRows {
  std::size_t rows = 0;
  /// Copies one row. Any thread may call it.
  std::function<void(std::size_t row, std::span<std::int64_t> codes)> read;
};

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
  /// The same into `out`, which has an entry for each row. `on_rows` is told how many more are
  /// done.
  void distances(const CodeRows& states, std::span<std::int32_t> out,
                 const std::function<void(std::size_t rows)>& on_rows = {});

 private:
  std::vector<Answer> solve_all(std::span<const std::string> cases);

  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace strata
