// Built-in puzzles and definition files, with states and moves written as the command writes them.
//
// Bad input and a method that does not fit throw std::invalid_argument. A search may also throw
// OutOfMemory and Cancelled.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "strata/load_options.hpp"
#include "strata/options.hpp"

namespace strata {
namespace puzzles {
struct Definition;
class Resources;
}  // namespace puzzles

/// Slot j takes the piece from slot `takes[j]`, counted from 0.
struct NamedPermutation {
  std::string name;
  std::vector<std::int64_t> takes;
};

/// It never changes, and its copies share it, so any thread may use one.
class LoadedPuzzle {
 public:
  const std::string& name() const;
  std::string goal() const;
  /// What a file said that was read in a way that its author may not expect.
  const std::vector<std::string>& notes() const;

 private:
  friend LoadedPuzzle load(const std::string& name_or_path, const LoadOptions& options);
  friend LoadedPuzzle permutations(const std::vector<NamedPermutation>& moves,
                                   const std::vector<std::string>& goal);
  /// For strata's own use.
  friend const puzzles::Definition& definition_of(const LoadedPuzzle& puzzle) {
    return *puzzle.definition_;
  }
  LoadedPuzzle() = default;

  std::shared_ptr<const puzzles::Definition> definition_;
};

/// Takes what the command takes as PUZZLE: a name such as `pancake:9`, or the path of a definition.
LoadedPuzzle load(const std::string& name_or_path, const LoadOptions& options = {});

/// A puzzle with these moves, and no inverses added. `goal` has a label for each slot, and is
/// `0 1 2 ...` by default.
LoadedPuzzle permutations(const std::vector<NamedPermutation>& moves,
                          const std::vector<std::string>& goal = {});

/// Counts the states by the distance that `Solver` gives them.
Census explore(const LoadedPuzzle& puzzle, const Options& options = {});

struct Answer {
  Status status = Status::solved;
  /// The first shortest path in move order, if the case is solved. Its length is the distance.
  std::vector<std::string> moves;
  /// What is wrong with an invalid case, unless it came from a stream.
  std::string error;
  /// If the case is `too_hard`, `timed_out` or `out_of_memory`, its distance is proved to be no
  /// less.
  std::uint32_t at_least = 0;
};

/// All the cases that it is ever given share one search, which it keeps. For one thread at a time.
class Solver {
 public:
  explicit Solver(const LoadedPuzzle& puzzle, const Options& options = {});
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

 private:
  /// For strata's own use.
  friend puzzles::Resources& resources_of(Solver& solver);

  std::vector<Answer> solve_all(std::span<const std::string> cases);

  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace strata
