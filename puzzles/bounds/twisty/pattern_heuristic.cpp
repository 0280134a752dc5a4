// A node carries the coordinates of the first table's views, so most children are looked up and
// dropped before their pieces are moved at all. The other views are worked out from the pieces.
//
// A view is tight if its distance is all the moves left. A move that leaves the view's colours
// alone then cannot be the last, or the goal would look solved one move sooner. Likewise it cannot
// be the first if the view is of the inverse. (De Bondt found the first rule for the cube, and
// Rokicki's nxopt has the second.)
#include "puzzles/bounds/twisty/pattern_heuristic.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "engine/tables/depth_map.hpp"
#include "puzzles/bounds/twisty/pattern_table.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

/// A bit for each of the first 63 moves, and one for all the rest.
using MoveMask = std::uint64_t;
inline constexpr MoveMask kEveryMove = ~MoveMask{0};

constexpr MoveMask mask_of_move(std::size_t move) {
  return MoveMask{1} << std::min<std::size_t>(move, 63);
}

/// One look-up in a pattern's table: of a state's image under a symmetry, or of its inverse's.
struct PatternView {
  PatternView(const StickerPuzzle& puzzle, const Pattern& pattern, const PatternTable& of,
              const Symmetry& symmetry)
      : table(&of), moves(symmetry.moves) {
    for (const Colouring& each : pattern.coordinates) hashes.emplace_back(puzzle, each, symmetry);
    const Colouring seen = seen_through(pattern.colouring, symmetry);
    for (std::size_t move = 0; move < moves.size(); ++move) {
      if (!fixes(puzzle.moves[move], seen)) changing |= mask_of_move(move);
    }
  }

  std::uint64_t hash_of(std::size_t axis, const Place* places) const {
    const Slot* pieces = hashes[axis].pieces().data();
    return hashes[axis]([&](std::size_t i) { return places[pieces[i]]; });
  }

  Coordinate::Value value_of(std::size_t axis, const Place* places) const {
    return table->coordinate(axis).find(hash_of(axis, places));
  }

  std::uint32_t distance_of(const Place* places) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (!table->coordinate(axis).contains(hash_of(axis, places))) return detail::kOutside;
    }
    const std::uint32_t distance = table->distance(
        table->index_of(value_of(0, places), value_of(1, places), value_of(2, places)));
    return distance == table->horizon() && table->is_complete() ? detail::kOutside : distance;
  }

  const PatternTable* table;
  /// What each move is, seen this way.
  std::vector<std::uint32_t> moves;
  std::vector<PatternHash> hashes;
  /// The moves that do not leave the goal looking solved in this view.
  MoveMask changing = 0;
  bool of_inverse = false;
};

template <class Permutation>
bool is_odd_in(const Model& model, const StickerPuzzle& puzzle, Slot orbit,
               const Permutation& permutation) {
  return is_odd_on(model.set_of(orbit), permutation,
                   [&](Slot slot) { return puzzle.orbit_of(slot) == orbit; });
}

/// An orbit of different pieces whose parity every move changes, as in the quarter metric.
std::optional<Slot> find_odd_orbit(const Model& model, const StickerPuzzle& puzzle) {
  for (const std::vector<Slot>& orbit : slot_orbits(model)) {
    const auto is_unique = [&](Slot slot) { return puzzle.kind_of(puzzle.full, slot) == slot; };
    const auto is_odd = [&](const Move& move) { return is_odd_in(model, puzzle, orbit[0], move); };
    if (std::ranges::all_of(orbit, is_unique) && std::ranges::all_of(model.moves, is_odd)) {
      return orbit[0];
    }
  }
  return std::nullopt;
}

