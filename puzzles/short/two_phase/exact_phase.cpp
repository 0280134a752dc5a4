#include "puzzles/short/two_phase/exact_phase.hpp"

#include <algorithm>

namespace strata::puzzles {
namespace {

/// A search that has gone on for this share of the whole table's time is likely to go on for long.
constexpr double kRentShareOfWhole = 0.1;

}  // namespace

PhaseTable::PhaseTable(const PhasePlan& plan, const Pattern& pattern,
                       const detail::Context& context)
    : distances(plan.puzzle, pattern, detail::TableCache(), context.unobserved()) {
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

void ExactPhase::pay_rent(double nanoseconds, const detail::Context& context) const {
  const double price = plan_.whole.build_nanoseconds * kRentShareOfWhole;
  if (has_whole_ || plan_.parts[0].colouring == plan_.whole.colouring) return;
  if ((rent_ += nanoseconds) < price) return;
  building_.call([&] {
    // The rest of the search needs room too.
    if (2 * plan_.whole.bytes > static_cast<double>(context.memory.left())) return;
    try {
      whole_.emplace(plan_, plan_.whole, context);
      has_whole_ = true;
    } catch (const OutOfMemory&) {
      has_whole_ = false;  // the parts give the same paths, more slowly
    } catch (const detail::TimedOut&) {
      rent_ = -plan_.whole.build_nanoseconds;  // so that few cases lose their time this way
      throw;
    }
  });
}

}  // namespace strata::puzzles
