#include "puzzles/rules/permutation/open_end.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "puzzles/model/goals.hpp"

namespace strata::puzzles {

std::optional<OpenEnd> open_end_of(const Model& model, const KeyCodec& codec,
                                   Relabeller& relabeller, const CaseEnds& ends, Word* start) {
  State pattern = codec.pattern_of(ends.end, ends.wildcards);
  if (std::ranges::none_of(pattern, asks_only_twist)) {
    // Renamed, the ends that have their wildcards in the same slots are mostly the same.
    std::vector<Word> end(codec.width());
    if (!relabeller.relabel(ends.end, ends.start, end.data(), start)) return std::nullopt;
    return OpenEnd{codec.unpack(end.data()), codec.pattern_of(end.data(), ends.wildcards)};
  }
  // Renaming also turns each piece by an amount of its own, which would change what `?:0` means.
  State pieces = codec.unpack(ends.start);
  if (surplus_label(model, pattern, pieces)) return std::nullopt;
  for (Cell& cell : pieces) cell.twist = 0;
  std::ranges::sort(pieces);
  std::copy_n(ends.start, codec.width(), start);
  return OpenEnd{std::move(pieces), std::move(pattern)};
}

}  // namespace strata::puzzles
