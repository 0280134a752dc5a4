#include "puzzles/bounds/twisty/ball/ball_choice.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "engine/core/context.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"
#include "puzzles/bounds/twisty/features.hpp"

namespace strata::puzzles {
namespace {

/// A view has a vector of terms for each piece and place.
constexpr std::size_t kMostBallStickers = 256;
/// In a tree that grows more slowly, the lists outweigh the bits.
constexpr double kLeastBallBranching = 5;
/// A smaller pattern is better off with a table of its distances.
constexpr double kFewestBallStates = 1e9;
/// A tile stays in the cache while its bits are set.
constexpr double kMostTileBits = 1 << 19;
constexpr double kMostBallTiles = 1 << 24;

/// A ball is folded to sizes so far apart, but at most so many times, and only if it would take
/// this share of the room.
constexpr double kFoldsPerHalving = 4;
constexpr int kMostFolds = 4;
constexpr double kRoomShareToFold = 0.25;

/// So many patterns are kept for each power of two of states.
constexpr std::size_t kBallsPerMagnitude = 4;

/// Makes patterns with the symmetries of one that is known to be good, which as few moves change.
class BallChooser {
 public:
  BallChooser(const StickerPuzzle& puzzle, double branching, const Colouring& example)
      : puzzle_(puzzle),
        branching_(branching),
        group_(std::make_shared<std::vector<Symmetry>>(
            group_preserving(puzzle, {&example, 1}, kBallSymmetries))),
        most_share_(std::max(kLeastChangingShare, changing_share(puzzle, example))) {}

  /// Each is a smaller one, refined by a feature.
  std::vector<Colouring> list_colourings(std::span<const Colouring> plain_features,
                                         double most_states, const detail::Stop& stop) const {
    const std::vector<Colouring> features = with_images(plain_features, most_states, stop);
    std::vector<Colouring> all{puzzle_.blank};
    std::set<Colouring> seen;
    std::map<int, std::size_t> by_magnitude;
    for (std::size_t first = 0; first < all.size();) {
      const auto refine = [&](std::size_t i) {
        std::vector<Candidate> found;
        for (const Colouring& feature : features) {
          Colouring larger = refined(all[first + i], feature);
          if (larger == all[first + i] || seen.contains(larger) || !suits(larger, most_states))
            continue;
          const int magnitude = std::ilogb(puzzle_.arrangements(larger));
          found.push_back({std::move(larger), magnitude});
        }
        return found;
      };
      auto layer = detail::map_steps(all.size() - first, 1, stop, refine);
      first = all.size();
      for (auto& [larger, magnitude] : layer | std::views::join) {
        if (by_magnitude[magnitude] == kBallsPerMagnitude || !seen.insert(larger).second) continue;
        ++by_magnitude[magnitude];
        all.push_back(std::move(larger));
      }
    }
    return all;
  }

  /// The quickest way to split the colouring into a tile, a row and a column, if there is one.
  std::optional<BallPattern> split(const Colouring& colouring) const {
    std::vector<Colouring> parts = features_of(puzzle_, colouring);
    parts.push_back(puzzle_.blank);
    std::ranges::sort(parts);
    parts.erase(std::ranges::unique(parts).begin(), parts.end());
    std::optional<BallPattern> best;
    for (const Colouring& row : parts) {
      for (const Colouring& column : parts) {
        Colouring tile = puzzle_.blank;
        for (const Colouring& part : parts) {
          if (part != row && part != column) tile = refined(tile, part);
        }
        BallPattern ball{.coordinates = {tile, row, column}, .colouring = colouring};
        if (!shape(ball) || (best && best->build_nanoseconds <= ball.build_nanoseconds)) continue;
        best = std::move(ball);
      }
    }
    if (best) best->symmetries = group_;
    return best;
  }

 private:
  struct Candidate {
    Colouring colouring;
    int magnitude;
  };

  bool suits(const Colouring& colouring, double most_states) const {
    return puzzle_.arrangements(colouring) <= most_states &&
           changing_share(puzzle_, colouring) <= most_share_;
  }

  bool is_symmetric(const Colouring& colouring) const {
    return std::ranges::all_of(*group_,
                               [&](const auto& each) { return preserves(each, colouring); });
  }

