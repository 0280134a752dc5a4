// Blocks that are interchangeable make one kind, and a state has one field for each kind. If the
// kind has several blocks, the field is a bit board of their anchors, so they need no sorting. A
// lone block has only the number of its place. Either way a move is an exclusive or with the codes
// of two places. Cars never pass each other, so each is a kind of its own.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/hash.hpp"
#include "puzzles/rules/blocks/block_case.hpp"

namespace strata::puzzles {
namespace {

using detail::MoveId;
using detail::Neighbours;
using detail::Word;

template <class Mask>
class BitBoardProblem final : public BlockProblem {
  static constexpr unsigned kBits = 8 * sizeof(Mask);
  static constexpr std::size_t kWords = kBits / 64;

  /// Where one kind of block may lie.
  struct Place {
    Mask squares = 0;
    /// The squares that one step from here may cover, less its own, and that a whole move may.
    Mask halo = 0;
    Mask territory = 0;
    /// The anchors that it could move to on an empty board, and its own.
    Mask range = 0;
    Mask code = 0;
    unsigned anchor = 0;
    unsigned kind = 0;
  };

  struct Kind {
    std::vector<LabelId> labels;
    /// From the anchor to each square, four at a time.
    std::vector<std::array<std::uint8_t, 4>> offsets;
    /// No field spans two masks.
    std::size_t word = 0;
    unsigned shift = 0;
    Mask field = 0;
    /// A field's value or bit counts places from the first, in strides.
    const Place* first = nullptr;
    unsigned stride = 1;
    bool is_lone = true;
  };

  /// A goal is met if all of its tests are.
  struct Test {
    std::size_t word;
    Mask mask;
    Mask value;
  };

 public:
  BitBoardProblem(const Model& model, const BlockVariant& variant, const BlockCase& board)
      : masks_(*model.grid),
        squares_(static_cast<unsigned>(model.slots())),
        lengthwise_(variant.lengthwise),
        metric_(lengthwise_ ? std::min(variant.metric, Metric::slide) : variant.metric),
        walls_(static_cast<Mask>(board.walls)),
        places_(board.blocks.size() * squares_) {
    std::vector<const Place*> starts(board.blocks.size());
    for (std::size_t first = 0; first < starts.size(); ++first) {
      if (starts[first] == nullptr) add_kind(board.blocks, first, starts);
    }
    for (const Place* place : starts) flip(start_.data(), kinds_[place->kind].word, place->code);
    for (const auto& targets : board.goals) {
      std::vector<Test>& tests = goals_.emplace_back();
      for (const auto [block, anchor] : targets) {
        const Kind& kind = kinds_[starts[block]->kind];
        const Place& place = sibling(*starts[block], anchor);
        const Mask mask = kind.is_lone ? kind.field << kind.shift : place.code;
        // A target outside a car's lane is never met.
        tests.push_back(place.squares == 0 ? Test{0, 0, 1} : Test{kind.word, mask, place.code});
      }
    }
  }

  std::size_t width() const override { return start_.size(); }
  const Word* start() const override { return start_.data(); }
  std::optional<std::uint64_t> longest_undo() const override { return 1; }

  bool is_goal(const Word* state) const override {
    for (const std::vector<Test>& tests : goals_) {
      bool is_met = true;
      for (const Test& test : tests) is_met &= (load(state, test.word) & test.mask) == test.value;
      if (is_met) return true;
    }
    return false;
  }

  /// A predecessor comes with the move that leads to it, which no search asks about.
  void neighbours(const Word* state, detail::Direction, Neighbours& out) const override {
    add_moves(state, std::nullopt, out);
  }
  void successors_after(MoveId last, const Word* state, Neighbours& out) const override {
    add_moves(state, last, out);
  }

  State board_of(const Word* state) const override {
    State board(squares_, {kEmptySquare});
    const auto fill = [&](Mask squares, LabelId label) {
      for (; squares != 0; squares &= squares - 1) board[first_square(squares)] = {label};
    };
    fill(walls_, kWall);
    std::vector<std::size_t> used(kinds_.size());
    for_each_block(state, [&](const Place& place) {
      fill(place.squares, kinds_[place.kind].labels[used[place.kind]++]);
    });
    return board;
  }

