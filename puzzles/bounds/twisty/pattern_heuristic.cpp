// A child meets the tables in stages, so that most are dropped by the cheapest that can drop them:
// the perimeter, the views whose coordinates its parent carries, and then, once its pieces have
// been moved, the ball and the other views.
#include "puzzles/bounds/twisty/pattern_heuristic.hpp"

#include <algorithm>
#include <utility>

#include "puzzles/bounds/twisty/children.hpp"
#include "puzzles/bounds/twisty/piece_places.hpp"

namespace strata::puzzles {
namespace {

class PatternHeuristic final : public detail::Heuristic {
 public:
  PatternHeuristic(const std::shared_ptr<const Model>& model,
                   std::shared_ptr<const StickerPuzzle> puzzle, const TwistyRung& rung,
                   const detail::TableCache& cache, const detail::Context& context)
      : shared_puzzle_(std::move(puzzle)),
        pieces_(model, puzzle_),
        tables_(*model, puzzle_, rung, cache, context) {
    next_moves_.resize(tables_.pruning.histories());
    for (MovePruning::History history = 0; history < next_moves_.size(); ++history) {
      for (const auto option : tables_.pruning.options(history)) {
        next_moves_[history] |= mask_of_move(option.move);
      }
    }
    node_bytes_ = detail::divide_up(sizeof(Head) + (3 * tables_.carried.size() + puzzle_.slots) * 2,
                                    alignof(Head)) *
                  alignof(Head);
  }

  std::size_t node_bytes() const override { return node_bytes_; }

  std::uint32_t start(const detail::Word* state, std::byte* node) const override {
    head_of(node) = {kEveryMove, MovePruning::kNoMoves};
    Place* places = places_of(node);
    if (!pieces_.locate(state, places)) return detail::kOutside;
    Coordinate::Value* values = values_of(node);
    for (const TableView& view : tables_.carried) {
      for (std::size_t axis = 0; axis < 3; ++axis) *values++ = view.value_of(axis, places);
    }
    const std::uint32_t bound = bound_of(places);
    if (!pieces_.has_parity() || bound == detail::kOutside) return bound;
    return bound + (pieces_.is_odd(places) == (bound % 2 != 0) ? 0 : 1);
  }

  std::uint32_t limit_step() const override { return pieces_.has_parity() ? 2 : 1; }

  /// A ball has many stages, and the last should still have enough cache misses to overlap.
  std::size_t children_at_once() const override {
    return Heuristic::children_at_once() * (tables_.ball_views.empty() ? 1 : 5);
  }

  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              detail::NodeList& children) const override {
    thread_local Scratch scratch;
    const std::size_t step = detail::divide_up(2 * children_at_once(), puzzle_.moves.size());
    children.set_size(0);
    for (std::size_t first = 0; first < count; first += step) {
      list_children(parents, first, std::min(count, first + step), left, scratch.children);
      keep_within(left, parents, scratch);
      std::size_t size = children.size();
      children.reserve(size + scratch.children.alive().size());
      for (const Child& child : scratch.children.alive()) {
        const Place* places = &scratch.places[child.state * puzzle_.slots];
        if (left == 0 && !pieces_.is_solved(places)) continue;
        write_child(parents + child.parent * node_bytes_, child, places, children.node(size));
        children.branches()[size++] = {child.parent, child.move};
      }
      children.set_size(size);
    }
  }

 private:
  /// A node is a head, three values for each carried view, and a place for each piece.
  struct Head {
    MoveMask first_moves;
    MovePruning::History history;
  };

  struct Scratch {
    Children children;
    /// The places of the children's pieces, and those of their inverses'.
    std::vector<Place> places;
    std::vector<Place> inverses;
    std::vector<std::uint64_t> paint;
  };

  // Only `start` and `write_child` write through these three accessors.
  static Head& head_of(const std::byte* node) {
    return *reinterpret_cast<Head*>(const_cast<std::byte*>(node));
  }
  static Coordinate::Value* values_of(const std::byte* node) {
    return reinterpret_cast<Coordinate::Value*>(&head_of(node) + 1);
  }
  Place* places_of(const std::byte* node) const {
    return values_of(node) + 3 * tables_.carried.size();
  }

  std::uint32_t bound_of(const Place* places) const {
    std::vector<Place> inverse(puzzle_.slots);
    pieces_.invert(places, inverse.data());
    std::uint32_t bound = pieces_.is_solved(places) ? 0 : 1;
    for (const TableView& view : tables_.carried) bound = std::max(bound, view.distance_of(places));
    for (const TableView& view : tables_.computed) {
      bound = std::max(bound, view.distance_of(view.of_inverse ? inverse.data() : places));
    }
    for (const BallView& view : tables_.ball_views) {
      for (const BallLayout& layout : tables_.ball_layouts) {
        std::uint8_t outside = 0;
        probe_(view, layout, {places, puzzle_.slots, std::array{0U}}, &outside);
        bound = std::max(bound, outside * (layout.radius + 1));
      }
    }
    if (!tables_.perimeter) return bound;
    std::vector<std::uint64_t> paint(puzzle_.stickers.size());
    const bool is_near =
        tables_.perimeter->may_contain(tables_.perimeter->paint_state(places, paint.data()));
    return is_near ? bound : std::max(bound, tables_.perimeter->radius() + 1);
  }

  void list_children(const std::byte* parents, std::size_t first, std::size_t last,
                     std::uint32_t left, Children& children) const {
    Child* end = children.begin((last - first) * puzzle_.moves.size(), left);
    const MoveMask at_limit = left == 0 ? kEveryMove : 0;
    for (auto parent = static_cast<std::uint32_t>(first); parent < last; ++parent) {
      const Head head = head_of(parents + parent * node_bytes_);
      for (const auto [move, history] : tables_.pruning.options(head.history)) {
        *end = {parent, move, history, 0, {kEveryMove, next_moves_[history] | at_limit}};
        end += (head.first_moves & mask_of_move(move)) != 0 ? 1 : 0;
      }
    }
    children.keep_to(end);
  }

