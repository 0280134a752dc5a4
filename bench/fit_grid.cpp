// Fits the weights of the score of sliding rectangles.
//   strata_fit_grid ROUNDS [RATE] > weights.inc
// The output replaces puzzles/short/sliding/grid_weights.inc. The fit starts from the weights that
// are there, or from zeros if there are not as many as the terms need.
//
// It is a conditional logit, by stochastic gradient descent: in each layer of a narrow beam on a
// seeded board, the state that went on to reach the goal should have scored better than the others.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/builtin/families.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/short/sliding/grid_guide.hpp"

namespace strata::bench {
namespace {

using Pieces = std::vector<std::uint8_t>;

/// The rounds take these in turn.
constexpr std::array kShapes{"7x7", "5x5", "6x6", "7x7", "10x10", "6x6", "7x7", "3x9",
                             "8x8", "5x5", "7x7", "6x6", "12x12", "7x7", "4x4", "5x8"};
/// A round solves boards until their paths have so many moves in all.
constexpr std::size_t kMovesPerRound = 5000;
constexpr std::size_t kRoundsPerReport = 10 * kShapes.size();
constexpr detail::BeamLimits kTrainingBeam{.width = 128, .patience = 64};
/// Layers in a row teach much the same, so it learns from one in so many.
constexpr std::size_t kLayerStride = 3;
constexpr std::size_t kRivalsPerLayer = 2;

constexpr double kUsualRate = 0.01;
/// Adam's: the shares of the last mean gradient and of its last mean square that it keeps, what it
/// adds to the root of that square, and the decay of the weights.
constexpr double kMomentum = 0.7;
constexpr double kSquareMomentum = 0.99;
constexpr double kDamping = 3;
constexpr double kDecay = 0.003;

double random_share(puzzles::Random& random) { return std::ldexp(random.next() >> 11, -53); }

/// Draws a few states from each layer of a narrow beam, each as likely as its score says that it
/// is to lead to the goal.
class RivalSampler final : public detail::Guide {
 public:
  RivalSampler(const puzzles::GridGuide& guide, puzzles::Random& random,
               std::vector<Pieces>& rivals)
      : guide_(guide), random_(random), rivals_(rivals) {}

  std::size_t node_bytes() const override { return guide_.node_bytes(); }

  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<detail::Candidate>& out) const override {
    guide_.score_children(nodes, begin, end, cutoff, out);
  }

  void make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                     std::byte* children) const override {
    guide_.make_children(parents, chosen, children);
    const std::uint32_t best = std::ranges::min(chosen, {}, &detail::Candidate::score).score;
    std::vector<double> sums(chosen.size());
    for (std::size_t i = 0; i < chosen.size(); ++i)
      sums[i] = std::exp((chosen[i].score - best) / -puzzles::GridTerm::kUnit);
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    for (std::size_t i = 0; i < kRivalsPerLayer; ++i) {
      const auto drawn = std::ranges::lower_bound(sums, sums.back() * random_share(random_));
      const auto pieces = guide_.pieces_in(children + (drawn - sums.begin()) * node_bytes());
      rivals_.emplace_back(pieces.begin(), pieces.end());
    }
  }

 private:
  const puzzles::GridGuide& guide_;
  puzzles::Random& random_;
  std::vector<Pieces>& rivals_;
};

/// Any board that can be solved is as likely as any other.
Pieces random_board(puzzles::Rectangle shape, int hole_home, puzzles::Random& random) {
  Pieces pieces(shape.cells());
  std::iota(pieces.begin(), pieces.end(), std::uint8_t{0});
  for (int parity = 1; parity % 2 != 0;) {
    random.shuffle(std::span(pieces));
    const auto hole = static_cast<int>(std::ranges::find(pieces, hole_home) - pieces.begin());
    parity = (shape.at(hole) - shape.at(hole_home)).steps();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) parity += pieces[j] > pieces[i] ? 1 : 0;
    }
  }
  return pieces;
}

class GridFit {
 public:
  GridFit() {
    if (puzzles::fitted_grid_weights().size() != weights_.size()) return;
    std::ranges::copy(puzzles::fitted_grid_weights(), weights_.begin());
  }

  std::vector<std::int16_t> weights() const {
    std::vector<std::int16_t> rounded(weights_.size());
    std::ranges::transform(weights_, rounded.begin(),
                           [](double each) { return static_cast<std::int16_t>(std::round(each)); });
    return rounded;
  }

  /// Returns the mean length of its paths.
  double run_round(const std::string& size, double rate) {
    const puzzles::SlideBoard board(puzzles::built_in_puzzle("sliding:" + size, {}).model);
    const std::vector<std::int16_t> present = weights();
    const puzzles::GridScore score(board, *puzzles::Rectangle::of(board), present, memory_);
    std::size_t moves = 0;
    double boards = 0;
    for (; moves < kMovesPerRound; ++boards) moves += learn_from_board(board, score);
    descend(rate);
    return static_cast<double>(moves) / boards;
  }

