#include "engine/plan/heuristic_ladder.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include "engine/plan/policy.hpp"

namespace strata::detail {

HeuristicLadder::HeuristicLadder(std::vector<HeuristicOffer> offers, TableCache cache, double room)
    : cache_(std::move(cache)), room_(room) {
  if (!offers.empty()) list_more_ = offers.front().list_more;
  add(std::move(offers));
}

void HeuristicLadder::add(std::vector<HeuristicOffer> offers) {
  const auto kept = static_cast<std::ptrdiff_t>(rung_ > 0 ? present_ + 1 : 0);
  for (HeuristicOffer& offer : offers) {
    if (offer.bytes > room_ || (kept > 0 && offer.speed <= offers_[present_].speed)) continue;
    // A stronger one may cost less, as when it is cached.
    const auto weaker = std::remove_if(
        offers_.begin() + kept, offers_.end(),
        [&](const auto& each) { return each.build_nanoseconds >= offer.build_nanoseconds; });
    offers_.erase(weaker, offers_.end());
    offers_.push_back(std::move(offer));
  }
}

void HeuristicLadder::list_all(const Stop& stop) {
  if (!list_more_ || rung_ == 0 || offers_.empty()) return;
  std::vector<HeuristicOffer> offers = list_more_(stop);
  list_more_ = nullptr;
  const auto above = offers_.begin() + static_cast<std::ptrdiff_t>(present_ + 1);
  std::move(above, offers_.end(), std::back_inserter(offers));
  offers_.erase(above, offers_.end());
  std::ranges::sort(offers, {}, [](const HeuristicOffer& each) {
    return std::pair(each.speed, -each.build_nanoseconds);
  });
  add(std::move(offers));
}

double HeuristicLadder::growth_to_top() const {
  const HeuristicOffer& top = offers_.back();
  const HeuristicOffer& present = offers_[present_];
  return present.speed > 0 ? top.speed / present.speed : (top.bytes + 1) / (present.bytes + 1);
}

HeuristicLadder::Climb HeuristicLadder::best_climb(double work, double most) const {
  if (present_ >= offers_.size()) return {};
  if (heuristic_ == nullptr) return {&offers_[present_], 0};
  Climb best;
  double least = HUGE_VAL;
  for (const HeuristicOffer& offer : std::span(offers_).subspan(present_ + 1)) {
    if (offer.build_nanoseconds >= most) break;
    const double cost = policy::kRungPayback * offer.build_nanoseconds;
    // Rungs that do not say how fast they are, are climbed one by one.
    if (offer.speed == 0) return {&offer, cost};
    const double share_left = offers_[present_].speed / offer.speed;
    if (share_left * policy::kLeastClimbGain > 1) continue;
    best.break_even = std::min(best.break_even, cost / (1 - share_left));
    const double total = cost + work * share_left;
    if (total <= least) best.offer = &offer;
    least = std::min(least, total);
    if (std::isinf(work) && share_left * policy::kGainInHaste <= 1) break;
  }
  return best;
}

void HeuristicLadder::skip_rungs_that_gain_nothing() {
  const auto& built = offers_[present_].strength;
  for (auto next = offers_.begin() + static_cast<std::ptrdiff_t>(present_ + 1);
       built && next != offers_.end() && next->strength && next->strength() <= built();) {
    next = offers_.erase(next);
  }
}

void HeuristicLadder::climb(const HeuristicOffer& offer, const Context& context) {
  const auto target = static_cast<std::size_t>(&offer - offers_.data());
  drop();
  ++rung_;
  try {
    cache_.superseding([&] { heuristic_ = offer.build(context); });
    present_ = target;
    skip_rungs_that_gain_nothing();
  } catch (const OutOfMemory&) {
    offers_.resize(target);
    present_ = std::min(present_, std::max<std::size_t>(target, 1) - 1);
    list_more_ = nullptr;
  }
}

}  // namespace strata::detail
