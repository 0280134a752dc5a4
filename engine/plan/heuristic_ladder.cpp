#include "engine/plan/heuristic_ladder.hpp"

namespace strata::detail {

HeuristicLadder::HeuristicLadder(const Space& space, TableCache cache, double room)
    : cache_(std::move(cache)) {
  for (HeuristicOffer& offer : space.heuristics(cache_, room)) {
    if (offer.bytes > room) continue;
    // A stronger one may cost less, as when it is cached.
    std::erase_if(offers_, [&](const HeuristicOffer& weaker) {
      return weaker.build_nanoseconds >= offer.build_nanoseconds;
    });
    offers_.push_back(std::move(offer));
  }
}

void HeuristicLadder::skip_rungs_that_gain_nothing() {
  const HeuristicOffer& built = offers_[next_ - 1];
  while (built.strength && next() != nullptr && next()->strength &&
         next()->strength() <= built.strength()) {
    offers_.erase(offers_.begin() + static_cast<std::ptrdiff_t>(next_));
  }
}

void HeuristicLadder::climb(const Context& context) {
  drop();
  ++rung_;
  try {
    heuristic_ = offers_[next_].build(context);
    ++next_;
    skip_rungs_that_gain_nothing();
  } catch (const OutOfMemory&) {
    offers_.resize(next_);
    next_ -= next_ > 0 ? 1 : 0;
  } catch (const TimedOut&) {
    next_ -= next_ > 0 ? 1 : 0;  // the next batch starts from the rung that there was time for
    throw;
  }
}

}  // namespace strata::detail