 private:
  /// A beam that stalls teaches the way to its best state. Returns the length of its path.
  std::size_t learn_from_board(const puzzles::SlideBoard& board, const puzzles::GridScore& score) {
    // Most goals have the hole in a corner, but a search from the goal has it anywhere.
    const int hole_home =
        random_.below(2) == 0 ? 0 : static_cast<int>(random_.below(board.cells()));
    const puzzles::GridGuide guide(board, score, hole_home, memory_);
    Pieces pieces = random_board(score.shape, hole_home, random_);
    const detail::BeamStart start = guide.start_at(pieces);
    std::vector<Pieces> rivals;
    const detail::BeamResult done =
        beam_search(RivalSampler(guide, random_, rivals), {&start, 1}, kTrainingBeam, {memory_});
    const detail::Path& path = done.goals.empty() ? done.nearest->moves : done.goals[0].moves;
    const auto add = [&](const Pieces& own, const Pieces& other, double sign) {
      terms_.clear();
      list_differing_terms(score.shape, hole_home, own, other, terms_);
      for (const puzzles::GridTerm& term : terms_) {
        for (const std::uint16_t weight : term.weights) gradient_[weight] += sign / kRivalsPerLayer;
      }
    };
    for (std::size_t layer = 0; layer < path.size(); ++layer) {
      std::swap(pieces[board.slide_of(path[layer]).from], pieces[board.slide_of(path[layer]).to]);
      if (random_.below(kLayerStride) != 0) continue;
      for (const Pieces& rival :
           std::span(rivals).subspan(layer * kRivalsPerLayer, kRivalsPerLayer)) {
        add(pieces, rival, 1);
        add(rival, pieces, -1);
      }
    }
    return path.size();
  }

  void descend(double rate) {
    square_bias_ *= kSquareMomentum;
    for (std::size_t i = 1; i < weights_.size(); ++i) {
      const double slope = std::exchange(gradient_[i], 0);
      means_[i] = std::lerp(slope, means_[i], kMomentum);
      squares_[i] = std::lerp(slope * slope, squares_[i], kSquareMomentum);
      const double step = means_[i] / (std::sqrt(squares_[i] / (1 - square_bias_)) + kDamping);
      weights_[i] -= rate * (step * puzzles::GridTerm::kUnit + kDecay * weights_[i]);
    }
  }

  detail::MemoryBudget memory_;
  puzzles::Random random_{1, 0};
  std::vector<double> weights_ = std::vector<double>(puzzles::grid_weight_count());
  std::vector<double> gradient_ = weights_;
  std::vector<double> means_ = weights_;
  std::vector<double> squares_ = weights_;
  double square_bias_ = 1;
  std::vector<puzzles::GridTerm> terms_;
};

void print_weights(std::span<const std::int16_t> weights) {
  constexpr std::size_t kWeightsPerLine = 20;
  fmt::print("// Written by strata_fit_grid.\n");
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const bool ends_line = (i + 1) % kWeightsPerLine == 0 || i + 1 == weights.size();
    fmt::print("{},{}", weights[i], ends_line ? "\n" : "");
  }
}

/// The rate falls to nothing over the second half.
void fit_grid(std::size_t rounds, double rate) {
  GridFit fit;
  std::array<double, kShapes.size()> lengths{};
  for (std::size_t round = 0; round < rounds; ++round) {
    const double left = 1 - static_cast<double>(round) / static_cast<double>(rounds);
    const std::size_t shape = round % kShapes.size();
    lengths[shape] += fit.run_round(kShapes[shape], rate * std::min(1.0, 2 * left));
    if ((round + 1) % kRoundsPerReport != 0) continue;
    for (std::size_t i = 0; i < kShapes.size(); ++i) {
      fmt::print(stderr, "{}: {:.0f}  ", kShapes[i],
                 std::exchange(lengths[i], 0) * kShapes.size() / kRoundsPerReport);
    }
    fmt::print(stderr, "\n");
  }
  print_weights(fit.weights());
}

}  // namespace
}  // namespace strata::bench

int main(int argc, char** argv) {
  if (argc != 2 && argc != 3) {
    std::fputs("usage: strata_fit_grid ROUNDS [RATE]\n", stderr);
    return 2;
  }
  try {
    strata::bench::fit_grid(std::stoul(argv[1]),
                            argc == 3 ? std::stod(argv[2]) : strata::bench::kUsualRate);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "strata_fit_grid: %s\n", error.what());
    return 1;
  }
}
