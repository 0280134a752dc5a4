// The end of a case that has wildcards after its arrow, in a form that many cases share.
#pragma once

#include <compare>
#include <optional>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/packed_cases.hpp"
#include "puzzles/encoding/relabeller.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

struct OpenEnd {
  /// Any state with the case's pieces.
  State pieces;
  State pattern;
  friend auto operator<=>(const OpenEnd&, const OpenEnd&) = default;
};

/// Writes the key of a start that has the case's paths to that end. Empty if the case's end names
/// pieces that its start lacks.
std::optional<OpenEnd> open_end_of(const Model& model, const KeyCodec& codec,
                                   Relabeller& relabeller, const CaseEnds& ends, Word* start);

}  // namespace strata::puzzles
