#include <algorithm>
#include <cmath>
#include <utility>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/ball/ball_choice.hpp"
#include "puzzles/bounds/twisty/ball/pattern_ball.hpp"
#include "puzzles/bounds/twisty/features.hpp"
#include "puzzles/bounds/twisty/pattern_heuristic.hpp"
#include "puzzles/bounds/twisty/pattern_table.hpp"

namespace strata::puzzles {
namespace {

/// Choosing patterns for a larger puzzle would take too long.
constexpr std::size_t kMostPatternStickers = 4096;
constexpr std::size_t kMostPatternStickersTimesMoves = std::size_t{1} << 20;
/// Move pruning looks at no more sequences than this.
constexpr double kMostSequences = 200'000;
/// The sequences for each nanosecond of a table's time, which add about 3% to it.
constexpr double kSequencesPerNanosecond = 1e-4;

/// Each table of the ladder is at least so many times as strong as the last.
constexpr double kLeastRungGain = 2;

/// A pattern gets a perimeter if it sees less than this share of the puzzle, by the logarithms of
/// their states. Only shallow cases are then in reach, so it may cost so many times as much.
constexpr double kShareSeenWithoutPerimeter = 0.375;
constexpr double kPerimeterMultiple = 2;
/// A ball says nothing within its radius, so a table of distances goes with it, at this share of
/// its time.
constexpr double kTableShareOfBall = 0.01;
/// A child's look-ups in a ball, each of which misses every cache.
constexpr double kNanosecondsPerBallChild = 55;

/// On a ball's scale, where a search slows by a power of the bytes beyond those that the caches
/// help.
double speed_of(const Pattern& pattern) {
  constexpr double kUsualNodeNanoseconds = 465;
  constexpr double kHelpedBytes = 250e6;
  constexpr double kTableSizeWeight = 0.3;
  return std::exp(pattern.strength) * kUsualNodeNanoseconds / pattern.node_nanoseconds /
         std::pow(std::max(1.0, pattern.bytes / kHelpedBytes), kTableSizeWeight);
}

/// A dearer table is for a longer search, which repays more pruning. The pruning may be found
/// before the table is built, in no more room.
std::size_t sequences_for(const Model& model, double nanoseconds, double room) {
  const double by_time = std::min(kMostSequences, nanoseconds * kSequencesPerNanosecond);
  const double wanted = MovePruning::bytes_for(model, static_cast<std::size_t>(by_time));
  return MovePruning::kFewSequences +
         static_cast<std::size_t>(by_time * std::min(1.0, room / wanted));
}

/// All that is known of a puzzle before its patterns are chosen.
struct TwistySurvey {
  /// None of its four parts needs another.
  TwistySurvey(const Model& model, const detail::Stop& stop)
      : puzzle(StickerPuzzle::without_symmetries(model)) {
    const auto count_sequences = [&] {
      const MovePruning pruning(model, MovePruning::kFewSequences);
      branching = branching_of(pruning);
      perimeters = PerimeterSize::list(puzzle, pruning);
    };
    detail::run_jobs({[&] { puzzle.symmetries = find_symmetries(model, kMostSymmetries, stop); },
                      count_sequences, [&] { features = list_features(puzzle); },
                      [&] { ball_features = list_ball_features(puzzle); }});
  }

  StickerPuzzle puzzle;
  double branching = 0;
  std::vector<PerimeterSize> perimeters;
  std::vector<Colouring> features;
  std::vector<Colouring> ball_features;
};

/// Its offers and its heuristics keep it alive.
class TwistyLadder : public std::enable_shared_from_this<TwistyLadder> {
 public:
  TwistyLadder(std::shared_ptr<const Model> model, detail::TableCache cache, double room,
               const detail::Stop& stop)
      : model_(std::move(model)),
        cache_(std::move(cache)),
        room_(room),
        survey_(*model_, stop),
        chooser_(puzzle_, survey_.branching, std::move(survey_.features)),
        patterns_(chooser_.ladder(room, stop)) {}

  HeuristicOffers offer_tables(const detail::Stop& stop) const {
    HeuristicOffers offers =
        detail::map_steps(patterns_.size(), kOffersPerTask, stop,
                          [&](std::size_t i) { return offer_table(patterns_[i]); });
    // A later pattern is the stronger, though it may have slower nodes.
    for (std::size_t i = 1; i < offers.size(); ++i) {
      offers[i].speed = std::max(offers[i].speed, kLeastRungGain * offers[i - 1].speed);
    }
    if (!offers.empty()) {
      offers.front().list_more = [self = shared_from_this()](const detail::Stop& later) {
        return self->offer_balls(later);
      };
    }
    return offers;
  }

 private:
  static constexpr double kWithCompanions = 1 + PatternChooser::kCompanionShare;
  static constexpr std::size_t kOffersPerTask = 4;

