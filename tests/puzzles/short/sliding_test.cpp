#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/builtin/families.hpp"
#include "puzzles/short/sliding/grid_guide.hpp"
#include "puzzles/short/sliding/placing.hpp"
#include "puzzles/short/sliding/slide_beams.hpp"
#include "puzzles/short/sliding/tours.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/finder_subject.hpp"

namespace strata::puzzles {
namespace {

using testing::FinderSubject;

/// So little that only the first narrow beam runs.
constexpr detail::PathRequest kOneNarrowBeam{.nanoseconds = 1e4};

/// The holes come last. `colours` is 0 for pieces that all differ.
Model with_pieces(std::size_t cells, std::size_t holes, std::size_t colours) {
  std::vector<std::string> labels(cells, ".");
  for (std::size_t i = 0; i < cells - holes; ++i)
    labels[i] = std::to_string(colours == 0 ? i : i * colours / (cells - holes));
  Model model;
  model.add_set("board", labels);
  return model;
}

Model jump_board(std::size_t side, std::size_t holes, std::size_t colours,
                 std::pair<int, int> jump) {
  Model model = with_pieces(side * side, holes, colours);
  model.grid = full_grid(side, side);
  add_jumps(model, {jump});
  return model;
}

/// A seeded tree, and so many more edges.
Model graph_board(std::size_t cells, std::size_t holes, std::size_t colours, std::size_t chords,
                  Random& random) {
  Model model = with_pieces(cells, holes, colours);
  random.shuffle(std::span(model.goal));
  for (std::size_t edge = 1; edge < cells + chords; ++edge) {
    const auto one = static_cast<Slot>(edge < cells ? edge : 1 + random.below(cells - 1));
    const auto other = static_cast<Slot>(random.below(one));
    model.moves.push_back(slide(cells, one, other, "in" + std::to_string(edge)));
    model.moves.push_back(slide(cells, other, one, "out" + std::to_string(edge)));
  }
  return model;
}

/// After so many tries at a slide into a random hole.
State slid_about(const Model& model, std::size_t tries, Random& random) {
  const SlideBoard board(model);
  State state = model.goal;
  std::vector<Slot> holes;
  for (const Slot cell : ids_below(state.size())) {
    if (state[cell].label == model.hole) holes.push_back(cell);
  }
  for (; tries > 0; --tries) {
    Slot& hole = holes[random.below(holes.size())];
    const auto slides = board.slides_into(hole);
    const Slot from = slides[random.below(slides.size())].from;
    if (state[from].label != model.hole) std::swap(state[from], state[std::exchange(hole, from)]);
  }
  return state;
}

bool slides_solve(const Model& model, State state, const detail::Path& path) {
  for (const detail::MoveId move : path) {
    if (!is_legal(model, model.moves[move], state)) return false;
    state = apply(model, model.moves[move], state);
  }
  return state == model.goal;
}

TEST_CASE("slide beams that hold a whole layer find shortest paths") {
  Random random(1, 0);
  for (const std::string name : {"sliding:2x2", "sliding:2x3", "sliding:3x2"}) {
    for (std::size_t hole = 0; hole < 4; ++hole) {
      Model model = built_in_puzzle(name, {}).model;
      std::swap(model.goal[hole], model.goal.back());
      const SlideBoard board(model);
      const FinderSubject subject(model);
      const auto grid = grid_beams(model, board, subject.context);
      const auto any = distance_beams(model, board, subject.context);
      REQUIRE(grid);
      for (const auto& [state, depth] :
           testing::oracle_census(model, {model.goal}, Direction::backward).depths) {
        if (depth > 1 && random.below(16) != 0) continue;
        for (const SlideBeams* beams : {grid.get(), any.get()}) {
          const detail::BeamResult found = beams->search(state, {.width = 400}, subject.context);
          REQUIRE(found.goals.size() == 1);
          CHECK(found.goals[0].moves.size() == depth);
          CHECK(slides_solve(model, state, found.goals[0].moves));
        }
      }
    }
  }
}

/// Of the terms that `board` has and `other` lacks.
std::int64_t cost_beyond(Rectangle shape, int hole_home, std::span<const std::uint8_t> board,
                         std::span<const std::uint8_t> other) {
  std::vector<GridTerm> terms;
  list_differing_terms(shape, hole_home, board, other, terms);
  std::int64_t cost = 0;
  for (const GridTerm& term : terms) cost += term.cost(fitted_grid_weights());
  return cost;
}

TEST_CASE("a slide changes a rectangle's score by the change in its terms") {
  REQUIRE(fitted_grid_weights().size() == grid_weight_count());
  detail::MemoryBudget memory;
  Random random(7, 0);
  for (const std::string name : {"sliding:2x3", "sliding:4x7", "sliding:16x3"}) {
    const SlideBoard board(built_in_puzzle(name, {}).model);
    const GridScore score(board, Rectangle::of(board).value(), fitted_grid_weights(), memory);
    const auto hole_home = static_cast<int>(random.below(board.cells()));
    const GridGuide guide(board, score, hole_home, memory);
    std::vector<std::uint8_t> pieces(board.cells());
    std::iota(pieces.begin(), pieces.end(), std::uint8_t{0});
    random.shuffle(std::span(pieces));
    detail::BeamStart at = guide.start_at(pieces);
    for (int step = 0; step < 200; ++step) {
      std::vector<detail::Candidate> children;
      guide.score_children(at.node.data(), 0, 1, ~0U, children);
      const detail::Candidate child = children[random.below(children.size())];
      if (child.score == 0) break;
      std::vector<std::byte> node(guide.node_bytes());
      guide.make_children(at.node.data(), {&child, 1}, node.data());
      const std::vector<std::uint8_t> after = board.after(pieces, {child.move});
      REQUIRE(std::ranges::equal(guide.pieces_in(node.data()), after));
      REQUIRE(std::int64_t{child.score} - at.score ==
              cost_beyond(score.shape, hole_home, after, pieces) -
                  cost_beyond(score.shape, hole_home, pieces, after));
      at = {node, child.hash, child.score};
      pieces = after;
    }
  }
}

TEST_CASE("narrow slide beams come near the shortest paths of the 24-puzzle") {
  const FinderSubject subject(built_in_puzzle("sliding:5x5", {}).model);
  constexpr std::size_t kBoards = 8;
  Random random(2, 0);
  std::size_t total = 0;
  for (std::size_t i = 0; i < kBoards; ++i)
    total += subject.length(slid_about(subject.model, 5000, random), {.nanoseconds = 4e7});
  // Random boards are about 101 moves from the goal.
  CHECK(total <= kBoards * 108);
}

TEST_CASE("slide paths do not depend on threads") {
  const FinderSubject subject(built_in_puzzle("sliding:4x4", {}).model);
  Random random(3, 0);
  const State state = slid_about(subject.model, 1000, random);
  std::vector<std::optional<detail::Path>> paths;
  for (const unsigned threads : {1U, 3U})
    detail::with_threads(threads, [&] { paths.push_back(subject.find(state, {3e8})); });
  REQUIRE(paths[0]);
  CHECK(paths[0] == paths[1]);
}

TEST_CASE("slides place every cell of a grid") {
  Random random(4, 0);
  for (const std::string name : {"sliding:2x7", "sliding:5x6"}) {
    for (const std::size_t hole : {0, 8}) {
      Model model = built_in_puzzle(name, {}).model;
      std::swap(model.goal[hole], model.goal.back());
      const FinderSubject subject(model);
      const SlideBoard board(model);
      const State state = slid_about(model, 10'000, random);
      const CellPlacer placer(model, board, subject.context);
      CHECK(slides_solve(model, state, placer.place(state, subject.context)));
    }
  }
}

TEST_CASE("slides are factored on any graph, with any holes") {
  detail::MemoryBudget memory;
  const detail::Context context{memory};
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    Random random(seed, 0);
    const Model model = graph_board(8 + random.below(8), 1 + seed % 4, seed / 4 % 3 == 0 ? 4 : 0,
                                    seed / 12, random);
    const SlideBoard board(model);
    const TourFactoriser tours(model, board, context);
    const State state = slid_about(model, 20'000, random);
    const std::optional<detail::Path> path = tours.solve(state, 1e5, context);
    REQUIRE(path);
    CHECK(slides_solve(model, state, *path));
  }
}

TEST_CASE("slides are not factored for a state that is out of reach") {
  const FinderSubject subject(built_in_puzzle("sliding:3x3", {}).model);
  const SlideBoard board(subject.model);
  State state = subject.model.goal;
  std::swap(state[0], state[1]);
  CHECK(!TourFactoriser(subject.model, board, subject.context).solve(state, 1e5, subject.context));
}

TEST_CASE("slides solve large boards with next to no effort") {
  Random random(5, 0);
  for (const Model& model : {built_in_puzzle("sliding:9x9", {}).model, jump_board(6, 3, 0, {0, 1}),
                             jump_board(8, 1, 2, {1, 2}), jump_board(17, 1, 0, {1, 2}),
                             graph_board(30, 1, 0, 8, random), graph_board(20, 3, 0, 0, random)}) {
    // The board of over 256 different pieces is only stirred, to keep the test quick.
    const State state = slid_about(model, model.slots() > 256 ? 40 : 50'000, random);
    CHECK(FinderSubject(model).find(state, kOneNarrowBeam));
  }
}

TEST_CASE("slides reach a goal with wildcards, or one of several") {
  Random random(6, 0);
  const Model plain = built_in_puzzle("sliding:4x4", {}).model;
  State top_row = plain.goal;
  std::fill(top_row.begin() + 4, top_row.end(), kAnyCell);
  State all_but_two = plain.goal;
  all_but_two[13] = all_but_two[14] = kAnyCell;
  State odd = plain.goal;
  std::swap(odd[0], odd[1]);
  for (const std::vector<State>& goals :
       {std::vector<State>{top_row}, std::vector<State>{all_but_two},
        std::vector<State>{plain.goal, odd}}) {
    Model model = plain;
    set_goals(model, goals);
    const FinderSubject subject(model);
    for (int i = 0; i < 4; ++i)
      CHECK(subject.length(random_arrangement(model, random), kOneNarrowBeam) < 120);
  }
}

}  // namespace
}  // namespace strata::puzzles
