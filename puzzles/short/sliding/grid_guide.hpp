// A beam's guide on a rectangle. A child's score is its parent's, plus the change in the few terms
// that the slide touches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/search/beam.hpp"
#include "puzzles/short/sliding/grid_score.hpp"

namespace strata::puzzles {

/// Keeps references to the board and the score.
class GridGuide final : public detail::Guide {
 public:
  /// Throws OutOfMemory.
  GridGuide(const SlideBoard& board, const GridScore& score, int hole_home,
            detail::MemoryBudget& memory);

  /// `pieces` gives the home of the piece in each cell, and that of the hole in the hole's.
  detail::BeamStart start_at(std::span<const std::uint8_t> pieces) const;
  std::span<const std::uint8_t> pieces_in(const std::byte* node) const {
    return {pieces_of(node), cells_};
  }

  std::size_t node_bytes() const override { return node_bytes_; }
  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<detail::Candidate>& out) const override;
  void make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                     std::byte* children) const override;

 private:
  /// A piece in a cell.
  struct Place {
    /// It is 0 at home, so that the goal's hash is 0.
    std::uint64_t key;
    std::int32_t cost;
    std::uint8_t code;
  };

  /// A node is a head, the piece in each cell, and the code of each piece's offset.
  struct Head {
    std::uint64_t hash;
    std::uint32_t score;
    /// The cells that the last slide emptied and filled.
    std::uint8_t hole;
    std::uint8_t filled;
  };

  static const Head& head_of(const std::byte* node) { return *reinterpret_cast<const Head*>(node); }
  static std::uint8_t* pieces_of(std::byte* node) {
    return reinterpret_cast<std::uint8_t*>(node + sizeof(Head));
  }
  static const std::uint8_t* pieces_of(const std::byte* node) {
    return reinterpret_cast<const std::uint8_t*>(node + sizeof(Head));
  }
  const Place& place_of(std::size_t piece, std::size_t cell) const {
    return places_[piece * cells_ + cell];
  }
  void prefetch(const std::byte* nodes, std::size_t node) const;
  GridScore::BySide pull_changes(const std::byte* node) const;
  detail::Candidate child_of(const std::byte* nodes, std::uint32_t parent,
                             const GridScore::Slide& slide, std::int32_t pull_change) const;

  const SlideBoard& board_;
  const GridScore& score_;
  std::uint8_t hole_home_;
  std::size_t cells_;
  std::size_t node_bytes_;
  detail::Buffer<Place> places_;
};

}  // namespace strata::puzzles
