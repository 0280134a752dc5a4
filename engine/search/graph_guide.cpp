#include "engine/search/graph_guide.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/core/hash.hpp"
#include "engine/methods/plan.hpp"

namespace strata::detail {
namespace {

class GraphBeamFinder final : public PathFinder, private Guide {
 public:
  GraphBeamFinder(const Space& space, StateScorer score, double score_nanoseconds)
      : space_(space),
        score_(std::move(score)),
        node_nanoseconds_(2 * hashed_nanoseconds(space.graph()) +
                          space.graph().degree() * score_nanoseconds) {}

  std::optional<Path> find(const Word* state, const PathRequest& request,
                           const Context& context) const override {
    constexpr std::size_t kFirstWidth = 16;
    const auto bytes = std::as_bytes(std::span(state, width_));
    const BeamStart start{{bytes.begin(), bytes.end()},
                          hash_state(state, width_),
                          space_.is_seed(state) ? 0U : ~0U - 1};
    return search_ever_wider(request, kFirstWidth, [&](std::size_t width, std::uint32_t to_beat) {
      // A wider beam can also cross a longer plateau.
      const auto patience = static_cast<std::uint32_t>(16 * std::bit_width(width));
      return attempt_of(beam_search(*this, {&start, 1}, {width, patience, to_beat}, context), width,
                        node_nanoseconds_);
    });
  }

 private:
  std::size_t node_bytes() const override { return width_ * sizeof(Word); }
  const Word* state_at(const std::byte* nodes, std::size_t i) const {
    return reinterpret_cast<const Word*>(nodes) + i * width_;
  }

  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<Candidate>& out) const override {
    Neighbours next(width_);
    std::vector<std::uint32_t> scores;
    for (; begin < end; ++begin) {
      next.clear();
      space_.graph().neighbours(state_at(nodes, begin), opposite(space_.outward()), next);
      scores.resize(next.size());
      score_(next.states(), scores);
      for (std::uint32_t i = 0; i < next.size(); ++i) {
        const Word* state = next.state(i);
        const std::uint32_t score = space_.is_seed(state) ? 0 : std::max(scores[i], 1U);
        if (score <= cutoff) out.push_back({hash_state(state, width_), score, begin, next.move(i)});
      }
    }
  }

  void make_children(const std::byte* parents, std::span<const Candidate> chosen,
                     std::byte* children) const override {
    Neighbours next(width_);
    for (std::size_t child = 0; child < chosen.size(); ++child) {
      const Candidate& each = chosen[child];
      if (child == 0 || chosen[child - 1].parent != each.parent) {
        next.clear();
        space_.graph().neighbours(state_at(parents, each.parent), opposite(space_.outward()), next);
      }
      std::size_t i = 0;
      while (next.move(i) != each.move) ++i;
      copy_state(next.state(i), reinterpret_cast<Word*>(children) + child * width_, width_);
    }
  }

  const Space& space_;
  std::size_t width_ = space_.graph().width();
  StateScorer score_;
  double node_nanoseconds_;
};

/// A number that is in the same order as the estimate, and never 0.
std::uint32_t score_of(double estimate) {
  constexpr std::uint32_t kSign = 1U << 31;
  const auto bits =
      std::bit_cast<std::uint32_t>(static_cast<float>(std::clamp(estimate, -1e30, 1e30)));
  return (bits & kSign) != 0 ? ~bits : bits | kSign;
}

}  // namespace

std::unique_ptr<PathFinder> graph_beam_finder(const Space& space, StateScorer score,
                                              double score_nanoseconds) {
  return std::make_unique<GraphBeamFinder>(space, std::move(score), score_nanoseconds);
}

std::shared_ptr<const PathFinder> Space::path_finder(const Context& /*context*/) const {
  // A guess, since the estimate is the user's own code.
  constexpr double kEstimateNanosecondsPerWord = 20;
  Estimate guess = estimate();
  if (!guess && lower_bound()) guess = lower_bound();
  if (!guess) return nullptr;
  const std::size_t width = graph().width();
  const auto score = [guess, width](std::span<const Word> states, std::span<std::uint32_t> scores) {
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = score_of(guess(&states[i * width]));
  };
  return graph_beam_finder(*this, score, kEstimateNanosecondsPerWord * static_cast<double>(width));
}

}  // namespace strata::detail