class PatternHeuristic final : public detail::Heuristic {
 public:
  PatternHeuristic(std::shared_ptr<const Model> model, const StickerPuzzle& puzzle,
                   std::span<const PatternViews> patterns, MovePruning pruning,
                   const detail::TableCache& cache, const detail::Context& context)
      : model_(std::move(model)), codec_(*model_), puzzle_(puzzle), pruning_(std::move(pruning)) {
    for (const auto& [pattern, symmetries] : patterns) {
      const PatternTable& table = tables_.emplace_back(puzzle, pattern, cache, context);
      for (const bool of_inverse : {false, true}) {
        for (const std::size_t i : symmetries) {
          const Symmetry& symmetry = puzzle.symmetries[i];
          if (of_inverse && !puzzle.has_inverse(seen_through(pattern.colouring, symmetry)))
            continue;
          auto& views = tables_.size() == 1 && !of_inverse ? carried_ : computed_;
          views.emplace_back(puzzle, pattern, table, symmetry).of_inverse = of_inverse;
        }
      }
    }
    for (const std::vector<Sticker>& move : puzzle.moves) {
      for (const Sticker image : move) images_.push_back(static_cast<Place>(image));
    }
    const Stickers& stickers = puzzle.stickers;
    for (Sticker place = 0; place < stickers.size(); ++place) {
      const Slot slot = stickers.slot_of(place);
      const unsigned back = (stickers.first(slot + 1) - place) % stickers.twists(slot);
      untwists_.push_back(static_cast<Place>(back));
    }
    node_bytes_ =
        detail::divide_up(sizeof(Head) + (3 * carried_.size() + puzzle.slots) * 2, alignof(Head)) *
        alignof(Head);
  }

  std::size_t node_bytes() const override { return node_bytes_; }

  std::uint32_t start(const Word* state, std::byte* node) const override {
    head_of(node) = {kEveryMove, MovePruning::kNoMoves};
    Place* places = places_of(node);
    if (!locate_pieces(codec_.unpack(state), places)) return detail::kOutside;
    std::vector<Place> inverse(puzzle_.slots);
    invert(places, inverse.data());
    std::uint32_t bound = is_solved(places) ? 0 : 1;
    Coordinate::Value* values = values_of(node);
    for (const PatternView& view : carried_) {
      for (std::size_t axis = 0; axis < 3; ++axis) *values++ = view.value_of(axis, places);
      bound = std::max(bound, view.distance_of(places));
    }
    for (const PatternView& view : computed_) {
      bound = std::max(bound, view.distance_of(view.of_inverse ? inverse.data() : places));
    }
    if (!odd_orbit_ || bound == detail::kOutside) return bound;
    std::vector<Origin> origins;
    origins.reserve(inverse.size());
    for (const Place place : inverse) origins.push_back({puzzle_.stickers.slot_of(place)});
    return bound + (is_odd_in(*model_, puzzle_, *odd_orbit_, origins) == (bound % 2 != 0) ? 0 : 1);
  }

