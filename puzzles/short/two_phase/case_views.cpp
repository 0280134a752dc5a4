#include "puzzles/short/two_phase/case_views.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace strata::puzzles {

CaseViewer::CaseViewer(const PointPuzzle& points, const PhasePlan& first) : points_(points) {
  std::set<Colouring> seen;
  for (const Symmetry& symmetry : first.puzzle.symmetries) {
    if (seen.insert(seen_through(first.whole.colouring, symmetry)).second)
      symmetries_.push_back(&symmetry);
  }
  const std::vector<Permutation>& moves = points.moves;
  for (const Permutation& move : moves) {
    const auto undo = std::ranges::find(moves, inverse_of(move));
    undoing_.push_back(static_cast<std::uint32_t>(undo - moves.begin()));
  }
  if (!first.puzzle.has_inverse(first.puzzle.full)) undoing_.clear();
  const Stickers& stickers = points.stickers;
  for (Sticker place = 0; place < stickers.size(); ++place) {
    const Slot slot = stickers.slot_of(place);
    untwists_.push_back(
        static_cast<Place>((stickers.first(slot + 1) - place) % stickers.twists(slot)));
  }

  short_paths_.try_emplace(product(moves[0], inverse_of(moves[0])));
  for (const std::uint32_t move : points.all_moves)
    short_paths_.try_emplace(moves[move], detail::Path{move});
  for (const std::uint32_t move : points.all_moves) {
    for (const std::uint32_t next : points.all_moves)
      short_paths_.try_emplace(product(moves[move], moves[next]), detail::Path{move, next});
  }
}

std::vector<CaseView> CaseViewer::views_of(const Places& places) const {
  const Stickers& stickers = points_.stickers;
  std::vector<CaseView> views;
  const auto add = [&](CaseView view) {
    if (std::ranges::find(views, view.places, &CaseView::places) == views.end())
      views.push_back(std::move(view));
  };
  for (const Symmetry* symmetry : symmetries_) {
    Permutation image(stickers.size());
    for (std::size_t piece = 0; piece < places.size(); ++piece) {
      for (unsigned twist = 0; twist < stickers.twists(piece); ++twist) {
        image[symmetry->stickers[stickers.first(piece) + twist]] =
            static_cast<Point>(symmetry->stickers[stickers.twisted(places[piece], twist)]);
      }
    }
    Places seen(places.size());
    for (std::size_t piece = 0; piece < places.size(); ++piece)
      seen[piece] = image[stickers.first(piece)];
    add({seen, symmetry, false});
    if (!has_inverses()) continue;
    Places undone(places.size());
    invert(seen.data(), undone.data());
    add({undone, symmetry, true});
  }
  return views;
}

detail::Path CaseViewer::path_for_case(const CaseView& view, detail::Path path) const {
  const std::vector<std::uint32_t>& images = view.symmetry->moves;
  if (view.of_inverse) std::ranges::reverse(path);
  for (detail::MoveId& move : path) {
    const auto own = std::ranges::find(images, view.of_inverse ? undoing(move) : move);
    move = static_cast<detail::MoveId>(own - images.begin());
  }
  return path;
}

void CaseViewer::tighten(detail::Path& path) const {
  constexpr std::ptrdiff_t kLongestWindow = 3;
  for (auto first = path.begin(); first != path.end();) {
    Permutation effect = points_.moves[*first];
    auto next = first + 1;
    for (auto last = next; last != path.end() && last - first < kLongestWindow;) {
      effect = product(effect, points_.moves[*last++]);
      const auto known = short_paths_.find(effect);
      if (known == short_paths_.end() || std::ssize(known->second) >= last - first) continue;
      path.erase(std::ranges::copy(known->second, first).out, last);
      next = path.begin();
      break;
    }
    first = next;
  }
}

void CaseViewer::invert(const Place* places, Place* inverse) const {
  const Stickers& stickers = points_.stickers;
  for (std::size_t piece = 0; piece < points_.model.slots(); ++piece) {
    inverse[stickers.slot_of(places[piece])] =
        static_cast<Place>(stickers.first(piece) + untwists_[places[piece]]);
  }
}

}  // namespace strata::puzzles
