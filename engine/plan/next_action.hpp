// From the strategies' quotes, the one that goes next. docs/planning.md explains it.
#pragma once

#include <array>
#include <cstdint>

#include "engine/plan/strategy.hpp"
#include "strata/options.hpp"

namespace strata::detail {

/// The strategies, and then two ways for a batch to end.
enum class Step : std::uint8_t {
  ball,
  forward,
  meeting,
  tiled_meeting,
  proof,
  table,
  ida,
  scout,
  short_paths,
  give_up,
  finish
};
inline constexpr std::size_t kStrategies = static_cast<std::size_t>(Step::give_up);

struct Quotes {
  Quote& operator[](Step step) { return all[static_cast<std::size_t>(step)]; }
  const Quote& operator[](Step step) const { return all[static_cast<std::size_t>(step)]; }
  /// What the three hashed searches have cost, and will have cost after their next step.
  double hashed_spent() const;
  double rent() const;

  std::array<Quote, kStrategies> all;
  /// The one that was asked for.
  Method method = Method::automatic;
  /// The share of the batch's cases that are open.
  double open_share = 0;
  /// What the open cases would cost to meet the ball if they were random. Known with a table's
  /// quote.
  double random_meetings = 0;
  /// A case that no proof rules out is known to have a path. Known with IDA*'s quote.
  bool paths_exist = false;
};

struct Action {
  Step step = Step::finish;
  double budget = kEndless;
};

Action next_action(const Quotes& quotes);

}  // namespace strata::detail
