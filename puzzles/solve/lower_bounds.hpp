// The lower bounds that IDA* would start from, with no search.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>

#include "engine/search/heuristic.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/rules/puzzle.hpp"
#include "puzzles/rules/router.hpp"

namespace strata::puzzles {

/// Keeps a reference to the puzzle, and the tables that it has built. For one thread at a time.
class LowerBounds {
 public:
  /// Takes the bounds of one list of cases. `kOutside` is proof that there is no path.
  using Taker = std::function<void(std::size_t list, std::span<const std::uint32_t> bounds)>;

  /// It uses the strongest heuristic whose tables fit in `table_bytes`, or else the weakest.
  LowerBounds(const Puzzle& puzzle, const Options& options, std::uint64_t table_bytes,
              const detail::Context& context);

  std::uint64_t table_bytes() const { return table_bytes_; }

  /// Any thread may call `take`. Throws OutOfMemory.
  void find(std::span<const Cases> lists, const Taker& take);

 private:
  struct Bound {
    /// Both are null if the target has no states.
    std::unique_ptr<TargetSpace> space;
    std::unique_ptr<detail::Heuristic> heuristic;
  };

  Bound build(const Target& target) const;
  void read(const Route& route, std::span<std::uint32_t> bounds) const;

  std::uint64_t table_bytes_;
  std::size_t width_;
  detail::Context context_;
  detail::TableCache cache_;
  std::unique_ptr<Router> router_;
  std::map<Target, Bound> bounds_;
};

}  // namespace strata::puzzles
