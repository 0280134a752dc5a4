// The score of one phase: the sum of many small tables' distances, each squared. The largest of
// them, as IDA* takes it, is flat far from the goal, but their sum is not.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/methods/hashed/state_map.hpp"
#include "engine/search/beam.hpp"
#include "puzzles/short/phase_pieces.hpp"
#include "puzzles/short/piece_table.hpp"

namespace strata::puzzles {

struct GuideSize {
  std::size_t tables = 0;
  /// For each table.
  double bytes = 0;
  /// Of the ball round the last phase's goal.
  std::size_t ball_states = 0;
};

/// Keeps a reference to the puzzle. A node is the places of its pieces, its last move, and
/// its start's diversity.
class PhaseGuide final : public detail::Guide {
 public:
  /// Throws OutOfMemory.
  PhaseGuide(const PointPuzzle& puzzle, Phase phase, GuideSize size,
             const detail::Context& context);

  /// On one core.
  double nanoseconds_for(const detail::BeamResult& search) const;
  /// Up to 2 to the power `diversity` states that look alike to the phase live side by side in the
  /// beam. They may differ in a parity that it cannot see.
  detail::BeamStart start_at(const Places& places, std::uint32_t depth, int diversity) const;
  double digits() const { return phase_.digits; }
  /// Empty unless the next phase can solve the node, and then in a form that it can start from.
  std::optional<Places> places_for_next_phase(const std::byte* node) const;
  /// A beam's moves are numbered within the phase.
  std::uint32_t move_id(detail::MoveId move) const { return phase_.moves[move]; }

  std::size_t node_bytes() const override { return (pieces_ + 2) * sizeof(Point); }
  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<detail::Candidate>& out) const override;
  void make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                     std::byte* children) const override;
  bool is_goal(const std::byte* node) const override {
    return places_for_next_phase(node).has_value();
  }

 private:
  void find_useless_moves();
  void grow_ball(std::size_t states, const detail::Context& context);
  std::uint64_t hash_of(const Point* places, const Point* move, int diversity) const;
  std::uint32_t table_score(const Point* places) const;
  std::uint32_t score_of(std::uint32_t table_score, std::uint64_t hash) const;
  const Point* places_at(const std::byte* nodes, std::size_t i) const {
    return reinterpret_cast<const Point*>(nodes) + i * (pieces_ + 2);
  }

  const PointPuzzle& puzzle_;
  Phase phase_;
  std::size_t pieces_;
  PhasePieces about_;
  RandomChain next_group_;
  /// The phase's moves, and then one that does nothing.
  std::vector<Permutation> moves_;
  /// By moving piece and then by point, what it adds to a hash. By point, what a pair multiplies.
  std::vector<std::uint64_t> hash_terms_;
  std::vector<std::uint64_t> slot_terms_;
  std::vector<std::optional<PieceTable>> tables_;
  /// By the last move and then by the next: all ones if the two are no better than one move. A last
  /// row is for nodes that score 0, which the next phase's moves would only copy.
  std::vector<std::uint32_t> useless_;
  std::size_t lanes_;

  /// The depths of the states near the goal, by their hashes. The tables can be misled there: two
  /// twisted corners score well, and are far from solved.
  detail::Lease ball_lease_;
  detail::StateMap ball_;
  std::uint32_t ball_radius_ = 0;
  /// No state that the tables score above this is worth looking for in it.
  std::uint32_t worst_in_ball_ = 0;
};

}  // namespace strata::puzzles
