// How many cases have each Status.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "puzzles/api/streaming.hpp"

namespace strata::batch {

class Tally {
 public:
  std::uint64_t& operator[](Status status) { return cases_[static_cast<std::size_t>(status)]; }
  std::uint64_t operator[](Status status) const { return cases_[static_cast<std::size_t>(status)]; }

  Tally& operator+=(const Tally& more) {
    for (std::size_t at = 0; at < cases_.size(); ++at) cases_[at] += more.cases_[at];
    return *this;
  }

  std::uint64_t undecided() const {
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < cases_.size(); ++at) {
      if (puzzles::Verdict(static_cast<Status>(at)).is_undecided()) sum += cases_[at];
    }
    return sum;
  }

 private:
  std::array<std::uint64_t, kStatusNames.size()> cases_{};
};

}  // namespace strata::batch
