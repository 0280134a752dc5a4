#include "engine/search/tiled_meeting.hpp"

#include <algorithm>
#include <mutex>
#include <utility>
#include "engine/methods/plan.hpp"
#include "engine/search/meeting.hpp"

namespace strata::detail {

void TiledMeeting::release() {
  for (auto& search : searches_) search.reset();
  tiling_.reset();
  tiling_class_ = 0;
}

void TiledMeeting::start(const Space& space, std::array<const Word*, 2> ends, const Context& context) {
  const Update update = plan_tiled(space, {}).update;
  if (tiling_class_ != space.tiling_class() || update_ != update) {
    release();
    // The searches outlive this case's deadline, which is tested between their layers.
    const Context lasting = context.without_deadline();
    tiling_ = space.tiling().build(lasting);
    for (auto& search : searches_) search.emplace(space, *tiling_, update, lasting);
    tiling_class_ = space.tiling_class();
    update_ = update;
  }
  for (std::size_t end = 0; end < 2; ++end) searches_[end]->restart(tiling_->index_of(ends[end]));
}

std::vector<Word> TiledMeeting::states_of_both(std::size_t width, const Context& context) {
  constexpr std::size_t kTilesPerTask = 1024;
  MemorySearch& near = *searches_[0];
  MemorySearch& far = *searches_[1];
  const TileShape& shape = near.status().shape();
  std::vector<Word> states;
  std::mutex mutex;
  const auto add_state = [&](std::uint64_t index) {
    states.resize(states.size() + width);
    tiling_->state_at(index, &states[states.size() - width]);
  };
  for_each_index(context, {"meet", shape.tiles, kTilesPerTask}, [&](std::size_t tile) {
    // A state that both hold lies in the last layer of each.
    if (!near.status().grew(tile) || !far.status().grew(tile)) return;
    const Word* ours = near.planes()->current(tile);
    const Word* theirs = far.planes()->current(tile);
    Word any = 0;
    for (std::size_t word = 0; word < shape.words; ++word) any |= ours[word] & theirs[word];
    if (any == 0) return;
    const std::lock_guard lock(mutex);
    for (std::size_t word = 0; word < shape.words; ++word) {
      for_each_bit(ours[word] & theirs[word], tile * shape.words + word, add_state);
    }
  });
  return states;
}

CaseAnswer TiledMeeting::run(const Space& space, const Question& question, OpenCase& open, const Context& context) {
  const std::size_t width = space.graph().width();
  std::array ends{open.state, space.root()};
  if (space.outward() == Direction::forward) std::swap(ends[0], ends[1]);
  start(space, ends, context);

  std::vector<Word> middle;
  std::uint32_t moves = 0;
  while (middle.empty()) {
    if (moves == question.max_depth || run_level(*searches_[moves++ % 2], 0, context) == 0) {
      return {question.no_path()};
    }
    if (moves <= open.ruled_out) continue;
    middle = states_of_both(width, context);
    if (middle.empty()) open.ruled_out = moves;
  }
  CaseAnswer answer{{Status::solved, moves}};
  if (!question.moves) return answer;
  std::vector<Word> here(ends[0], ends[0] + width);
  append_path_to(space.graph(), here, middle, moves - moves / 2, answer.moves, context);
  append_path_to(space.graph(), here, {ends[1], width}, moves / 2, answer.moves, context);
  return answer;
}

}  // namespace strata::detail