  /// Drops the children that a table puts beyond the limit, and moves the pieces of the rest.
  void keep_within(std::uint32_t left, const std::byte* parents, Scratch& scratch) const {
    Children& children = scratch.children;
    if (tables_.perimeter && left <= tables_.perimeter->radius())
      keep_in_perimeter(*tables_.perimeter, parents, scratch);
    for (std::size_t i = 0; i < tables_.carried.size(); ++i) {
      const TableView& view = tables_.carried[i];
      children.keep_within(view, [&](std::size_t axis, const Child& child) {
        const Coordinate::Value* before = values_of(parents + child.parent * node_bytes_);
        return view.table->coordinate(axis).after(before[3 * i + axis], view.moves[child.move]);
      });
    }

    const std::size_t slots = puzzle_.slots;
    scratch.places.resize(std::max(scratch.places.size(), slots * children.alive().size()));
    for (std::uint32_t state = 0; Child & child : children.alive()) {
      child.state = state++;
      puzzle_.move_pieces(places_of(parents + child.parent * node_bytes_), child.move,
                          &scratch.places[child.state * slots]);
    }
    for (const bool are_tight : {false, true}) {
      for (const BallLayout& layout : tables_.ball_layouts) {
        if (are_tight ? left == layout.radius + 1 : left <= layout.radius)
          keep_in_ball(layout, are_tight, scratch);
      }
    }
    if (left <= tables_.reach) keep_within_computed(scratch);
  }

  void keep_in_perimeter(const Perimeter& perimeter, const std::byte* parents,
                         Scratch& scratch) const {
    scratch.paint.resize(puzzle_.stickers.size());
    std::uint64_t* paint = scratch.paint.data();
    std::uint32_t painted = UINT32_MAX;
    std::uint64_t hash = 0;
    scratch.children.keep_if(
        [&](const Child& child) {
          if (std::exchange(painted, child.parent) != child.parent)
            hash = perimeter.paint_state(places_of(parents + child.parent * node_bytes_), paint);
          return perimeter.hash_after(child.move, hash, paint);
        },
        [&](std::uint64_t key) { perimeter.prefetch(key); },
        [&](std::uint64_t key) { return perimeter.may_contain(key); });
  }

  /// Most of a deep search is these look-ups, so none is made whose answer would change nothing.
  /// With `are_tight`, a view outside the ball only rules out moves.
  void keep_in_ball(const BallLayout& layout, bool are_tight, Scratch& scratch) const {
    for (auto view = tables_.ball_views.begin(); view != tables_.ball_views.end(); ++view) {
      const auto keep = [&](auto is_asked) {
        scratch.children.keep_within(*view, layout, probe_, scratch.places.data(), puzzle_.slots,
                                     is_asked);
      };
      if (!are_tight) {
        // A move that leaves the colours alone leaves the inverse's view as its parent had it.
        const MoveMask news = view->of_inverse ? view->changing : kEveryMove;
        keep([&](const Child& child) { return (news & mask_of_move(child.move)) != 0; });
      } else if (view->of_inverse) {
        keep([&](const Child& child) { return (child.end_moves[1] & ~view->changing) != 0; });
      } else {
        // The last move matters only if the views that are left could rule out every one.
        MoveMask sure = kEveryMove;
        for (auto later = view; later != tables_.ball_views.end(); ++later) sure &= later->changing;
        keep([&](const Child& child) { return (child.end_moves[0] & sure) == 0; });
      }
    }
  }

  void keep_within_computed(Scratch& scratch) const {
    const std::size_t slots = puzzle_.slots;
    bool has_inverses = false;
    for (const TableView& view : tables_.computed) {
      if (view.of_inverse && !std::exchange(has_inverses, true)) {
        scratch.inverses.resize(scratch.places.size());
        for (const Child& child : scratch.children.alive()) {
          pieces_.invert(&scratch.places[child.state * slots],
                         &scratch.inverses[child.state * slots]);
        }
      }
      const Place* places = (view.of_inverse ? scratch.inverses : scratch.places).data();
      scratch.children.keep_within(view, [&](std::size_t axis, const Child& child) {
        return view.value_of(axis, places + child.state * slots);
      });
    }
  }

  void write_child(const std::byte* parent, const Child& child, const Place* places,
                   std::byte* node) const {
    head_of(node) = {child.end_moves[1], child.history};
    const Coordinate::Value* before = values_of(parent);
    Coordinate::Value* values = values_of(node);
    for (const TableView& view : tables_.carried) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        *values++ = view.table->coordinate(axis).after(*before++, view.moves[child.move]);
      }
    }
    std::copy_n(places, puzzle_.slots, places_of(node));
  }

  std::shared_ptr<const StickerPuzzle> shared_puzzle_;
  const StickerPuzzle& puzzle_ = *shared_puzzle_;
  PiecePlaces pieces_;
  TwistyTables tables_;
  /// The moves that may follow each history.
  std::vector<MoveMask> next_moves_;
  BallKernel probe_ = ball_kernel();
  std::size_t node_bytes_;
};

}  // namespace

std::unique_ptr<detail::Heuristic> build_pattern_heuristic(
    const std::shared_ptr<const Model>& model, std::shared_ptr<const StickerPuzzle> puzzle,
    const TwistyRung& rung, const detail::TableCache& cache, const detail::Context& context) {
  return std::make_unique<PatternHeuristic>(model, std::move(puzzle), rung, cache, context);
}

}  // namespace strata::puzzles
