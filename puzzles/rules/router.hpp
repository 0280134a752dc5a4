// Sorts cases by the search that will answer them. Each kind of puzzle has a router.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "engine/tables/depth_map.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/packed_cases.hpp"
#include "puzzles/encoding/target_space.hpp"
#include "strata/options.hpp"

namespace strata::puzzles {

struct SolveSettings {
  Options options;
  bool moves = true;
  bool count = false;
  std::size_t all = 0;
  /// A saved distance table to answer from.
  std::optional<std::filesystem::path> table;
  /// `count` and `all` also cover paths of up to so many more moves than the shortest.
  std::uint32_t slack = 0;
  bool first_moves = false;
};

/// Names one search. The default is the one round the puzzle's own goals.
struct Target {
  /// The key of the state that the search is round.
  std::vector<Word> root;
  /// If any state that meets a pattern will do, that pattern. The search is then in its quotient.
  State pattern;
  Direction outward = Direction::backward;

  bool is_goal() const { return root.empty(); }
  friend auto operator<=>(const Target&, const Target&) = default;
};

/// The cases of one target: where each is in the batch, and the key of its other end.
struct Route {
  Target target;
  std::vector<std::uint32_t> places;
  std::vector<Word> keys;
};

/// Threads may share a router.
class Router {
 public:
  virtual ~Router() = default;

  /// Every case is for the goal's search, with the key that it has. That takes no routes.
  virtual bool is_direct(const Cases& /*cases*/) const { return false; }
  /// No lone state has another target than the goal.
  virtual bool lone_states_go_to_goal() const { return false; }
  /// A case that is on no route plainly has no path.
  virtual std::vector<Route> route(const Cases& cases) const = 0;
  /// Makes each pair a lone state with the same paths, if that can be done for all of them.
  virtual void simplify(Cases& /*cases*/) const {}

  /// Null if the target has no states. It may refer to the router.
  virtual std::unique_ptr<TargetSpace> space_of(const Target& target) const = 0;
  /// The table that the user has saved of the goal's space, if any.
  virtual std::unique_ptr<detail::DepthMap> saved_table() const { return nullptr; }
  /// How many different lone states have a path, if that is known without a search.
  virtual std::optional<double> reachable() const { return std::nullopt; }
};

}  // namespace strata::puzzles