  /// Each feature, together with its images.
  std::vector<Colouring> with_images(std::span<const Colouring> features, double most_states,
                                     const detail::Stop& stop) const {
    constexpr std::size_t kFeaturesPerTask = 4;
    const auto with_its_images = [&](std::size_t i) {
      Colouring whole = features[i];
      for (const Symmetry& each : *group_) whole = refined(whole, seen_through(features[i], each));
      return suits(whole, most_states) ? whole : Colouring();
    };
    std::vector<Colouring> all;
    for (Colouring& whole :
         detail::map_steps(features.size(), kFeaturesPerTask, stop, with_its_images)) {
      if (!whole.empty() && std::ranges::count(all, whole) == 0) all.push_back(std::move(whole));
    }
    return all;
  }

  /// False unless every tile, row and column together make a state, and no more, and each is
  /// symmetric.
  bool shape(BallPattern& ball) const {
    const auto& [tile, row, column] = ball.coordinates;
    const double values = puzzle_.arrangements(tile);
    const double rows = puzzle_.arrangements(row);
    const double columns = puzzle_.arrangements(column);
    if (rows > columns || columns > Coordinate::kMostValues || rows * columns > kMostTileBits ||
        refined(tile, refined(row, column)) != ball.colouring ||
        values * rows * columns > puzzle_.arrangements(ball.colouring) + 0.5 ||
        !std::ranges::all_of(ball.coordinates,
                             [&](const auto& each) { return is_symmetric(each); })) {
      return false;
    }
    const double tiles = std::ceil(kept_tiles(values, static_cast<double>(group_->size())));
    if (tiles > kMostBallTiles) return false;
    ball.tiles = static_cast<std::size_t>(tiles);
    size_ball(puzzle_, branching_, {}, ball);
    return true;
  }

  const StickerPuzzle& puzzle_;
  double branching_;
  std::shared_ptr<const std::vector<Symmetry>> group_;
  double most_share_;
};

}  // namespace

std::vector<Colouring> list_ball_features(const StickerPuzzle& puzzle) {
  if (puzzle.stickers.size() > kMostBallStickers ||
      puzzle.arrangements(puzzle.full) < kFewestBallStates) {
    return {};
  }
  return list_features(puzzle, kMostBallTiles);
}

std::vector<BallPattern> list_balls(const StickerPuzzle& puzzle,
                                    std::span<const Colouring> features,
                                    std::span<const Pattern> ladder, double branching, double room,
                                    const detail::Stop& stop) {
  const double most_states = 8 * room * kBallSymmetries * std::exp2(kMostFolds / kFoldsPerHalving);
  if (features.empty() || branching < kLeastBallBranching || most_states < kFewestBallStates)
    return {};
  const auto& example = *std::ranges::max_element(ladder, {}, [&](const Pattern& each) {
    return std::pair(std::min<double>(count_preserving(puzzle, each.colouring), kBallSymmetries),
                     each.strength);
  });
  const BallChooser chooser(puzzle, branching, example.colouring);
  const std::vector<Colouring> colourings = chooser.list_colourings(features, most_states, stop);
  const auto list_sizes = [&](std::size_t i) {
    const Colouring& colouring = colourings[i];
    std::vector<BallPattern> sizes;
    if (puzzle.arrangements(colouring) < kFewestBallStates) return sizes;
    std::optional<BallPattern> ball = chooser.split(colouring);
    if (!ball) return sizes;
    ball->is_compact = refined(colouring, example.colouring) == colouring;
    const int folds = ball->bytes > kRoomShareToFold * room ? kMostFolds : 0;
    for (int fold = 0; fold <= folds; ++fold) {
      // A ball of one move less is far quicker to build.
      for (const std::uint32_t moves_short : {0U, 1U}) {
        size_ball(puzzle, branching, {std::exp2(-fold / kFoldsPerHalving), moves_short}, *ball);
        if (ball->bytes <= room) sizes.push_back(*ball);
      }
    }
    return sizes;
  };
  std::vector<BallPattern> balls;
  for (std::vector<BallPattern>& sizes : detail::map_steps(colourings.size(), 1, stop, list_sizes))
    std::ranges::move(sizes, std::back_inserter(balls));
  return balls;
}

}  // namespace strata::puzzles
