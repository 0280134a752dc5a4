#include "engine/plan/next_action.hpp"

#include "engine/plan/policy.hpp"

namespace strata::detail {
namespace {

/// A case's own searches come first when they cost no more than the ball's next layer.
Step cheapest_hashed(const Quotes& quotes) {
  if (quotes[Step::forward].can_go_on()) return Step::forward;
  return quotes[Step::meeting].step <= quotes[Step::ball].step ? Step::meeting : Step::ball;
}

/// What IDA* may cost from here on.
double ida_budget(const Quotes& quotes) {
  const double rent = quotes.rent();
  const double spent = quotes[Step::ida].spent;
  if (quotes.method == Method::ida) {
    if (quotes.paths_exist || rent > policy::kSmallSpaceNanoseconds) return kEndless;
    return policy::kNamedIdaHeadStart + policy::kIdaLead * rent - spent;
  }
  if (rent < std::min(policy::kMostScouting, spent * policy::kScoutingShare)) return 0;
  // Until it has run, nothing says how deep its rivals would have to go.
  const double rival =
      spent > 0 ? std::min(quotes[Step::meeting].finish, quotes[Step::table].finish) : 0;
  const double budget = std::max(rent * policy::kIdaTrialShare - spent, rival);
  if (quotes.paths_exist) return budget;
  const double lead = rival < kEndless ? policy::kIdaLead : policy::kIdaLeadIfUnrivalled;
  return std::min(budget, lead * rent - spent);
}

bool table_repays(const Quotes& quotes) {
  const Quote& table = quotes[Step::table];
  if (!table.can_go_on()) return false;
  if (quotes.method == Method::ranked || quotes.method == Method::tiled) return true;
  if (quotes[Step::ball].finish < table.step) return false;

  const double rent = quotes.rent() + quotes[Step::ida].spent - table.spent;
  const double if_random = quotes.random_meetings;
  // Cases that have outlasted the guess for random ones say nothing of when they will end.
  const bool may_end_soon =
      quotes.open_share < policy::kFewCasesOpen ||
      (quotes.hashed_spent() < if_random && policy::kClearMargin * if_random < table.step);
  if (rent >=
      table.step * (may_end_soon ? policy::kRentBeforeTableIfEnding : policy::kRentBeforeTable))
    return true;
  return quotes.open_share >= policy::kNearlyAllCasesOpen &&
         if_random >= policy::kClearMargin * table.step &&
         rent >= table.finish * policy::kRentBeforeTableIfRandom;
}

/// For a case whose hashed search has run out of memory with all of it to itself.
Step last_resort(const Quotes& quotes) {
  for (const Step step : {Step::proof, Step::tiled_meeting, Step::table, Step::ida}) {
    if (quotes[step].can_go_on()) return step;
  }
  return Step::give_up;
}

Action next_exact_action(const Quotes& quotes) {
  const double rent = quotes.rent();
  if (rent == kEndless) return {quotes.open_share > 0 ? last_resort(quotes) : Step::finish};
  if (quotes[Step::tiled_meeting].step * policy::kRentBeforeTiledMeeting <= rent)
    return {Step::tiled_meeting};
  if (const double budget = ida_budget(quotes); quotes[Step::ida].step < budget)
    return {Step::ida, budget};
  if (table_repays(quotes)) return {Step::table, rent + quotes[Step::ida].spent};
  if (quotes[Step::proof].step <= quotes.hashed_spent()) return {Step::proof};
  return {cheapest_hashed(quotes)};
}

}  // namespace

double Quotes::hashed_spent() const {
  return (*this)[Step::ball].spent + (*this)[Step::forward].spent + (*this)[Step::meeting].spent;
}

double Quotes::rent() const { return hashed_spent() + (*this)[cheapest_hashed(*this)].step; }

Action next_action(const Quotes& quotes) {
  if (quotes[Step::short_paths].can_go_on()) return {Step::short_paths};
  Action action = next_exact_action(quotes);
  const Quote& scout = quotes[Step::scout];
  if (!scout.can_go_on() || action.step >= Step::give_up) return action;

  const double step = quotes[action.step].step;
  const double work = quotes.hashed_spent() + quotes[Step::ida].spent + step;
  if (work > policy::kWorkBeforeScouting && scout.spent < policy::kScoutShare * work)
    return {Step::scout};
  // Or IDA* could go on for ten minutes in this one step.
  if (action.step == Step::ida)
    action.budget = std::min(action.budget, std::max(policy::kWorkBeforeScouting, work));
  return action;
}

}  // namespace strata::detail