 private:
  static Mask load(const Word* state, std::size_t word) {
    Mask mask;
    std::memcpy(&mask, state + word, sizeof mask);
    return mask;
  }
  static void flip(Word* state, std::size_t word, Mask bits) {
    bits ^= load(state, word);
    std::memcpy(state + word, &bits, sizeof bits);
  }
  /// The same kind's place at another anchor.
  static const Place& sibling(const Place& place, unsigned anchor) {
    return (&place - place.anchor)[anchor];
  }

  /// Adds the kind of the block `first`, and notes the places where its blocks start.
  void add_kind(std::span<const Block> blocks, std::size_t first, std::span<const Place*> starts) {
    const Block& block = blocks[first];
    Place* const places = &places_[kinds_.size() * squares_];
    Kind& kind = kinds_.emplace_back();
    for (std::size_t other = first; other < blocks.size(); ++other) {
      const bool is_alike = !lengthwise_ && !block.is_named && !blocks[other].is_named &&
                            block.shape == blocks[other].shape;
      if (other != first && !is_alike) continue;
      kind.labels.push_back(blocks[other].label);
      starts[other] = &places[blocks[other].anchor()];
    }
    std::size_t count = 0;
    for (Squares left = block.squares >> block.anchor(); left != 0; left &= left - 1, ++count) {
      if (count % 4 == 0) kind.offsets.emplace_back();
      kind.offsets.back()[count % 4] = static_cast<std::uint8_t>(first_square(left));
    }
    const Mask anchors = anchors_of(block);
    kind.first = &places[first_square(anchors)];
    if (lengthwise_ && (anchors & ~masks_.row_of(block.anchor())) != 0)
      kind.stride = masks_.columns;
    kind.is_lone = kind.labels.size() == 1;
    add_places(kind, places, anchors, static_cast<Mask>(block.squares >> block.anchor()));
  }

  /// Where the block fits on an empty board. A car keeps to its lane.
  Mask anchors_of(const Block& block) const {
    const auto shape = static_cast<Mask>(block.shape);
    Mask top_row = Mask{1} << first_square(shape);
    for (Mask at = shape; (at & masks_.right_edge) == 0; at <<= 1) top_row |= top_row << 1;
    Mask anchors = top_row;
    const Mask bottom_edge = masks_.row_of(squares_ - 1);
    for (Mask at = shape; (at & bottom_edge) == 0; at <<= masks_.down)
      anchors |= anchors << masks_.down;
    if (!lengthwise_) return anchors;
    const Mask row = masks_.row_of(block.anchor());
    return anchors & ((block.squares & ~row) == 0 ? row : masks_.column_of(block.anchor()));
  }

  /// Also gives the kind its field. `shape` has its anchor at square 0.
  void add_places(Kind& kind, Place* places, Mask anchors, Mask shape) {
    const unsigned first = first_square(anchors);
    const Mask last_bit = up_to_last(anchors >> first);
    const unsigned last = first_square(last_bit ^ last_bit >> 1) / kind.stride;
    const unsigned bits = kind.is_lone ? static_cast<unsigned>(std::bit_width(last | 1)) : last + 1;
    if (bits_used_ + bits > kBits) {
      start_.resize(start_.size() + kWords);
      bits_used_ = 0;
    }
    kind.word = start_.size() - kWords;
    kind.shift = std::exchange(bits_used_, bits_used_ + bits);
    kind.field = ~Mask{0} >> (kBits - bits);

    const auto covered_from = [&](Mask range) {
      Mask squares = 0;
      for (; range != 0; range &= range - 1) squares |= shape << first_square(range);
      return squares;
    };
    for (Mask left = anchors; left != 0; left &= left - 1) {
      const unsigned anchor = first_square(left);
      const Mask steps = anchors & masks_.grown(Mask{1} << anchor);
      const Mask lines = anchors & (masks_.row_of(anchor) | masks_.column_of(anchor));
      const Mask range = metric_ == Metric::step    ? steps
                         : metric_ == Metric::slide ? lines
                                                    : anchors;
      const unsigned number = (anchor - first) / kind.stride;
      places[anchor] = {.squares = shape << anchor,
                        .halo = covered_from(steps) & ~(shape << anchor),
                        .territory = metric_ == Metric::path ? masks_.all : covered_from(range),
                        .range = range,
                        .code = (kind.is_lone ? Mask{number} : Mask{1} << number) << kind.shift,
                        .anchor = anchor,
                        .kind = static_cast<unsigned>(kinds_.size() - 1)};
    }
  }