  /// The largest table of a rung, which sets the size of the rest.
  struct Main {
    double states;
    double build_nanoseconds;
    double bytes;
  };

  detail::HeuristicOffer offer_table(const Pattern& pattern) const {
    const double loading = cache_.nanoseconds_for(PatternTable::cache_key(puzzle_, pattern),
                                                  pattern.bytes, pattern.build_nanoseconds);
    return with_rung({.build_nanoseconds = loading * kWithCompanions,
                      .node_nanoseconds = pattern.node_nanoseconds,
                      .speed = speed_of(pattern)},
                     {pattern.states, pattern.build_nanoseconds, pattern.bytes}, pattern, {});
  }

  HeuristicOffers offer_balls(const detail::Stop& stop) const {
    std::vector<BallPattern> balls =
        list_balls(puzzle_, survey_.ball_features, patterns_, survey_.branching, room_, stop);
    return detail::map_steps(balls.size(), kOffersPerTask, stop,
                             [&](std::size_t i) { return offer_ball(std::move(balls[i])); });
  }

  detail::HeuristicOffer offer_ball(BallPattern ball) const {
    const Pattern* table = &patterns_.front();
    for (const Pattern& each : patterns_) {
      if (each.build_nanoseconds <= kTableShareOfBall * ball.build_nanoseconds &&
          kWithCompanions * each.bytes <= static_cast<double>(ball.list_bytes)) {
        table = &each;
      }
    }
    const double loading = cache_.nanoseconds_for(PatternBall::cache_key(puzzle_, ball), ball.bytes,
                                                  ball.build_nanoseconds) +
                           cache_.nanoseconds_for(PatternTable::cache_key(puzzle_, *table),
                                                  table->bytes, table->build_nanoseconds);
    const detail::HeuristicOffer offer{
        .build_nanoseconds = loading,
        .node_nanoseconds = kNanosecondsPerBallChild * survey_.branching,
        .speed = std::exp(ball.strength)};
    const Main main{puzzle_.arrangements(ball.colouring), ball.build_nanoseconds, ball.bytes};
    return with_rung(offer, main, *table, {.ball = std::move(ball)});
  }

  /// Completes an offer of a rung: the pattern with its companions, and perhaps a perimeter.
  detail::HeuristicOffer with_rung(detail::HeuristicOffer offer, const Main& main,
                                   const Pattern& pattern, TwistyRung rung) const {
    offer.bytes = main.bytes;
    const double all_states = puzzle_.arrangements(puzzle_.full);
    if (std::log(main.states) < kShareSeenWithoutPerimeter * std::log(all_states)) {
      const PerimeterSize& size = rung.perimeter =
          PerimeterSize::within(survey_.perimeters, kPerimeterMultiple * main.build_nanoseconds,
                                std::min(kPerimeterMultiple * main.bytes, room_ - main.bytes));
      offer.bytes += size.bytes();
      offer.build_nanoseconds += cache_.nanoseconds_for(Perimeter::cache_key(puzzle_, size),
                                                        size.bytes(), size.build_nanoseconds);
    }
    rung.pruned_sequences = sequences_for(*model_, main.build_nanoseconds, main.bytes);
    rung.bytes_at_once = offer.bytes + kWithCompanions * pattern.bytes +
                         MovePruning::bytes_for(*model_, rung.pruned_sequences);
    // Most offers are never built, so the pattern is copied only then.
    offer.build = [self = shared_from_this(), &pattern,
                   rung = std::move(rung)](const detail::Context& context) {
      return self->build(pattern, rung, context);
    };
    return offer;
  }

  std::unique_ptr<detail::Heuristic> build(const Pattern& pattern, TwistyRung rung,
                                           const detail::Context& context) const {
    rung.pattern = pattern;
    rung.list_companions = [&] { return chooser_.companions_of(pattern); };
    return build_pattern_heuristic(model_, {shared_from_this(), &puzzle_}, rung, cache_, context);
  }

  std::shared_ptr<const Model> model_;
  detail::TableCache cache_;
  double room_;
  TwistySurvey survey_;
  const StickerPuzzle& puzzle_ = survey_.puzzle;
  PatternChooser chooser_;
  std::vector<Pattern> patterns_;
};

}  // namespace

HeuristicOffers offer_twisty_patterns(const std::shared_ptr<const Model>& model,
                                      const detail::TableCache& cache, double room,
                                      const detail::Stop& stop) {
  std::size_t stickers = 0;
  for (const PieceSet& set : model->sets) stickers += set.slots * set.twists;
  if (!moves_are_always_legal(*model) || model->moves.empty() || stickers > kMostPatternStickers ||
      stickers * model->moves.size() > kMostPatternStickersTimesMoves) {
    return {};
  }
  return std::make_shared<const TwistyLadder>(model, cache, room, stop)->offer_tables(stop);
}

}  // namespace strata::puzzles
