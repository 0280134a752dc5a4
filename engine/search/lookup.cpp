#include "engine/search/lookup.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/search/shortest_path_dag.hpp"

namespace strata::detail {
namespace {

class MapReader {
 public:
  MapReader(const Space& space, const DepthMap& map, const Question& question,
            const Context& context, const WalkedLayer* walked)
      : space_(space),
        map_(map),
        walked_(walked),
        question_(question),
        context_(context.without_deadline()) {}

  void read(std::span<const Word> cases, Answers& answers) const {
    context_.throw_if_stopped();
    const std::size_t count = cases.size() / width_;
    if (!question_.moves && !question_.wants_details() && extent_.is_exact()) {
      answers.verdicts.resize(count);
      answers.moves.clear();
      answers.details.clear();
      read_distances(cases, answers.verdicts);
      return;
    }
    const std::size_t walkers = question_.needs_dag() ? 1 : walkers_at_once(space_.graph());
    std::vector<Answers> chunks(divide_up(count, walkers));
    for_each_index(context_, {"walk", chunks.size()}, [&](std::size_t chunk) {
      const std::size_t first = chunk * walkers;
      chunks[chunk] =
          read_paths(cases.subspan(first * width_, std::min(walkers, count - first) * width_));
    });
    answers.reset(0, question_);
    for (const Answers& chunk : chunks) answers.append(chunk);
  }

 private:
  void read_distances(std::span<const Word> cases, std::span<Verdict> all) const {
    constexpr std::size_t kCasesPerTask = 16384;
    // By whether the case is within reach. That is often a coin toss, so it must not be a branch.
    const std::array statuses{question_.no_path().status, Status::solved};
    const std::uint32_t deepest = std::min(extent_.radius, question_.max_depth.value_or(kOutside));
    const auto read_some = [&](std::size_t begin, std::size_t end) {
      std::array<std::uint32_t, Neighbours::kBatchStates> depths;
      for (; begin < end; begin += depths.size()) {
        const std::size_t count = std::min(depths.size(), end - begin);
        map_.depths_of(cases.subspan(begin * width_, count * width_),
                       std::span(depths).first(count));
        Verdict* verdicts = &all[begin];
        for (std::size_t i = 0; i < count; ++i) {
          const std::uint32_t within = depths[i] <= deepest ? 1 : 0;
          verdicts[i] = {statuses[within], within * depths[i]};
        }
      }
    };
    for_each_chunk(context_, {"look up", all.size(), kCasesPerTask}, read_some);
  }

  Answers read_paths(std::span<const Word> cases) const {
    std::vector<std::uint32_t> depths(cases.size() / width_);
    // A walk inward is the path itself, unless the cases are targets.
    const bool walk_is_path =
        question_.moves && !question_.needs_dag() && space_.outward() == Direction::backward;
    Path walked;
    if (walk_is_path || !extent_.is_exact()) {
      look_up_and_walk(space_.graph(), map_, opposite(space_.outward()), cases, depths,
                       walk_is_path ? &walked : nullptr, walked_);
    } else {
      map_.depths_of(cases, depths);
    }

    Answers answers;
    answers.verdicts.reserve(depths.size());
    answers.moves.reserve(walked.size());
    const MoveId* walk = walked.data();
    for (std::size_t i = 0; i < depths.size(); ++i) {
      const Verdict verdict = question_.at(depths[i]);
      const bool needs_trace = !walk_is_path && verdict.status == Status::solved;
      if (needs_trace) {
        answers.append(traced(cases.subspan(i * width_, width_), depths[i]), question_);
      } else {
        answers.verdicts.push_back(verdict);
        if (question_.wants_details()) answers.details.emplace_back();
      }
      if (!walk_is_path || depths[i] == kOutside) continue;
      answers.moves.insert(answers.moves.end(), walk, walk + verdict.distance);
      walk += depths[i];
    }
    return answers;
  }

  CaseAnswer traced(std::span<const Word> state, std::uint32_t depth) const {
    try {
      return trace(space_.graph(), meeting_of(space_, {&map_, depth}, {}, state), question_,
                   question_.needs_dag() ? context_.within(question_.seconds_each()) : context_);
    } catch (const TimedOut&) {
      return {Verdict::undecided(Status::timed_out, depth)};
    } catch (const OutOfMemory&) {
      return {Verdict::undecided(Status::out_of_memory, depth)};
    }
  }

  const Space& space_;
  const DepthMap& map_;
  const WalkedLayer* walked_;
  const Question& question_;
  Context context_;
  Extent extent_ = map_.extent();
  std::size_t width_ = space_.graph().width();
};

}  // namespace

void look_up(const Space& space, const DepthMap& map, const Question& question,
             std::span<const Word> cases, Answers& answers, const Context& context,
             const WalkedLayer* walked) {
  MapReader(space, map, question, context, walked).read(cases, answers);
}

}  // namespace strata::detail
