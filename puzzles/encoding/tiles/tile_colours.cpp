#include "puzzles/encoding/tiles/tile_colours.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

using detail::kLanePieces;

constexpr std::uint8_t kNoOrder = 0xFF;

/// The orders of the groups as they are met, place by place: one number in base five for each.
/// They share a word, so that they stay in a register.
class OrderDigits {
 public:
  void append(std::size_t group, Word member) {
    const std::size_t shift = group * kBits;
    digits_ += (digits_ & kMask << shift) * (kLanePieces - 1) + (member << shift);
  }

  OrderRanks ranks(const std::array<std::vector<std::uint8_t>, kOrderedGroups>& tables) const {
    return {tables[0][digits_ & kMask], tables[1][digits_ >> kBits & kMask],
            tables[2][digits_ >> 2 * kBits & kMask]};
  }

 private:
  static constexpr std::size_t kBits = 16;
  static constexpr Word kMask = 0xFFFF;
  /// The top quarter takes the pieces that are in no group, which saves a branch.
  Word digits_ = 0;
};

std::vector<std::uint8_t> order_ranks_by_digits(std::size_t pieces) {
  std::vector<std::uint8_t> ranks(
      kLanePieces * kLanePieces * kLanePieces * kLanePieces * kLanePieces, kNoOrder);
  std::vector<std::size_t> order(pieces);
  std::iota(order.begin(), order.end(), 0);
  std::uint8_t rank = 0;
  do {
    std::size_t digits = 0;
    for (const std::size_t member : order) digits = digits * kLanePieces + member;
    ranks[digits] = rank++;
  } while (std::ranges::next_permutation(order).found);
  return ranks;
}

Move inward_move(const ModelSpace& space, const Move& move) {
  return space.outward() == Direction::forward ? inverse(space.model(), move) : move;
}

}  // namespace

TileColours::TileColours(const ModelSpace& space, const Grouping& grouping)
    : grouping_(grouping), ranks_(grouping.counts) {
  const Model& model = space.model();
  std::vector<std::optional<std::uint16_t>> place_of_slot(model.slots());
  for (const Slot slot : grouping.slots) {
    place_of_slot[slot] = static_cast<std::uint16_t>(fields_.size());
    fields_.push_back(space.codec().fields()[slot]);
  }

  const Field& field = fields_[0];
  pieces_.assign(std::size_t{1} << field.label_bits,
                 {static_cast<std::uint16_t>(ranks_.stray_colour()), kOrderedGroups, 0});
  for (std::size_t colour = 0; colour < grouping.colours.size(); ++colour) {
    for (std::uint8_t member = 0; const LabelId label : grouping.colours[colour]) {
      pieces_[label - field.first_label] = {
          static_cast<std::uint16_t>(colour),
          static_cast<std::uint8_t>(std::min(colour, kOrderedGroups)), member++};
      if (label == model.hole) hole_colour_ = colour;
    }
    if (colour < kOrderedGroups)
      order_ranks_[colour] = order_ranks_by_digits(grouping.counts[colour]);
  }
  for (const Ban ban : model.bans) {
    bans_.push_back({*place_of_slot[ban.slot], pieces_[ban.label - field.first_label].colour});
  }

  std::vector<std::size_t> times_moved(fields_.size());
  for (const MoveId id : distinct_moves(model)) {
    const Move move = inward_move(space, model.moves[id]);
    if (move.hole && !place_of_slot[*move.hole]) continue;
    PlaceMove& own = moves_.emplace_back();
    own.id = static_cast<std::uint16_t>(id);
    if (move.hole) own.hole = place_of_slot[*move.hole];
    for (const Slot slot : grouping.slots) {
      times_moved[own.takes.size()] += move.takes[slot] != slot ? 1 : 0;
      own.takes.push_back(*place_of_slot[move.takes[slot]]);
    }
  }
  significance_.resize(fields_.size());
  std::iota(significance_.begin(), significance_.end(), std::uint16_t{0});
  std::ranges::sort(significance_, {},
                    [&](std::uint16_t place) { return std::pair(times_moved[place], -place); });
  for (const std::uint16_t place : significance_) significant_fields_.push_back(fields_[place]);
}

std::size_t TileColours::most_links(const ModelSpace& space) {
  const Model& model = space.model();
  std::size_t links = 0;
  std::vector<std::size_t> slides(model.slots());
  for (const MoveId id : distinct_moves(model)) {
    const Move& move = model.moves[id];
    if (move.hole) {
      ++slides[space.outward() == Direction::forward ? move.takes[*move.hole] : *move.hole];
    } else {
      ++links;
    }
  }
  std::ranges::sort(slides, std::greater());
  const auto holes = std::ranges::count_if(space.root_state(),
                                           [&](Cell cell) { return cell.label == model.hole; });
  return std::accumulate(slides.begin(), slides.begin() + holes, links);
}

