#include "tools/render/scaling.hpp"

#include <algorithm>

namespace strata::cli {
namespace {

/// A run too quick for the clock counts as this long, which keeps every ratio finite.
constexpr double kShortestRunSeconds = 1e-9;

std::optional<double> achieved_bandwidth(const std::vector<LayerTiming>& layers) {
  double bytes = 0;
  double seconds = 0;
  for (const LayerTiming& layer : layers) {
    bytes += static_cast<double>(layer.bytes_touched);
    seconds += layer.seconds;
  }
  if (bytes > 0 && seconds > 0) return bytes / seconds;
  return std::nullopt;
}

Scaling summarise_runs(const SweepPoint& point, unsigned cores) {
  std::vector<double> runs = point.seconds;
  for (double& seconds : runs) seconds = std::max(kShortestRunSeconds, seconds);
  std::ranges::sort(runs);
  return {.point = point,
          .median_seconds = (runs[(runs.size() - 1) / 2] + runs[runs.size() / 2]) / 2,
          .fastest_seconds = runs.front(),
          .slowest_seconds = runs.back(),
          .lower_quartile = runs[runs.size() / 4],
          .upper_quartile = runs[runs.size() - 1 - runs.size() / 4],
          .bytes_per_second = achieved_bandwidth(point.layers),
          .oversubscribed = point.threads > cores};
}

std::optional<Change> change_from(const Baseline& baseline, const Scaling& now) {
  const auto point = std::ranges::find(baseline.points, now.point.threads, &SweepPoint::threads);
  if (point == baseline.points.end()) return std::nullopt;
  const Scaling before = summarise_runs(*point, 0);
  const double fraction = now.median_seconds / before.median_seconds - 1;
  return Change{before.median_seconds, fraction,
                now.lower_quartile > before.upper_quartile ||
                    now.upper_quartile<before.lower_quartile, fraction> baseline.tolerance};
}

}  // namespace

std::vector<Scaling> scaling_of(const ProfileView& view) {
  std::vector<Scaling> sweep;
  for (const SweepPoint& point : view.points) {
    if (point.threads == 0 || point.seconds.empty()) continue;
    sweep.push_back(summarise_runs(point, view.machine.cores));
  }
  std::ranges::sort(sweep, {}, [](const Scaling& row) { return row.point.threads; });
  for (Scaling& row : sweep) {
    if (view.baseline) row.change = change_from(*view.baseline, row);
    const Scaling& base = sweep.front();
    row.ideal_speed_up = static_cast<double>(row.point.threads) / base.point.threads;
    row.speed_up = base.median_seconds / row.median_seconds;
    if (row.point.threads == base.point.threads) continue;
    row.serial_fraction = (row.ideal_speed_up / row.speed_up - 1) / (row.ideal_speed_up - 1);
  }
  return sweep;
}

}  // namespace strata::cli