  std::uint32_t limit_step() const override { return odd_orbit_ ? 2 : 1; }

  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              detail::NodeList& children) const override {
    thread_local Scratch scratch;
    const std::size_t step = detail::divide_up(kChildrenAtOnce, puzzle_.moves.size());
    children.set_size(0);
    for (std::size_t first = 0; first < count; first += step) {
      std::span<Child> alive =
          list_children(parents, first, std::min(count, first + step), scratch);
      alive = keep_within(left, parents, alive, scratch);
      std::size_t size = children.size();
      children.reserve(size + alive.size());
      for (const Child& child : alive) {
        const Place* places = &scratch.places[child.places];
        if (left == 0 && !is_solved(places)) continue;
        write_child(parents + child.parent * node_bytes_, child, places, children.node(size));
        children.branches()[size++] = {child.parent, child.move};
      }
      children.set_size(size);
    }
  }

 private:
  /// Enough for their cache misses to overlap, and few enough for the scratch to stay in the cache.
  static constexpr std::size_t kChildrenAtOnce = 1024;

  /// A node is a head, three values for each carried view, and a place for each piece.
  struct Head {
    MoveMask first_moves;
    MovePruning::History history;
  };

  struct Child {
    std::uint32_t parent;
    std::uint32_t move;
    MovePruning::History history;
    /// Where the scratch has the places of the child's pieces, and then those of its inverse.
    std::uint32_t places;
    /// The moves that may end the child's solution, and those that may begin it.
    std::array<MoveMask, 2> end_moves;
  };

  struct Scratch {
    std::vector<Child> children;
    std::vector<std::array<Coordinate::Value, 3>> values;
    std::vector<std::uint64_t> indices;
    std::vector<Place> places;
  };

  // Only `start` and `write_child` write through these three accessors.
  static Head& head_of(const std::byte* node) {
    return *reinterpret_cast<Head*>(const_cast<std::byte*>(node));
  }
  static Coordinate::Value* values_of(const std::byte* node) {
    return reinterpret_cast<Coordinate::Value*>(&head_of(node) + 1);
  }
  Place* places_of(const std::byte* node) const { return values_of(node) + 3 * carried_.size(); }

  std::span<Child> list_children(const std::byte* parents, std::size_t first, std::size_t last,
                                 Scratch& scratch) const {
    std::vector<Child>& list = scratch.children;
    if (const std::size_t most = (last - first) * puzzle_.moves.size(); most > list.size()) {
      list.resize(most);
      scratch.values.resize(most);
      scratch.indices.resize(most);
    }
    Child* end = list.data();
    for (auto parent = static_cast<std::uint32_t>(first); parent < last; ++parent) {
      const Head head = head_of(parents + parent * node_bytes_);
      for (const auto [move, history] : pruning_.options(head.history)) {
        *end = {parent, move, history, 0, {kEveryMove, kEveryMove}};
        end += (head.first_moves & mask_of_move(move)) != 0 ? 1 : 0;
      }
    }
    return {list.data(), end};
  }

  /// Drops the children that a table puts beyond the limit, and moves the pieces of the rest.
  std::span<Child> keep_within(std::uint32_t left, const std::byte* parents, std::span<Child> alive,
                               Scratch& scratch) const {
    for (std::size_t i = 0; i < carried_.size(); ++i) {
      const PatternView& view = carried_[i];
      alive = look_up(view, left, alive, scratch, [&](std::size_t axis, const Child& child) {
        const Coordinate::Value* before = values_of(parents + child.parent * node_bytes_);
        return view.table->coordinate(axis).after(before[3 * i + axis], view.moves[child.move]);
      });
    }
    const std::size_t slots = puzzle_.slots;
    scratch.places.resize(std::max(scratch.places.size(), 2 * slots * alive.size()));
    for (std::size_t i = 0; i < alive.size(); ++i) {
      const Place* before = places_of(parents + alive[i].parent * node_bytes_);
      const Place* images = &images_[alive[i].move * untwists_.size()];
      alive[i].places = static_cast<std::uint32_t>(2 * slots * i);
      Place* places = &scratch.places[alive[i].places];
      for (std::size_t piece = 0; piece < slots; ++piece) places[piece] = images[before[piece]];
      invert(places, places + slots);
    }
    for (const PatternView& view : computed_) {
      alive = look_up(view, left, alive, scratch, [&](std::size_t axis, const Child& child) {
        return view.value_of(axis, &scratch.places[child.places + (view.of_inverse ? slots : 0)]);
      });
    }
    return alive;
  }

  /// Each step is a short loop of its own, so that the processor overlaps its cache misses.
  template <class ValueOf>
  static std::span<Child> look_up(const PatternView& view, std::uint32_t left,
                                  std::span<Child> children, Scratch& scratch, ValueOf value_of) {
    const PatternTable& table = *view.table;
    if (left > table.horizon()) return children;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t i = 0; i < children.size(); ++i) {
        scratch.values[i][axis] = value_of(axis, children[i]);
      }
    }
    std::uint64_t* __restrict indices = scratch.indices.data();
    for (std::size_t i = 0; i < children.size(); ++i) {
      const auto& values = scratch.values[i];
      indices[i] = table.index_of(values[0], values[1], values[2]);
    }
    for (std::size_t i = 0; i < children.size(); ++i) table.prefetch(indices[i]);
    const std::size_t end = view.of_inverse ? 1 : 0;
    const MoveMask if_tight = left == 0 ? kEveryMove : view.changing;
    std::size_t kept = 0;
    for (Child child : children) {
      const std::uint32_t distance = table.distance(*indices++);
      const MoveMask moves = child.end_moves[end] & (distance == left ? if_tight : kEveryMove);
      children[kept] = child;
      children[kept].end_moves[end] = moves;
      kept += static_cast<std::size_t>(distance <= left) & static_cast<std::size_t>(moves != 0);
    }
    return children.first(kept);
  }

  void write_child(const std::byte* parent, const Child& child, const Place* places,
                   std::byte* node) const {
    head_of(node) = {child.end_moves[1], child.history};
    const Coordinate::Value* before = values_of(parent);
    Coordinate::Value* values = values_of(node);
    for (const PatternView& view : carried_) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        *values++ = view.table->coordinate(axis).after(*before++, view.moves[child.move]);
      }
    }
    std::copy_n(places, puzzle_.slots, places_of(node));
  }

  /// Identical pieces are taken in the order of their slots. False if a piece is out of its orbit.
  bool locate_pieces(const State& state, Place* places) const {
    const auto sorted = [&](const State& cells) {
      std::vector<std::array<Slot, 3>> pieces;
      pieces.reserve(cells.size());
      for (const Cell& cell : cells) {
        const auto slot = static_cast<Slot>(pieces.size());
        pieces.push_back({puzzle_.orbit_of(slot), cell.label, slot});
      }
      std::ranges::sort(pieces);
      return pieces;
    };
    const auto homes = sorted(model_->goal);
    const Stickers& stickers = puzzle_.stickers;
    for (std::size_t i = 0; const auto [orbit, label, slot] : sorted(state)) {
      const auto [home_orbit, home_label, home] = homes[i++];
      if (orbit != home_orbit || label != home_label) return false;
      const unsigned twist = state[slot].twist + stickers.twists(slot) - model_->goal[home].twist;
      places[home] = static_cast<Place>(stickers.twisted(stickers.first(slot), twist));
    }
    return true;
  }

  void invert(const Place* places, Place* inverse) const {
    const Stickers& stickers = puzzle_.stickers;
    for (std::size_t piece = 0; piece < puzzle_.slots; ++piece) {
      inverse[stickers.slot_of(places[piece])] =
          static_cast<Place>(stickers.first(piece) + untwists_[places[piece]]);
    }
  }

  bool is_solved(const Place* places) const {
    for (std::size_t piece = 0; piece < puzzle_.slots; ++piece) {
      if (puzzle_.full[places[piece]] != puzzle_.full[puzzle_.stickers.first(piece)]) return false;
    }
    return true;
  }

  std::shared_ptr<const Model> model_;
  KeyCodec codec_;
  StickerPuzzle puzzle_;
  MovePruning pruning_;
  std::optional<Slot> odd_orbit_ = find_odd_orbit(*model_, puzzle_);
  std::deque<PatternTable> tables_;
  std::vector<PatternView> carried_;
  std::vector<PatternView> computed_;
  /// By move and then by place.
  std::vector<Place> images_;
  /// For each place, the twist that undoes its own.
  std::vector<Place> untwists_;
  std::size_t node_bytes_;
};

}  // namespace

std::unique_ptr<detail::Heuristic> build_pattern_heuristic(std::shared_ptr<const Model> model,
                                                           const StickerPuzzle& puzzle,
                                                           std::span<const PatternViews> patterns,
                                                           MovePruning pruning,
                                                           const detail::TableCache& cache,
                                                           const detail::Context& context) {
  return std::make_unique<PatternHeuristic>(std::move(model), puzzle, patterns, std::move(pruning),
                                            cache, context);
}

}  // namespace strata::puzzles
