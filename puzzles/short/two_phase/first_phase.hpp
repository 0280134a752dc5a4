// Lists the ways into the subgroup.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/answers.hpp"
#include "puzzles/short/two_phase/exact_phase.hpp"

namespace strata::puzzles {

/// A depth-first search that expands many nodes at once, so that their cache misses overlap. The
/// solutions come in the order of their moves, whichever tables prune it.
class FirstPhaseSearch {
 public:
  /// Is given where a solution leaves the pieces. False ends the search.
  using Visit = std::function<bool(const Place* places)>;
  static constexpr std::size_t kMostStarts = 128;

  /// Keeps references to all three.
  FirstPhaseSearch(const Split& split, const ExactPhase& phase, const detail::Context& context);

  /// Visits each solution of exactly this length whose last move is not in the subgroup. The
  /// starts' pieces lie end to end. False if it was ended, by a visit or by the limit on look-ups.
  bool list(std::span<const Place> starts, std::uint32_t length, const Visit& visit);
  /// The solution that is being visited, and which of the starts it solves.
  detail::Path path() const;
  std::size_t start() const { return levels_[length_].nodes[levels_[length_].placed].parent; }

  bool is_in_subgroup(std::size_t move) const { return is_in_subgroup_[move] != 0; }

  /// For a trial, which measures the parts and so never builds or uses the whole table.
  void limit_look_ups(double most) { most_look_ups_ = most; }
  void expect_cases(std::size_t waiting) { tenant_.cases_waiting = waiting; }

 private:
  struct Node {
    PhaseValues values;
    MovePruning::History history;
    /// In the level above, or among the starts.
    std::uint16_t parent;
    std::uint16_t move;
  };
  /// Some of the nodes that have a certain number of moves left.
  struct Level {
    std::vector<Node> nodes;
    std::size_t size = 0;
    /// Pieces are moved only on the way to a solution. These are of the node `placed`.
    Places places;
    std::size_t placed = 0;
  };

  bool descend(std::uint32_t left, const Visit& visit);
  void expand(std::uint32_t left, std::size_t first, std::size_t last);
  void prune(const PhaseTable& table, std::uint32_t left);
  const Place* place(std::uint32_t left, std::size_t node);
  bool may_go_on();

  const StickerPuzzle& puzzle_;
  const ExactPhase& phase_;
  const detail::Context& context_;
  std::vector<std::uint8_t> is_in_subgroup_;
  /// By the moves left.
  std::vector<Level> levels_;
  std::span<const Place> starts_;
  std::uint32_t length_ = 0;
  std::vector<std::uint64_t> indices_;
  std::span<const PhaseTable> tables_;
  /// Since `may_go_on` last counted them.
  std::size_t look_ups_ = 0;
  std::optional<double> most_look_ups_;
  ExactPhase::Tenant tenant_;
};

}  // namespace strata::puzzles
