#include "puzzles/short/sliding/tours.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <set>
#include <utility>

#include "puzzles/group/random.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

/// Moves the holes about, whatever that does to the pieces.
class HoleWalk {
 public:
  HoleWalk(const SlideBoard& board, std::span<const Slot> holes)
      : board_(board), is_hole_(board.cells()) {
    for (const Slot cell : holes) is_hole_[cell] = true;
  }

  const detail::Path& path() const { return path_; }

  /// Does nothing unless it is legal.
  void make(SlideBoard::Slide slide) {
    if (!is_hole_[slide.to] || is_hole_[slide.from]) return;
    is_hole_[slide.to] = false;
    is_hole_[slide.from] = true;
    path_.push_back(slide.move);
  }

  /// Brings a hole to each of the cells. False if it cannot.
  bool vacate(std::span<const Slot> cells) {
    std::vector<bool> is_wanted(board_.cells());
    for (const Slot cell : cells) is_wanted[cell] = true;
    return std::ranges::all_of(cells,
                               [&](Slot cell) { return is_hole_[cell] || fetch(cell, is_wanted); });
  }

 private:
  /// Brings the nearest hole that is not wanted where it is.
  bool fetch(Slot target, const std::vector<bool>& is_wanted) {
    std::vector<Slot> queue;
    for (const Slot cell : ids_below(board_.cells())) {
      if (is_hole_[cell] && !is_wanted[cell]) queue.push_back(cell);
    }
    // By cell: the slide that empties it. A search from the spare holes ends at none of them.
    std::vector<const SlideBoard::Slide*> emptied_by(board_.cells());
    const auto is_spare = [&](Slot cell) { return is_hole_[cell] && !is_wanted[cell]; };
    for (std::size_t next = 0; next < queue.size() && emptied_by[target] == nullptr; ++next) {
      for (const SlideBoard::Slide& slide : board_.slides_into(queue[next])) {
        if (emptied_by[slide.from] != nullptr || is_spare(slide.from)) continue;
        emptied_by[slide.from] = &slide;
        queue.push_back(slide.from);
      }
    }
    if (emptied_by[target] == nullptr) return false;

    // A hole on the way goes ahead, and the one behind it takes its place.
    std::vector<SlideBoard::Slide> leg;
    for (const auto* slide = emptied_by[target]; slide != nullptr; slide = emptied_by[slide->to]) {
      leg.push_back(*slide);
      if (!is_hole_[slide->to]) continue;
      for (; !leg.empty(); leg.pop_back()) make(leg.back());
    }
    return true;
  }

  const SlideBoard& board_;
  std::vector<bool> is_hole_;
  detail::Path path_;
};

std::vector<Slot> holes_in(const State& state, LabelId hole) {
  std::vector<Slot> holes;
  for (const Slot cell : ids_below(state.size())) {
    if (state[cell].label == hole) holes.push_back(cell);
  }
  return holes;
}

/// Draws some of the holes to the cells round a random one, and stirs them there.
void stir_somewhere(const SlideBoard& board, std::size_t holes, Random& random, HoleWalk& walk) {
  constexpr std::size_t kStirsPerCell = 8;
  const auto centre = static_cast<Slot>(random.below(board.cells()));
  const std::vector<std::uint32_t> distances = board.distances_to({&centre, 1});
  std::vector<Slot> cells(board.cells());
  std::iota(cells.begin(), cells.end(), Slot{0});
  std::vector<std::uint64_t> ties(cells.size());
  for (std::uint64_t& tie : ties) tie = random.next();
  std::ranges::sort(cells, {}, [&](Slot cell) { return std::pair(distances[cell], ties[cell]); });
  cells.resize(random.below(2) == 0 ? holes : 1 + random.below(holes));
  walk.vacate(cells);
  for (std::size_t i = random.below(kStirsPerCell * cells.size()); i > 0; --i) {
    const auto slides = board.slides_into(cells[random.below(cells.size())]);
    if (!slides.empty()) walk.make(slides[random.below(slides.size())]);
  }
}

/// With one hole, a tour through each slide gives the whole group, by Schreier's lemma. Several
/// holes can also let pieces pass each other at a fork, in too many ways to list, so seeded tours
/// stand for those.
std::vector<detail::Path> tours_from(const SlideBoard& board, std::span<const Slot> homes,
                                     const detail::Context& context) {
  constexpr std::size_t kLeastSeededTours = 256;
  std::vector<detail::Path> tours;
  const auto finish = [&](HoleWalk& walk) {
    context.throw_if_stopped();
    if (walk.vacate(homes)) tours.push_back(walk.path());
  };
  for (const Slot cell : ids_below(board.cells())) {
    for (const SlideBoard::Slide slide : board.slides_into(cell)) {
      HoleWalk walk(board, homes);
      walk.vacate({&cell, 1});
      walk.make(slide);
      finish(walk);
    }
  }
  Random random(0, 0);
  for (std::size_t i = 0; homes.size() > 1 && i < kLeastSeededTours + board.cells(); ++i) {
    HoleWalk walk(board, homes);
    stir_somewhere(board, homes.size(), random, walk);
    stir_somewhere(board, homes.size(), random, walk);
    finish(walk);
  }
  std::ranges::sort(tours, [](const detail::Path& a, const detail::Path& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  });
  return tours;
}

}  // namespace

TourFactoriser::TourFactoriser(const Model& model, const SlideBoard& board,
                               const detail::Context& context)
    : board_(board),
      hole_homes_(holes_in(model.goal, *model.hole)),
      group_{.sets = model.sets, .labels = model.labels, .goal = model.goal, .hole = model.hole},
      lease_(context.memory, 0) {
  std::vector<Slot> still(board.cells());
  std::iota(still.begin(), still.end(), Slot{0});
  std::set<std::vector<Slot>> effects{still};
  for (detail::Path& tour : tours_from(board, hole_homes_, context)) {
    std::vector<Slot> takes = board.after(still, tour);
    for (const Slot home : hole_homes_) takes[home] = home;
    if (!effects.insert(takes).second) continue;
    lease_.resize(lease_.bytes() + 3 * takes.size() * sizeof(Slot) + tour.size() * sizeof(tour[0]));
    group_.moves.push_back(permutation_move({}, std::move(takes)));
    tours_.push_back(std::move(tour));
  }
  if (!tours_.empty() && Factoriser::fits(group_)) factoriser_.emplace(group_, context);
}

std::optional<detail::Path> TourFactoriser::solve(const State& state, double nanoseconds,
                                                  const detail::Context& context) const {
  HoleWalk walk(board_, holes_in(state, *group_.hole));
  if (!walk.vacate(hole_homes_)) return std::nullopt;
  detail::Path path = walk.path();
  const State gathered = board_.after(state, path);
  if (gathered == group_.goal) return path;
  const auto word = factoriser_ ? factoriser_->solve(gathered, nanoseconds, context) : std::nullopt;
  if (!word) return std::nullopt;
  for (const detail::MoveId tour : *word) board_.extend(path, tours_[tour]);
  return path;
}

}  // namespace strata::puzzles