TileColours::Place TileColours::place_of(const Word* state) const {
  const std::size_t label_mask = pieces_.size() - 1;
  const auto piece_in = [&](const Field& field) -> const Piece& {
    return pieces_[state[field.word] >> field.shift & label_mask];
  };
  Place place{ranks_.rank([&](std::size_t i) { return piece_in(significant_fields_[i]).colour; })};
  if (place.tile == detail::Indexing::kNoIndex) return place;
  OrderDigits digits;
  for (const Field& field : fields_) digits.append(piece_in(field).group, piece_in(field).member);
  place.orders = digits.ranks(order_ranks_);
  if (std::ranges::max(place.orders) == kNoOrder) place.tile = detail::Indexing::kNoIndex;
  return place;
}

void TileColours::colour(std::uint64_t tile, Colouring& colours) const {
  colours.resize(fields_.size());
  ranks_.unrank(tile, [&](std::size_t i, std::size_t colour) {
    colours[significance_[i]] = static_cast<std::uint16_t>(colour);
  });
}

void TileColours::write(const Place& place, Word* state) const {
  thread_local Colouring colours;
  colour(place.tile, colours);
  std::array<detail::Order, kOrderedGroups> orders;
  for (std::size_t group = 0; group < kOrderedGroups; ++group) {
    orders[group] = detail::unrank_order(place.orders[group], grouping_.counts[group]);
  }
  std::array<std::size_t, kOrderedGroups> met{};
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const std::size_t colour = colours[i];
    const std::size_t member = colour < kOrderedGroups ? orders[colour][met[colour]++] : 0;
    state[fields_[i].word] |= fields_[i].placed({grouping_.colours[colour][member], 0});
  }
}

bool TileColours::is_legal(const PlaceMove& move, const Colouring& colours) const {
  return !move.hole ||
         (colours[*move.hole] == hole_colour_ && colours[move.takes[*move.hole]] != hole_colour_);
}

bool TileColours::link(std::uint64_t tile, std::span<detail::TileId> sources,
                       TileLink* links) const {
  std::ranges::fill(sources, detail::kNoTile);
  thread_local Colouring colours;
  colour(tile, colours);
  if (std::ranges::any_of(bans_, [&](Ban ban) { return colours[ban.slot] == ban.label; })) {
    return false;
  }
  // Name each group's pieces by their order here; their order after a move is its reordering.
  thread_local std::vector<Piece> pieces;
  pieces.clear();
  std::array<std::uint8_t, kOrderedGroups + 1> met{};
  for (const std::uint16_t colour : colours) {
    const auto group = static_cast<std::uint8_t>(std::min<std::size_t>(colour, kOrderedGroups));
    pieces.push_back({colour, group, met[group]++});
  }

  std::size_t count = 0;
  for (const PlaceMove& move : moves_) {
    if (!is_legal(move, colours)) continue;
    OrderDigits digits;
    for (const std::uint16_t from : move.takes)
      digits.append(pieces[from].group, pieces[from].member);
    const TileLink link{digits.ranks(order_ranks_), static_cast<std::uint8_t>(count), move.id};
    std::size_t at = count++;
    for (; at > 0 && links[at - 1].reorderings[0] > link.reorderings[0]; --at) {
      links[at] = links[at - 1];
      sources[at] = sources[at - 1];
    }
    links[at] = link;
    sources[at] = static_cast<detail::TileId>(
        ranks_.rank([&](std::size_t i) { return colours[move.takes[significance_[i]]]; }));
  }
  std::array<std::uint8_t, kMostOrderedLinks> by_move;
  if (count > by_move.size()) return true;
  for (std::size_t i = 0; i < count; ++i)
    by_move[links[i].in_move_order] = static_cast<std::uint8_t>(i);
  for (std::size_t i = 0; i < count; ++i) links[i].in_move_order = by_move[i];
  return true;
}

bool TileColours::is_odd(std::uint64_t tile) const {
  thread_local Colouring colours;
  colour(tile, colours);
  std::size_t swaps = 0;
  for (std::size_t place = 0; place < colours.size(); ++place) {
    for (std::size_t later = place + 1; later < colours.size(); ++later) {
      swaps += colours[later] < colours[place] ? 1 : 0;
    }
    if (colours[place] == hole_colour_ && grouping_.hole_sides[grouping_.slots[place]]) ++swaps;
  }
  return swaps % 2 != 0;
}

}  // namespace strata::puzzles
