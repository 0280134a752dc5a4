// A model's moves as shifts and masks on packed keys.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

/// Keeps references to the model and the codec.
class ModelGraph final : public detail::Graph {
 public:
  /// `typical` is any state of the search, for estimates.
  ModelGraph(const Model& model, const KeyCodec& codec, const State& typical);

  std::size_t width() const override { return width_; }
  void neighbours(const Word* state, Direction direction, detail::Neighbours& out) const override;
  std::optional<std::uint64_t> longest_undo() const override { return longest_undo_; }
  double degree() const override { return degree_; }
  bool is_banned(const Word* state) const;
  /// For a state of one word, whether the move is legal or not.
  Word after(MoveId move, Word state) const {
    Word next = 0;
    apply(forward_.moves[move], &state, &next);
    return next;
  }

 private:
  /// All the fields that go from one word to another by the same rotation.
  struct Shift {
    Word mask;
    std::uint16_t from;
    std::uint16_t to;
    int rotation;
  };

  /// All the twists in one word that count modulo the same number.
  struct Turn {
    Word amounts;
    /// The lowest bit of each twist that turns.
    Word ones;
    Word twists;
    std::uint32_t word;
    std::uint8_t label_bits;
    std::uint8_t bits;
  };

  struct CompiledMove {
    /// In a key of several words, only the shifts that move something.
    std::vector<Shift> shifts;
    std::vector<Turn> turns;
    /// Fields whose twist must be reduced if their piece has fewer.
    std::vector<Slot> untwisting;
    /// The two slots that a slide swaps. For any other move they are equal.
    Slot piece = 0;
    Slot hole = 0;
  };

  struct MoveTable {
    std::vector<CompiledMove> moves;
    std::vector<MoveId> need_no_hole;
    std::vector<std::vector<MoveId>> by_hole;
  };

  MoveTable compile(Direction direction) const;
  CompiledMove compile(const Move& move) const;
  void apply(const CompiledMove& move, const Word* state, Word* next) const;
  bool is_hole(std::size_t slot, const Word* state) const;
  void add_slides(const MoveTable& table, const Word* state, std::vector<MoveId>& legal) const;
  std::optional<Slot> only_hole(Word state) const;

  const Model& model_;
  std::span<const Field> fields_;
  std::size_t width_;
  /// The lowest bit of every field, if the key is one word and all the moves are slides.
  Word slide_fields_ = 0;
  MoveTable forward_;
  MoveTable backward_;
  std::optional<std::uint64_t> longest_undo_;
  double degree_ = 1;
};

}  // namespace strata::puzzles
