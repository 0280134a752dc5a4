#include "puzzles/short/two_phase/exact_phase.hpp"

#include <algorithm>

namespace strata::puzzles {
namespace {

/// A search that has gone on for this share of the whole table's time is likely to go on for long.
constexpr double kRentShareOfWhole = 0.1;
/// Short searches buy it once they have spent that share, if they are then expected to take this
/// many times its time. Its build is bound by memory, and gains less from threads than they do.
constexpr double kBatchRentForWhole = 2;
/// A build that a time limit cut short would be wasted, so it ignores the limit. It therefore needs
/// this many times its own time to be left, or to have been spent already.
constexpr double kSpareTimeForWhole = 3;

}  // namespace

PhaseTable::PhaseTable(const PhasePlan& plan, const Pattern& pattern,
                       const detail::Context& context)
    : distances(plan.puzzle, pattern, detail::TableCache(), context) {
  const auto& all = plan.whole.coordinates;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    axes[axis] =
        static_cast<std::uint8_t>(std::ranges::find(all, pattern.coordinates[axis]) - all.begin());
  }
}

ExactPhase::ExactPhase(const PhasePlan& plan, const detail::Context& context) : plan_(plan) {
  parts_.reserve(plan.parts.size());
  for (const Pattern& pattern : plan.parts) parts_.emplace_back(plan, pattern, context);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Colouring& colouring = plan.whole.coordinates[axis];
    hashes_.emplace_back(plan.puzzle, colouring, plan.puzzle.symmetries[0]);
    for (std::size_t i = 0; i < 3 * parts_.size() && coordinates_[axis] == nullptr; ++i) {
      if (plan.parts[i / 3].coordinates[i % 3] == colouring)
        coordinates_[axis] = &parts_[i / 3].distances.coordinate(i % 3);
    }
  }
}

std::optional<PhaseValues> ExactPhase::values_of(const Place* places) const {
  PhaseValues values{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Slot* pieces = hashes_[axis].pieces().data();
    const std::uint64_t hash = hashes_[axis]([&](std::size_t i) { return places[pieces[i]]; });
    if (!coordinates_[axis]->contains(hash)) return std::nullopt;
    values[axis] = coordinates_[axis]->find(hash);
  }
  return values;
}

void ExactPhase::pay_rent(Tenant& tenant, double nanoseconds,
                          const detail::Context& context) const {
  if (has_whole_ || plan_.parts[0].colouring == plan_.whole.colouring) return;
  const double cost = plan_.whole.build_nanoseconds;
  const bool has_time = context.stop.seconds_left() * 1e9 >= cost * kSpareTimeForWhole;
  if (tenant.nanoseconds == 0) ++tenants_;
  tenant.nanoseconds += nanoseconds;
  const double rent = rent_ += nanoseconds;
  if (rent < cost * (has_time ? kRentShareOfWhole : kSpareTimeForWhole)) return;
  const double expected =
      rent * (1 + static_cast<double>(tenant.cases_waiting) / static_cast<double>(tenants_));
  if (tenant.nanoseconds < cost * kRentShareOfWhole && expected < cost * kBatchRentForWhole) return;
  building_.call([&] {
    // The rest of the search needs room too.
    if (2 * plan_.whole.bytes > static_cast<double>(context.memory.left())) return;
    try {
      whole_.emplace(plan_, plan_.whole, context.without_deadline());
      has_whole_ = true;
    } catch (const OutOfMemory&) {
      has_whole_ = false;  // the parts give the same paths, more slowly
    }
  });
}

}  // namespace strata::puzzles
