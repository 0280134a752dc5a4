#include "puzzles/short/sliding/slide_board.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace strata::puzzles {

SlideBoard::SlideBoard(const Model& model) : first_(model.slots() + 1) {
  for (detail::MoveId id = 0; id < model.moves.size(); ++id) {
    const Move& move = model.moves[id];
    by_move_.push_back({move.takes[*move.hole], *move.hole, id});
  }
  by_cell_ = by_move_;
  const auto ends = [](const Slide& slide) { return std::pair(slide.to, slide.from); };
  std::ranges::sort(by_cell_, {},
                    [&](const Slide& slide) { return std::pair(ends(slide), slide.move); });
  by_cell_.erase(std::ranges::unique(by_cell_, {}, ends).begin(), by_cell_.end());
  for (const Slide& slide : by_cell_) ++first_[slide.to + 1];
  most_slides_ = std::ranges::max(first_);
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
}

std::vector<std::uint32_t> SlideBoard::distances_to(std::span<const Slot> targets) const {
  std::vector distances(cells(), static_cast<std::uint32_t>(cells()));
  std::vector<Slot> queue(targets.begin(), targets.end());
  for (const Slot cell : queue) distances[cell] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Slide& slide : slides_into(queue[next])) {
      if (distances[slide.from] != cells()) continue;
      distances[slide.from] = distances[slide.to] + 1;
      queue.push_back(slide.from);
    }
  }
  return distances;
}

detail::Path SlideBoard::reversed(const detail::Path& path) const {
  detail::Path back;
  for (const detail::MoveId move : path | std::views::reverse) {
    const Slide& slide = by_move_[move];
    back.push_back(std::ranges::find(slides_into(slide.from), slide.to, &Slide::from)->move);
  }
  return back;
}

void SlideBoard::extend(detail::Path& path, const detail::Path& moves) const {
  for (const detail::MoveId move : moves) {
    const Slide& slide = by_move_[move];
    if (!path.empty() && by_move_[path.back()].from == slide.to &&
        by_move_[path.back()].to == slide.from) {
      path.pop_back();
    } else {
      path.push_back(move);
    }
  }
}

}  // namespace strata::puzzles
