// A model whose moves each reverse a run of a row of different pieces, with signs or without.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/bounds/breakpoint_graph.hpp"
#include "puzzles/bounds/pancake_stack.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Of the places `first` to `last` of a framed row.
struct Reversal {
  std::size_t first = 0;
  std::size_t last = 0;
  MoveId move = 0;
};

/// Its rows are framed by two pieces that never move, as a BreakpointGraph takes them.
struct ReversalRow {
  using Piece = BreakpointGraph::Piece;

  /// Empty unless each move reverses a run, or does nothing.
  static std::optional<ReversalRow> of(const Model& model);

  /// How many different reversals there could be.
  std::size_t runs() const { return (length - 2) * (length - 3 + 2 * std::size_t{turn}) / 2; }

  void read(const KeyCodec& codec, const Word* state, Piece* row) const;
  /// `to` holds the same row as `from` before.
  void reverse(const Piece* from, const Reversal& reversal, Piece* to) const;

  unsigned gap(unsigned before, unsigned after) const {
    return turn == 0 ? pancake_gap(0, before / 2, after / 2) : pancake_gap(1, before, after);
  }
  std::uint32_t gaps(const Piece* row) const;
  /// How much the reversal adds to a sum of `term` over the pairs of neighbours.
  template <class Term>
  auto change(const Piece* row, const Reversal& reversal, Term term) const {
    const Piece* first = row + reversal.first;
    const Piece* last = row + reversal.last;
    return term(first[-1], *last ^ turn) + term(*first ^ turn, last[1]) - term(first[-1], *first) -
           term(*last, last[1]);
  }
  std::uint32_t gaps_after(const Piece* row, std::uint32_t before, const Reversal& reversal) const {
    return before + change(row, reversal, [&](unsigned a, unsigned b) { return gap(a, b); });
  }

  /// With the frame.
  std::size_t length = 0;
  /// 1 if pieces have signs, and else 0.
  unsigned turn = 0;
  /// The first move of each effect, in move order.
  std::vector<Reversal> reversals;
  /// The piece that each label is, when it is untwisted.
  std::vector<Piece> homes;
};

}  // namespace strata::puzzles
