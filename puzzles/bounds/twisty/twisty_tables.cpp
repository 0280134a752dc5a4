#include "puzzles/bounds/twisty/twisty_tables.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strata::puzzles {
namespace {

std::vector<std::size_t> first_views(const StickerPuzzle& puzzle, const Colouring& colouring) {
  Colouring covered = puzzle.blank;
  return choose_views(puzzle, colouring, covered);
}

}  // namespace

TwistyTables::TwistyTables(const Model& model, const StickerPuzzle& puzzle, const TwistyRung& rung,
                           const detail::TableCache& cache, const detail::Context& context)
    : puzzle_(puzzle) {
  const bool all_at_once = context.memory.has_ample_room(rung.bytes_at_once);
  ViewedTable main;
  std::vector<ViewedTable> companions;
  // The pruning is serial, so it starts early. The largest table comes next, since the others fit
  // in what it needs only while it is built.
  const std::initializer_list<std::function<void()>> jobs{
      [&] { pruning = MovePruning::charged(model, rung.pruned_sequences, context.memory); },
      [&] {
        if (rung.ball) add_ball(*rung.ball, cache, context);
      },
      [&] {
        main = build_table({rung.pattern, first_views(puzzle, rung.pattern.colouring)},
                           rung.ball.has_value(), cache, context);
      },
      [&] {
        if (!rung.list_companions) return;
        const std::vector<PatternViews> wanted = rung.list_companions();
        companions.resize(wanted.size());
        detail::run_jobs(wanted.size(), all_at_once, [&](std::size_t i) {
          companions[i] = build_table(wanted[i], rung.ball.has_value(), cache, context);
        });
      },
      [&] {
        if (rung.perimeter.radius > 0)
          perimeter.emplace(model, puzzle, rung.perimeter, cache, context);
      }};
  detail::run_jobs(jobs, all_at_once);

  add_table(std::move(main));
  for (ViewedTable& each : companions) add_table(std::move(each));
}

void TwistyTables::add_ball(const BallPattern& pattern, const detail::TableCache& cache,
                            const detail::Context& context) {
  const PatternBall& ball = ball_.emplace(puzzle_, pattern, cache, context);
  ball_layouts = {ball.core(), ball.whole()};
  const std::vector<std::size_t> symmetries = first_views(puzzle_, pattern.colouring);
  for (const bool of_inverse : {true, false}) {
    for_each_view(puzzle_, pattern.colouring, symmetries, of_inverse, [&](const Symmetry& each) {
      ball_views.emplace_back(puzzle_, pattern, ball, each, of_inverse);
    });
  }
}

TwistyTables::ViewedTable TwistyTables::build_table(const PatternViews& wanted, bool has_ball,
                                                    const detail::TableCache& cache,
                                                    const detail::Context& context) const {
  ViewedTable built{std::make_unique<PatternTable>(puzzle_, wanted.pattern, cache, context)};
  if (has_ball) built.dropped = built.table->shares_beyond();
  for (const bool of_inverse : {false, true}) {
    for_each_view(puzzle_, wanted.pattern.colouring, wanted.symmetries, of_inverse,
                  [&](const Symmetry& each) {
                    built.views.emplace_back(puzzle_, wanted.pattern, *built.table, each,
                                             of_inverse);
                  });
  }
  return built;
}

void TwistyTables::add_table(ViewedTable built) {
  const bool meets_every_child = tables_.empty() && !ball_;
  const PatternTable& table = *tables_.emplace_back(std::move(built.table));
  const std::uint32_t own_reach = ball_ ? reach_beside_ball(built.dropped) : table.horizon();
  reach = std::max(reach, own_reach);
  for (TableView& view : built.views) {
    view.reach = own_reach;
    (meets_every_child && !view.of_inverse ? carried : computed).push_back(std::move(view));
  }
}

/// The most moves left at which a look-up in the table saves more look-ups in the ball than it
/// costs. A child that stays has a generation of descendants for each move beyond the ball.
std::uint32_t TwistyTables::reach_beside_ball(std::span<const double> dropped) const {
  // The table drops far fewer of the states inside the ball than of all states.
  constexpr double kLeastSaving = 4;
  const std::uint32_t radius = ball_layouts.back().radius;
  const auto saving = [&](std::uint32_t left) {
    return dropped[left] * std::pow(puzzle_.moves.size(), 1 + left - std::min(left, radius));
  };
  auto left = static_cast<std::uint32_t>(dropped.size() - 1);
  while (left > 0 && saving(left) < kLeastSaving) --left;
  return left;
}

}  // namespace strata::puzzles