  template <class Visit>
  void for_each_block(const Word* state, Visit visit) const {
    for (const Kind& kind : kinds_) {
      Mask value = load(state, kind.word) >> kind.shift & kind.field;
      if (kind.is_lone) {
        visit(kind.first[static_cast<std::size_t>(value) * kind.stride]);
      } else {
        for (; value != 0; value &= value - 1) visit(kind.first[first_square(value)]);
      }
    }
  }

  /// The anchors that the block can move to, past the `others`.
  Mask destinations(const Place& place, Mask others) const {
    Mask fits = place.range;
    for (const auto& four : kinds_[place.kind].offsets) {
      fits &= ~(others >> four[0] | others >> four[1] | others >> four[2] | others >> four[3]);
    }
    const Mask from = Mask{1} << place.anchor;
    if (metric_ == Metric::step) return fits ^ from;
    if (!lengthwise_) return masks_.flood(from, fits) ^ from;
    // In one lane, they lie between the nearest blocked anchors on either side.
    const Mask ahead = (place.range ^ fits) & -from;
    const Mask behind = (place.range ^ fits) ^ ahead;
    return (fits & (ahead - 1) & ~ahead & ~up_to_last(behind)) ^ from;
  }

  void add_moves(const Word* state, std::optional<MoveId> last, Neighbours& out) const {
    std::array<const Place*, kBits> blocks;
    std::array<const Place*, kBits> block_at;
    std::size_t count = 0;
    Mask filled = walls_;
    for_each_block(state, [&](const Place& place) {
      blocks[count++] = block_at[place.anchor] = &place;
      filled |= place.squares;
    });

    // A block that comes before the one that has just moved, and keeps clear of its way, would
    // have moved first. And where two moves of one block make one, it does not move again.
    Mask way = masks_.all;
    Mask earlier = 0;
    Mask resting = 0;
    if (last) {
      const Place& to = *block_at[*last % squares_];
      const Place& from = sibling(to, *last / squares_);
      const Mask ends = from.squares | to.squares;
      way = to.territory & up_to_last(ends) & (ends | -ends);
      earlier = (Mask{1} << from.anchor) - 1;
      if (metric_ == (lengthwise_ ? Metric::slide : Metric::path)) resting = Mask{1} << to.anchor;
    }
    Mask movable = 0;
    Mask in_the_way = 0;
    for (const Place* place : std::span(blocks).first(count)) {
      movable |= Mask{(place->halo & ~filled) != 0} << place->anchor;
      in_the_way |= Mask{(place->territory & way) != 0} << place->anchor;
    }
    movable &= (in_the_way | ~earlier) & ~resting;

    const std::size_t words = width();
    for (; movable != 0; movable &= movable - 1) {
      const Place& from = *block_at[first_square(movable)];
      const std::size_t word = kinds_[from.kind].word;
      for (Mask to = destinations(from, filled ^ from.squares); to != 0; to &= to - 1) {
        Word* const next = out.add(from.anchor * squares_ + first_square(to));
        detail::copy_state(state, next, words);
        flip(next, word, from.code ^ sibling(from, first_square(to)).code);
      }
    }
  }

  BoardMasks<Mask> masks_;
  unsigned squares_;
  bool lengthwise_;
  Metric metric_;
  Mask walls_;
  /// For each kind, one for each square.
  std::vector<Place> places_;
  std::vector<Kind> kinds_;
  std::vector<Word> start_ = std::vector<Word>(kWords);
  /// Of the last mask of a state.
  unsigned bits_used_ = 0;
  std::vector<std::vector<Test>> goals_;
};

}  // namespace

std::unique_ptr<BlockProblem> block_problem(const Model& model, const BlockVariant& variant,
                                            const BlockCase& blocks) {
  if (model.slots() <= 64)
    return std::make_unique<BitBoardProblem<std::uint64_t>>(model, variant, blocks);
  return std::make_unique<BitBoardProblem<Squares>>(model, variant, blocks);
}

}  // namespace strata::puzzles
